package browser

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A Milestone is how far the current tab had got, for [Call.AwaitMove].
type Milestone struct {
	tab   *tab
	moves int
}

// Milestone notes where the current tab stands. It tells nothing about it.
func (c *Call) Milestone() (m Milestone) {
	if m.tab = c.lastTab; m.tab != nil {
		m.moves = m.tab.movesSoFar()
	}
	return m
}

// AwaitMove waits until a tab has gone to another address, shows a dialog or has closed, and reports whether it has.
func (c *Call) AwaitMove(ctx context.Context, since Milestone, limit time.Duration) (moved bool, err error) {
	return c.awaitSign(ctx, since.tab, limit, func(t *tab) bool { return t.moves != since.moves || t.dialog != nil || t.dead != nil })
}

// AwaitDialog waits until the current tab shows a dialog, or the time is up.
func (c *Call) AwaitDialog(ctx context.Context, limit time.Duration) error {
	t, err := c.reachTab(ctx, Where{})
	if err == nil {
		_, err = c.awaitSign(ctx, t, limit, func(t *tab) bool { return t.dialog != nil })
	}
	return err
}

// AwaitTabs waits for tabs that the current one opens some time after an action, and makes them the client's own.
func (c *Call) AwaitTabs(ctx context.Context, limit time.Duration) (ids []int64, err error) {
	t, err := c.reachTab(ctx, Where{})
	if err == nil {
		_, err = c.awaitSign(ctx, t, limit, func(t *tab) bool { return len(t.news.popups) > 0 })
	}
	if err != nil {
		return nil, err
	}
	var popups []popup
	t.edit(func() { popups, t.news.popups = t.news.popups, nil })
	for _, opened := range popups {
		if tab, err := chrome[chromeTab](ctx, t.profile, "tabs.get", opened.ID); err == nil {
			c.claim(ctx, t.profile, tab)
			ids = append(ids, t.profile.public(tab.ID))
		}
	}
	return ids, nil
}

// awaitSign is for flows only, whose plan has been approved.
func (c *Call) awaitSign(ctx context.Context, t *tab, limit time.Duration, seen func(*tab) bool) (was bool, err error) {
	if t == nil || c.course == nil || c.within == nil {
		return false, fault.New(fault.Unsupported, "there is no tab to wait in.")
	}
	deadline := time.Now().Add(limit)
	err = t.await(ctx, func() time.Time {
		if was = seen(t); was {
			return time.Time{}
		}
		return deadline
	})
	return was, err
}

// Enter makes a tab the current one, without bringing it to the front. A tab that has only just opened is given time to get an address.
func (c *Call) Enter(ctx context.Context, tabID int64, limit time.Duration) (address, title string, err error) {
	p, found, err := c.findTab(ctx, Where{TabID: tabID}, false)
	for deadline := time.Now().Add(limit); err == nil && found.URL == "" && time.Now().Before(deadline); {
		if err = Pause(ctx, tabPoll); err == nil {
			p, found, err = c.findTab(ctx, Where{TabID: tabID}, false)
		}
	}
	if err != nil {
		return "", "", err
	}
	r := c.request(p, verbTabs, "Go on in "+wordTab(found), read(found.site()))
	if found.site() == consent.Blank && c.owns(p, found.ID) { // a popup that its opener has yet to fill
		r.Site, r.Needs = c.last.Site, []consent.Need{read(c.last.Site)}
	}
	return found.address(), found.Title, c.approved(ctx, r, func(context.Context, *consent.Pass) error {
		c.sit(p, found.ID)
		return nil
	})
}

// Return makes a tab that a flow has been in the current one again. What it then does there passes the gate as ever.
func (c *Call) Return(tabID int64) { c.changeSeat(func(s *seat) { s.tab = tabID }) }

// tabPoll is how often a tab is looked at that the debugger cannot be attached to yet, and so sends no events.
const tabPoll = 50 * time.Millisecond
