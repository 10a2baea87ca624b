package browser

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// maxAddress is the longest URL that is opened. Servers refuse far shorter ones.
const maxAddress = 64 << 10

// An Opening describes how to open an address.
type Opening struct {
	URL string
	// Where names the tab to load it in, or only the window for a new tab.
	Where      Where
	NewWindow  bool
	Width      int64 // of a new window
	Height     int64
	Background bool
	// NewTab opens one even if the client has a tab on this address.
	NewTab bool
	// Isolated opens it in the task's clean browser, which has none of the user's cookies. Each Context has one of its own.
	Isolated bool
	Context  string
	// Refresh reloads a tab of the client's own that is on this address already.
	Refresh bool
	// Patience is how long to wait for the page. Zero means 4 s.
	Patience time.Duration

	// watch, if set, is approved along with the opening, as network.observe, and begun just before it.
	watch       func(*consent.Pass, scene)
	watchAction string
}

// destination parses an address that an agent gave.
func (c *Call) destination(text string) (consent.Address, error) {
	if len(text) > maxAddress {
		return consent.Address{}, fault.New(fault.TooLarge, "an address may have %d KiB at most. Send the data in a request's body.", maxAddress>>10)
	}
	address, err := consent.ParseAddress(text)
	if errors.Is(err, consent.ErrScheme) {
		return address, c.hub.gate.Screen(consent.Request{Client: c.client, Tool: c.tool, Site: forbiddenSite, Action: "Open " + consent.Quote(text, 200)})
	} else if err != nil {
		return address, fault.New(fault.BadArgument, "%v. Give one such as https://example.com/page.", err)
	}
	return address, nil
}

// showAddress puts an address into a request, whole.
func showAddress(r *consent.Request, before string, address consent.Address, after string) {
	const inSentence = 200
	r.Action = before + consent.Quote(address.URL, inSentence) + after
	if len(address.URL) > inSentence {
		r.Detail = address.URL
	}
	if address.HasQuery {
		r.SendsTo = address.Origin
	}
}

// Open loads an address. Unless it is given a tab, it takes the client's own tab on that address, or a new one.
func (c *Call) Open(ctx context.Context, o Opening) (Effect, error) {
	address, err := c.destination(o.URL)
	if err != nil {
		return Effect{}, err
	}
	p, found, err := c.tabFor(ctx, o, address)
	if err != nil {
		return Effect{}, err
	}
	if o.Isolated && !p.isClean() {
		return Effect{}, fault.New(fault.BadArgument, "that tab or window is in the user's own browser, so it cannot be isolated. Leave its id out.")
	}
	r := c.request(p, verbOpen, "", read(address.Origin))
	switch {
	case found.ID == 0:
		showAddress(&r, "Open ", address, map[bool]string{false: " in a new tab", true: " in a new window"}[o.NewWindow])
	case c.owns(p, found.ID):
		showAddress(&r, "Open ", address, "")
	default:
		if err := c.screen(p, found.site()); err != nil {
			return Effect{}, err
		}
		showAddress(&r, "Open ", address, " in place of your tab "+consent.Quote(found.Title, 60))
		r.Needs = append(r.Needs, consent.Need{Scope: consent.TabsManage})
		r.Binding += found.URL
	}
	if o.watch != nil {
		r.Action, r.Needs = r.Action+o.watchAction, append(r.Needs, consent.Need{Scope: consent.NetworkObserve, Origin: address.Origin})
	}
	if c.loading.describe(&r); c.rehearsal != nil {
		c.rehearsal.where, c.rehearsal.opened = Where{TabID: o.Where.TabID}, scene{profile: p, origin: address.Origin}
	}
	c.means(r, nil, flow.Step{Kind: flow.Navigate, URL: address.URL})
	return get(ctx, c, r, func(ctx context.Context, pass *consent.Pass) (Effect, error) {
		if p, err = c.start(ctx, pass, p); err != nil {
			return Effect{}, err
		}
		load := func(ctx context.Context, d *deed) error {
			if o.watch != nil {
				o.watch(pass, scene{profile: p, origin: address.Origin, tab: d.tab})
			}
			switch {
			case o.Where.TabID != 0 || found.ID == 0:
				return d.navigate(ctx, address.URL, "", o.Patience)
			case o.Refresh:
				return d.reload(ctx)
			case c.staysBehind(o):
				return nil
			}
			return p.selectTab(ctx, found.ID)
		}
		if found.ID == 0 {
			return c.openNew(ctx, pass, p, o, load)
		}
		return c.load(ctx, pass, p, found, load)
	})
}

