package browser

import (
	"context"
	"fmt"

	"github.com/tabwarden/tabwarden/consent"
)

// Current returns the session's current tab, or 0. It is meant if the client opened it or chose it, and did not merely find it in front.
func (c *Call) Current() (tabID int64, meant bool) {
	s := c.seat()
	return s.tab, s.tab != 0 && (s.chosen == s.tab || c.owns(s.profile, s.tab%slotSize))
}

// Choose makes a tab the session's current one, and with raise brings it to the front. Otherwise the browser is left as it is.
func (c *Call) Choose(ctx context.Context, where Where, raise bool) (err error) {
	defer func() {
		if err == nil {
			c.changeSeat(func(s *seat) { s.chosen = s.tab })
		}
	}()
	if raise {
		_, err = c.Switch(ctx, where)
		return err
	}
	p, tab, err := c.findTab(ctx, where, false)
	if err != nil {
		return err
	}
	need := c.tabNeed(p, tab)
	if need.Scope == consent.TabsManage { // all that it learns is that the tab is there
		need.Scope = consent.TabsList
	}
	r := c.request(p, "work in one of your tabs", "Go on in the tab "+wordTab(tab), need)
	r.Binding += fmt.Sprint(tab.ID)
	return c.approved(ctx, r, func(context.Context, *consent.Pass) error {
		c.sit(p, tab.ID)
		return nil
	})
}

// KnownTabs is [Call.Tabs] without a prompt. In a profile whose tabs the client may not list, it has only the client's own
// and its current one, and those with no address or title unless their site may be read. Whole is then false.
func (c *Call) KnownTabs(ctx context.Context) (known []TabInfo, whole bool) {
	whole = true
	profiles, _ := c.profiles(ctx)
	for _, p := range profiles {
		lists := c.hub.gate.Holds(c.request(p, "", ""), consent.Need{Scope: consent.TabsList})
		whole = whole && lists
		tabs, _ := chrome[[]chromeTab](ctx, p, "tabs.query", object{})
		for _, tab := range tabs {
			info, listed := c.tabInfo(p, tab)
			if !lists && !c.mayRead(p)(tab.site()) {
				info.URL, info.Title = "", ""
			}
			if listed && (lists || info.Own || info.TabID == c.seat().tab) {
				known = append(known, info)
			}
		}
	}
	return known, whole
}

// OpenDialog returns the dialog in the tab that this call last reached, or nil.
func (c *Call) OpenDialog() (dialog *Dialog, where Where) {
	t := c.lastTab
	if t == nil {
		return nil, where
	}
	return t.openDialog(c.mayRead(t.profile)), Where{TabID: t.profile.public(t.id)}
}
