package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// Where names a tab. With neither id it is the session's current tab, else the one that the user is in.
type Where struct {
	TabID    int64
	WindowID int64 // its front tab
}

// homeProfile is the profile for what names no tab: that of the current tab, else the one that the user is in.
func (c *Call) homeProfile(ctx context.Context) (*profile, error) {
	if current := c.seat().profile; slices.Contains(c.cleanBrowsers(), current) {
		return current, nil
	}
	return c.usersProfile(ctx)
}

// usersProfile is homeProfile among the user's own browsers.
func (c *Call) usersProfile(ctx context.Context) (*profile, error) {
	profiles, err := c.hub.all(ctx)
	if err != nil {
		return nil, err
	}
	if current := cmp.Or(c.home, c.seat().profile); slices.Contains(profiles, current) {
		return current, nil
	}
	for _, p := range profiles[:len(profiles)-1] {
		if window, err := chrome[chromeWindow](ctx, p, "windows.getLastFocused"); err == nil && window.Focused {
			return p, nil
		}
	}
	return profiles[len(profiles)-1], nil
}

// findTab returns the tab that where names. With quick, a tab that is attached already comes back with only its id.
func (c *Call) findTab(ctx context.Context, where Where, quick bool) (*profile, chromeTab, error) {
	byID := func(public int64) (*profile, chromeTab, error) {
		p, id, err := c.owner(ctx, public)
		if err != nil || quick && p.attachedTab(id) != nil {
			return p, chromeTab{ID: id}, err
		}
		tab, err := chrome[chromeTab](ctx, p, "tabs.get", id)
		return p, tab, err
	}
	if where.TabID != 0 {
		return byID(where.TabID)
	}
	if current := c.seat(); current.tab != 0 && where.WindowID == 0 {
		p, tab, err := byID(current.tab)
		if !errors.Is(err, errNoSuchTab) {
			return p, tab, err
		}
		// The agent must not drift into the user's tab unawares, unless the whole browser has restarted.
		if c.changeSeat(func(s *seat) { s.tab = 0 }); p == current.profile || current.profile.isClean() {
			return p, tab, errTabLost
		}
	}
	if c.course != nil && c.course.seat != nil && where.WindowID == 0 {
		return nil, chromeTab{}, fault.New(fault.NoSuchTab, "the run has no tab: it was closed, or no step has opened one.")
	}
	return c.frontTab(ctx, where.WindowID)
}

func (c *Call) frontTab(ctx context.Context, window int64) (p *profile, tab chromeTab, err error) {
	query := object{"active": true}
	if window != 0 {
		p, query["windowId"], err = c.owner(ctx, window)
	} else {
		query["lastFocusedWindow"] = true
		p, err = c.homeProfile(ctx)
	}
	if err != nil {
		return nil, tab, err
	}
	tabs, err := chrome[[]chromeTab](ctx, p, "tabs.query", query)
	if err != nil {
		return nil, tab, err
	} else if len(tabs) == 0 {
		return nil, tab, errNoSuchTab
	}
	return p, tabs[0], nil
}

// attach attaches to a tab for the rest of the call.
func (c *Call) attach(ctx context.Context, p *profile, id int64) (*tab, error) {
	t, release, err := p.attach(ctx, id)
	if err == nil {
		c.releases, c.lastTab = append(c.releases, release), t
	}
	return t, err
}

// A scene is a page as it was when an action was planned.
type scene struct {
	profile *profile
	origin  string
	// tab and top are nil in the rehearsal of a step on a page that an earlier step has yet to open.
	tab    *tab
	top    *document
	writes int
}

// reachTab attaches to the tab that where names, unless it shows a site that is out of bounds.
func (c *Call) reachTab(ctx context.Context, where Where) (*tab, error) {
	p, found, err := c.findTab(ctx, where, true)
	if err != nil {
		return nil, err
	}
	if found.WindowID != 0 {
		if err := c.screen(p, found.site()); err != nil {
			return nil, err
		} else if found.Discarded {
			return nil, errDiscarded
		}
	}
	return c.attach(ctx, p, found.ID)
}

// look finds the page that an action is meant for. It changes nothing there, and gives the agent nothing.
func (c *Call) look(ctx context.Context, where Where) (scene, error) {
	if s, later := c.rehearsal.opens(where); later {
		return s, nil
	}
	t, err := c.reachTab(ctx, where)
	if err != nil {
		return scene{}, err
	}
	top, err := t.top(ctx)
	if err != nil {
		return scene{}, err
	}
	t.mu.Lock()
	s := scene{profile: t.profile, origin: top.origin, tab: t, top: top, writes: t.writes}
	t.mu.Unlock()
	if c.rehearsal != nil {
		c.rehearsal.where, c.rehearsal.opened = where, scene{}
	}
	return s, c.screen(s.profile, s.origin)
}

// describe words an action on a scene for the gate. The scope is needed on the origin of the element's
// own document, or of the page if el is nil.
func (c *Call) describe(s scene, el *element, scope consent.Scope, verb, action string) consent.Request {
	r := c.request(s.profile, verb, action, consent.Need{Scope: scope, Origin: s.origin})
	if s.tab == nil {
		return r
	}
	r.Binding += fmt.Sprint(" ", s.top.serial)
	r.Pin = s.tab.hold
	r.Picture = func(ctx context.Context) []byte { return s.promptPicture(ctx, el) }
	if el == nil || el.doc == nil {
		return r
	}
	r.Binding += fmt.Sprint(" ", el.doc.serial, el.ID, el.Fingerprint, el.URL)
	r.Locators = el.locators()
	r.Site, r.Needs[0].Origin = el.doc.origin, el.doc.origin
	// To get at a frame, the pages around it are scrolled and looked at.
	for outer := el.doc.parent; outer != nil; outer = outer.parent {
		if need := read(outer.origin); outer.origin != r.Site && !slices.Contains(r.Needs, need) {
			r.Needs = append(r.Needs, need)
		}
	}
	return r
}
