package browser

import (
	"context"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// Travel goes back (-1) or forward (1) in a tab's history, or reloads it (0).
func (c *Call) Travel(ctx context.Context, where Where, step int) (Effect, error) {
	action := map[int]string{-1: "Go back from", 0: "Reload", 1: "Go forward from"}[step]
	if s, later := c.rehearsal.opens(where); later {
		return Effect{}, c.approved(ctx, c.request(s.profile, verbOpen, action+" the page", read(s.origin)), nil)
	}
	p, found, err := c.findTab(ctx, where, false)
	if err != nil {
		return Effect{}, err
	}
	r := c.request(p, verbOpen, action+" "+consent.Quote(consent.WithoutCredentials(found.address()), 200), c.reloadNeeds(p, found.ID, found.site())...)
	r.Binding += fmt.Sprint(found.ID, found.URL)
	c.loading.describe(&r)
	c.means(r, nil, flow.Step{Kind: map[int]flow.Kind{-1: flow.Back, 0: flow.Reload, 1: flow.Forward}[step]})
	return get(ctx, c, r, func(ctx context.Context, pass *consent.Pass) (Effect, error) {
		return c.load(ctx, pass, p, found, func(ctx context.Context, d *deed) error {
			if step == 0 {
				return d.reload(ctx)
			}
			return d.travel(ctx, step)
		})
	})
}

// reloadNeeds is what it takes to replace the page in a tab.
func (c *Call) reloadNeeds(p *profile, tab int64, site string) []consent.Need {
	if c.owns(p, tab) {
		return []consent.Need{read(site)}
	}
	return []consent.Need{read(site), {Scope: consent.TabsManage}}
}

func (d *deed) travel(ctx context.Context, step int) error {
	t := d.tab
	history, err := send(ctx, t, t.session, answerLimit, page.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	at := int(history.CurrentIndex) + step
	if at < 0 || at >= len(history.Entries) {
		return fault.New(fault.NavigationFailed, "the tab has no page in that direction. Open an address instead.")
	}
	// A page that the browser has kept comes back without a request, so the leash is asked here.
	if !d.leash.allows(t, siteOf(history.Entries[at].URL)) {
		t.edit(func() { err = d.leash.refusal })
		return err
	}
	d.replays()
	return d.start(ctx, 0, func(ctx context.Context) (string, error) {
		_, err := link.Call(ctx, t.session, page.NavigateToHistoryEntry, page.NavigateToHistoryEntryParams{EntryID: history.Entries[at].ID})
		return "", err
	})
}
