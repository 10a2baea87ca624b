package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// Closed says which tabs were closed, and which ids were of no open tab.
type Closed struct {
	Closed, Invalid []int64
}

// Close closes the tabs with these ids, else those on or below an address, else the current one. An address that
// ends in * stands for all that begin so.
func (c *Call) Close(ctx context.Context, ids []int64, address string) (closed Closed, err error) {
	closed = Closed{Closed: []int64{}, Invalid: []int64{}}
	if len(ids) == 0 && address != "" {
		return c.closeByAddress(ctx, address, closed)
	} else if len(ids) == 0 {
		ids = []int64{0}
	}
	byProfile := map[*profile][]chromeTab{}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		p, tab, err := c.findTab(ctx, Where{TabID: id}, false)
		if errors.Is(err, errNoSuchTab) {
			closed.Invalid = append(closed.Invalid, id)
			continue
		} else if err == nil && !c.owns(p, tab.ID) {
			err = c.screen(p, tab.site())
		}
		if err != nil {
			return closed, err
		}
		byProfile[p] = append(byProfile[p], tab)
	}
	if len(byProfile) == 0 {
		return closed, errNoSuchTab
	}
	for p, tabs := range byProfile {
		if err := c.closeTabs(ctx, p, tabs, "", &closed); err != nil {
			return closed, err
		}
	}
	return closed, nil
}

func (c *Call) closeByAddress(ctx context.Context, pattern string, closed Closed) (Closed, error) {
	prefix, wild := strings.CutSuffix(pattern, "*")
	address, err := c.destination(prefix)
	if err != nil {
		return closed, err
	}
	p, err := c.homeProfile(ctx)
	if err != nil {
		return closed, err
	} else if err := c.screen(p, address.Origin); err != nil {
		return closed, err
	}
	tabs, err := chrome[[]chromeTab](ctx, p, "tabs.query", object{})
	if err != nil {
		return closed, err
	}
	tabs = slices.DeleteFunc(tabs, func(tab chromeTab) bool {
		rest, begins := strings.CutPrefix(tab.address(), address.URL)
		return !begins || tab.site() != address.Origin || !wild && rest != "" && !strings.HasSuffix(address.URL, "/") && !strings.ContainsRune("/?#", rune(rest[0]))
	})
	// That there is no such tab tells about the user's tabs too, so it is asked like the rest.
	err = c.closeTabs(ctx, p, tabs, "Close the tabs on "+consent.Quote(pattern, 200)+" (there are none)", &closed)
	return closed, err
}

func (c *Call) closeTabs(ctx context.Context, p *profile, tabs []chromeTab, ifNone string, closed *Closed) error {
	r := c.request(p, "close tabs in your browser", ifNone)
	for _, tab := range tabs {
		if need := c.tabNeed(p, tab); !slices.Contains(r.Needs, need) {
			r.Needs = append(r.Needs, need)
		}
		r.Binding += fmt.Sprint(" ", tab.ID, tab.URL)
		r.Action, r.Detail = fmt.Sprintf("Close %d tabs", len(tabs)), r.Detail+wordTab(tab)+"\n"
	}
	switch len(tabs) {
	case 0:
		r.Needs = []consent.Need{{Scope: consent.TabsManage}}
	case 1:
		r.Action, r.Detail, r.Site = "Close the tab "+wordTab(tabs[0]), "", r.Needs[0].Origin
	}
	return c.approved(ctx, r, func(ctx context.Context, pass *consent.Pass) error {
		if len(tabs) == 0 {
			return fault.New(fault.NoSuchTab, "no tab is on that address. List the tabs with get_windows_and_tabs.")
		}
		for _, tab := range tabs {
			if now, err := chrome[chromeTab](ctx, p, "tabs.get", tab.ID); err == nil && asked(pass) && now.URL != tab.URL {
				return errChanged
			}
		}
		for _, tab := range tabs {
			if err := p.closeTab(ctx, tab.ID); err != nil {
				return fault.Prefix(err, "%d of %d tabs were closed; tab %d was not: ", len(closed.Closed), len(tabs), p.public(tab.ID))
			}
			closed.Closed = append(closed.Closed, p.public(tab.ID))
			if c.seat().tab == p.public(tab.ID) {
				c.changeSeat(func(s *seat) { s.tab = 0 })
			}
		}
		return nil
	})
}

func (p *profile) closeTab(ctx context.Context, id int64) error {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	switch err := p.tell(ctx, "tabs.remove", id); {
	case errors.Is(err, context.DeadlineExceeded):
		return fault.New(fault.DialogOpen, "the page asks whether to leave. Answer with chrome_handle_dialog, or ask the user to.")
	case errors.Is(err, errNoSuchTab):
		return nil
	default:
		return err
	}
}
