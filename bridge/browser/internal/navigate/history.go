package navigate

import (
	"context"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// A Direction is a move in a tab's history.
type Direction int

// The directions.
const (
	Back    Direction = -1
	Reload  Direction = 0
	Forward Direction = 1
)

// HistoryKind is the [approval.Kind] of going back, going forward or reloading.
type HistoryKind struct {
	Direction Direction
	// From is the address that the tab shows, without its secrets.
	// It is empty if an earlier step of a batch has yet to open it.
	From    string
	Loading Loading
}

// Describe implements [approval.Kind].
func (k HistoryKind) Describe(approval.Action) approval.Description {
	page := phrase.ThePage()
	if k.From != "" {
		page = consent.Verbatim(consent.Quote(consent.WithoutCredentials(k.From), 200))
	}
	var sentence consent.Message
	switch k.Direction {
	case Back:
		sentence = consent.Say("action.goBackFrom", "Go back from {{.Page}}")
	case Forward:
		sentence = consent.Say("action.goForwardFrom", "Go forward from {{.Page}}")
	case Reload:
		sentence = consent.Say("action.reloadPage", "Reload {{.Page}}")
	}
	return k.Loading.extend(approval.Description{Verb: approval.VerbOpen, Sentence: sentence.With("Page", page)})
}

// Go moves back or forward in a tab's history, or reloads it.
func Go(
	ctx context.Context, call *approval.Call, where task.Where, direction Direction, loading Loading,
) (action.Effect, error) {
	if page, pending := approval.PendingPage(call, where); pending {
		return action.Effect{}, call.Plan(ctx, approval.InPage(HistoryKind{Direction: direction}, page, consent.PageRead))
	}
	found, err := call.Session.FindTab(ctx, where)
	if err != nil {
		return action.Effect{}, err
	}
	kind := HistoryKind{Direction: direction, From: found.Browser.Secrets.Hide(found.Address()), Loading: loading}
	a := approval.InBrowser(kind, found.Browser, approval.NeedsToReplace(call, found.Browser, found.ID, found.Site())...)
	a.BindTo(found.ID, found.URL)
	loading.addNeeds(&a)
	return approval.Get(ctx, call, a, func(pass driver.Pass) (action.Effect, error) {
		script := initScript{code: loading.InitScript, origin: a.Site}
		downloads := &downloadGuard{call: call, action: a}
		load := script.before(func(run *action.Run) error {
			if direction == Reload {
				return run.Reload(loading.IgnoreCache)
			}
			return step(run, direction)
		})
		effect, err := action.Load(pass, call, a, found, downloads.before(load))
		script.finish(pass, effect)
		return effect, downloads.explain(err)
	})
}

func step(run *action.Run, direction Direction) error {
	history, err := driver.Call(run.Pass, run.Tab.Session(), driver.QuickTimeout, cdppage.GetNavigationHistory, cdp.Empty{})
	if err != nil {
		return err
	}
	index := int(history.CurrentIndex) + int(direction)
	if index < 0 || index >= len(history.Entries) {
		return fault.New(fault.NavigationFailed, "the tab has no page in that direction. Open an address instead.")
	}
	return run.GoToHistoryEntry(history.Entries[index])
}