// tabFor returns the tab that an opening should use. Its id is zero if there must be a new one.
func (c *Call) tabFor(ctx context.Context, o Opening, address consent.Address) (p *profile, found chromeTab, err error) {
	switch {
	case o.Where.TabID != 0:
		return c.findTab(ctx, o.Where, false)
	case o.Where.WindowID != 0:
		p, _, err = c.frontTab(ctx, o.Where.WindowID)
	default:
		p, err = c.profileToOpenIn(ctx, o)
	}
	var own map[int64]string
	w := c.space()
	w.with(func() { own = maps.Clone(w.own) })
	if err != nil || o.NewWindow || o.NewTab || len(own) == 0 || p.link == nil {
		return p, found, err
	}
	tabs, err := chrome[[]chromeTab](ctx, p, "tabs.query", object{})
	for _, tab := range tabs {
		// A tab of another session is another window of the same client at work.
		session, isOwn := own[p.public(tab.ID)]
		if isOwn && session == c.client.Session && tab.URL == address.URL && (o.Where.WindowID == 0 || o.Where.WindowID == p.public(tab.WindowID)) {
			return p, tab, nil
		}
	}
	return p, found, err
}

func (c *Call) staysBehind(o Opening) bool { return o.Background || c.hub.config.BackgroundTabs() }

// openNew starts from a blank tab, so that the debugger is there to hold the very first redirect.
func (c *Call) openNew(ctx context.Context, pass *consent.Pass, p *profile, o Opening, load func(context.Context, *deed) error) (Effect, error) {
	blank, err := c.createTab(ctx, p, o)
	if err != nil {
		return Effect{}, err
	}
	before := c.seat()
	c.claim(ctx, p, blank)
	effect, err := c.load(ctx, pass, p, blank, load)
	switch {
	case err == nil && (effect.Download == nil || effect.NavigationOccurred):
		link.Send(c.lastTab.session, page.ResetNavigationHistory, cdp.Empty{}) // Back must not lead to the blank page
	case fault.CodeOf(err) != fault.Timeout && ctx.Err() == nil:
		_ = p.tell(ctx, "tabs.remove", blank.ID) // it is empty, and ours
		c.changeSeat(func(s *seat) { *s = before })
		effect.Note = "The address is a download, so no tab stays open."
	}
	return effect, err
}

func (c *Call) createTab(ctx context.Context, p *profile, o Opening) (chromeTab, error) {
	if !o.NewWindow {
		properties := object{"url": consent.Blank, "active": false}
		if o.Where.WindowID != 0 {
			properties["windowId"] = o.Where.WindowID % slotSize
		}
		tab, err := chrome[chromeTab](ctx, p, "tabs.create", properties)
		if err == nil && !c.staysBehind(o) { // a tab that is created in front would raise its window
			err = p.selectTab(ctx, tab.ID)
		}
		if !errors.Is(err, errNoSuchTab) || o.Where.WindowID != 0 { // with no window open, there is none to add a tab to
			return tab, err
		}
	}
	size := object{"width": cmp.Or(o.Width, 1280), "height": cmp.Or(o.Height, 720)}
	window, err := chrome[chromeWindow](ctx, p, "windows.create", object{"url": consent.Blank, "focused": false, "width": size["width"], "height": size["height"]})
	if err != nil || len(window.Tabs) == 0 {
		return chromeTab{}, fault.New(fault.BadArgument, "the browser opened no window (%v). Try another size.", err)
	}
	// A browser that was started with --window-size gives that to every new window.
	return window.Tabs[0], p.tell(ctx, "windows.update", window.ID, size)
}
