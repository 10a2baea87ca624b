package browser

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A TabInfo describes an open tab.
type TabInfo struct {
	TabID    int64  `json:"tabId"`
	WindowID int64  `json:"-"`
	Browser  string `json:"-"`
	URL      string `json:"url"`
	Title    string `json:"title"`
	Active   bool   `json:"active"`
	// Own is set if the client opened the tab in this task.
	Own bool `json:"own,omitempty"`
	// Isolated is set in a clean browser, and Context is then that browser's name, if it has one.
	Isolated bool   `json:"isolated,omitempty"`
	Context  string `json:"isolatedContext,omitempty"`
	// Restricted marks a page of the browser's own, or a file. Only its scheme is given.
	Restricted bool `json:"restricted,omitempty"`
}

// Tabs lists the tabs of every profile that the user allows, and counts the profiles that they did not.
func (c *Call) Tabs(ctx context.Context) (all []TabInfo, refused int, err error) {
	profiles, err := c.profiles(ctx)
	if err != nil {
		return nil, 0, err
	}
	for _, p := range profiles {
		r := c.request(p, "see your open tabs", "List the titles and addresses of your open tabs", consent.Need{Scope: consent.TabsList})
		err := c.approved(ctx, r, func(ctx context.Context, _ *consent.Pass) error {
			tabs, err := chrome[[]chromeTab](ctx, p, "tabs.query", object{})
			for _, tab := range tabs {
				if info, listed := c.tabInfo(p, tab); listed {
					all = append(all, info)
				}
			}
			return err
		})
		if fault.CodeOf(err) == fault.Denied && refused+1 < len(profiles) {
			refused++
		} else if err != nil {
			return nil, 0, err
		}
	}
	return all, refused, nil
}

func (c *Call) tabInfo(p *profile, tab chromeTab) (info TabInfo, listed bool) {
	info = TabInfo{TabID: p.public(tab.ID), WindowID: p.public(tab.WindowID), Browser: p.identity().Label, Active: tab.Active, Own: c.owns(p, tab.ID)}
	info.Isolated, info.Context = p.isClean(), p.cleanName
	switch site := tab.site(); {
	case site == forbiddenSite:
		scheme, _, _ := strings.Cut(tab.address(), ":")
		info.URL, info.Restricted = consent.Plain(scheme, 20)+":", true
		return info, !tab.Incognito
	case info.Own && !c.hub.gate.HasRead(c.client, site) && !c.mayRead(p)(site): // it went there by itself
		info.URL = site
		return info, !c.hub.gate.Forbids(site)
	}
	info.URL, info.Title, listed = c.listed(p, tab.address(), tab.Title)
	return info, listed
}

// listed returns an address and its title as a list may show them. Ok is false if it must leave them out.
func (c *Call) listed(p *profile, address, title string) (shownAddress, shownTitle string, ok bool) {
	site := consent.OriginOf(address)
	if c.hub.gate.Forbids(site) {
		return "", "", false
	}
	if safe := consent.WithoutCredentials(address); safe != address && !c.mayRead(p)(site) {
		// The browser titles a page that has no title with its address.
		if address = safe; strings.ContainsAny(title, "?#") && strings.Contains(title, "=") || !strings.Contains(title, " ") && strings.Contains(title, "/") {
			title = safe
		}
	}
	return shortened(address), consent.Plain(title, 300), true
}

// tabNeed is what arranging a tab takes: the client's own tabs need only be readable.
func (c *Call) tabNeed(p *profile, tab chromeTab) consent.Need {
	if site := tab.site(); c.owns(p, tab.ID) && !c.hub.gate.Forbids(site) {
		return read(site)
	}
	return consent.Need{Scope: consent.TabsManage}
}

func wordSite(origin string) string { return strings.TrimPrefix(origin, "https://") }

func wordTab(tab chromeTab) string {
	return consent.Quote(tab.Title, 60) + " on " + wordSite(tab.site())
}

// arrange runs an approved change to one tab or its window.
func (c *Call) arrange(ctx context.Context, where Where, verb string, do func(context.Context, *profile, chromeTab) error) (info TabInfo, err error) {
	if s, later := c.rehearsal.opens(where); later {
		return info, c.approved(ctx, c.request(s.profile, verbTabs, verb+" the tab that an earlier step opens", read(s.origin)), nil)
	}
	p, tab, err := c.findTab(ctx, where, false)
	if err != nil {
		return info, err
	}
	r := c.request(p, verbTabs, verb+" the tab "+wordTab(tab), c.tabNeed(p, tab))
	r.Site = tab.site()
	r.Binding += fmt.Sprint(tab.ID)
	return get(ctx, c, r, func(ctx context.Context, pass *consent.Pass) (TabInfo, error) {
		c.sit(p, tab.ID)
		info := TabInfo{TabID: p.public(tab.ID), WindowID: p.public(tab.WindowID), URL: tab.site()}
		if pass.Reveal(tab.site()) {
			info.URL = shortened(tab.address())
		}
		return info, do(ctx, p, tab)
	})
}

// Switch brings a tab to the front and raises its window.
func (c *Call) Switch(ctx context.Context, where Where) (TabInfo, error) {
	return c.arrange(ctx, where, "Switch to", func(ctx context.Context, p *profile, tab chromeTab) error {
		return cmp.Or(p.selectTab(ctx, tab.ID), p.tell(ctx, "windows.update", tab.WindowID, object{"focused": true}))
	})
}
