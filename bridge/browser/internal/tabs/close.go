package tabs

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// Closed says which tabs were closed, and which ids were of no open tab.
type Closed struct {
	Closed, Invalid []int64
}

// closeKind is the [approval.Kind] of closing some tabs of one browser.
type closeKind struct {
	tabs []task.FoundTab
	// pattern is the address that they were looked for by, if any.
	pattern string
}

func (k closeKind) Describe(approval.Action) approval.Description {
	description := approval.Description{Verb: consent.Say("verb.closeTabs", "close tabs in your browser")}
	var names []consent.Message
	for _, tab := range k.tabs {
		names = append(names, approval.TabName(tab.ChromeTab))
	}
	switch len(names) {
	case 0:
		description.Sentence = consent.Say("action.closeNoTabs", "Close the tabs on {{.Address}} (there are none)").
			With("Address", consent.Quote(k.pattern, 200))
	case 1:
		description.Sentence = consent.Say("action.closeNamedTab", "Close the tab {{.Tab}}").With("Tab", names[0])
	default:
		description.Sentence = consent.Say("action.closeTabs", "Close {{.Count}} tabs").With("Count", len(names))
		description.Detail = approval.Lines(names...)
	}
	return description
}

// Close closes the tabs with these ids, or else those on or below an address, or else the current one.
// An address that ends in * stands for all that begin so.
func Close(ctx context.Context, call *approval.Call, ids []int64, pattern string) (Closed, error) {
	closed := Closed{Closed: []int64{}, Invalid: []int64{}}
	var err error
	switch {
	case len(ids) > 0:
		err = closeByID(ctx, call, ids, &closed)
	case pattern != "":
		err = closeByAddress(ctx, call, pattern, &closed)
	default:
		const currentTab = 0
		err = closeByID(ctx, call, []int64{currentTab}, &closed)
	}
	return closed, err
}

func closeByID(ctx context.Context, call *approval.Call, ids []int64, closed *Closed) error {
	byBrowser := map[*driver.Browser][]task.FoundTab{}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		tab, err := call.Session.FindTab(ctx, task.Where{TabID: id})
		if errors.Is(err, driver.ErrNoSuchTab) {
			closed.Invalid = append(closed.Invalid, id)
			continue
		}
		if err == nil && !call.Session.Owns(tab.Browser, tab.ID) {
			err = call.CheckSite(tab.Browser, tab.Site())
		}
		if err != nil {
			return err
		}
		byBrowser[tab.Browser] = append(byBrowser[tab.Browser], tab)
	}
	if len(byBrowser) == 0 {
		return driver.ErrNoSuchTab
	}
	for b, tabs := range byBrowser {
		if err := closeInBrowser(ctx, call, b, closeKind{tabs: tabs}, closed); err != nil {
			return err
		}
	}
	return nil
}

func closeByAddress(ctx context.Context, call *approval.Call, pattern string, closed *Closed) error {
	prefix, wildcard := strings.CutSuffix(pattern, "*")
	address, err := call.ParseAddress(prefix)
	if err != nil {
		return err
	}
	b, err := call.Session.DefaultBrowser(ctx)
	if err != nil {
		return err
	}
	if err := call.CheckSite(b, address.Origin); err != nil {
		return err
	}
	open, err := b.Tabs(ctx)
	if err != nil {
		return err
	}
	kind := closeKind{pattern: pattern}
	for _, tab := range open {
		if isAtOrBelow(b, tab, address, wildcard) {
			kind.tabs = append(kind.tabs, task.FoundTab{Browser: b, ChromeTab: tab})
		}
	}
	// That there is no such tab tells about the user's tabs too, so it is asked like the rest.
	return closeInBrowser(ctx, call, b, kind, closed)
}

// isAtOrBelow reports whether a tab's address begins with another. Without a wildcard, /doc does not cover /documents.
// It goes by the address as it is shown, or a pattern could give away a password letter by letter.
func isAtOrBelow(b *driver.Browser, tab driver.ChromeTab, address consent.Address, wildcard bool) bool {
	rest, begins := strings.CutPrefix(b.Secrets.Hide(tab.Address()), address.URL)
	if !begins || tab.Site() != address.Origin {
		return false
	}
	return wildcard || rest == "" || strings.HasSuffix(address.URL, "/") || strings.ContainsAny(rest[:1], "/?#")
}

func closeInBrowser(ctx context.Context, call *approval.Call, b *driver.Browser, kind closeKind, closed *Closed) error {
	a := approval.InBrowser(kind, b)
	for _, tab := range kind.tabs {
		a.Need(needToArrange(call, tab))
		a.BindTo(tab.ID, tab.URL)
	}
	switch len(kind.tabs) {
	case 0:
		a.Need(consent.Need{Scope: consent.TabsManage})
	case 1:
		a.Site = a.Needs[0].Origin
	}
	return call.Run(ctx, a, func(pass driver.Pass) error {
		if len(kind.tabs) == 0 {
			return fault.New(fault.NoSuchTab, "no tab is on that address. %s", fault.ListTabs)
		}
		if err := awaitUserIn(pass, call, kind.tabs); err != nil {
			return err
		}
		if pass.Asked() && anyHasNavigated(pass, kind.tabs) {
			return approval.ErrChanged
		}
		for _, tab := range kind.tabs {
			if err := b.CloseTab(pass, tab.ID); err != nil {
				return fault.Prefix(err, "%d of %d tabs were closed; tab %d was not: ",
					len(closed.Closed), len(kind.tabs), tab.PublicID())
			}
			closed.Closed = append(closed.Closed, tab.PublicID())
			call.Session.ChangeSelection(func(selection *task.Selection) {
				if selection.TabID == tab.PublicID() {
					selection.TabID = 0
				}
			})
		}
		return nil
	})
}

func awaitUserIn(pass driver.Pass, call *approval.Call, tabs []task.FoundTab) error {
	for _, tab := range tabs {
		if err := call.AwaitUser(pass, tab.Browser.AttachedTab(tab.ID)); err != nil {
			return err
		}
	}
	return nil
}

func anyHasNavigated(pass driver.Pass, tabs []task.FoundTab) bool {
	return slices.ContainsFunc(tabs, func(tab task.FoundTab) bool {
		now, err := tab.Browser.TabByID(pass, tab.ID)
		return err == nil && now.URL != tab.URL
	})
}
