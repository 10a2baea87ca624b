// Package navigate opens addresses, and moves through a tab's history.
package navigate

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// An Opening describes how to open an address.
type Opening struct {
	URL string
	// Where names the tab to load it in, or only the window for a new tab.
	Where      task.Where
	NewWindow  bool
	Width      int64 // of a new window
	Height     int64
	Background bool
	// NewTab opens one even if the client has a tab on this address.
	NewTab bool
	// Isolated opens it in the task's clean browser, which has none of the user's cookies.
	// Each Context has one of its own.
	Isolated bool
	Context  string
	// Refresh reloads a tab of the client's own that is on this address already, even if it has unsaved input.
	Refresh bool
	// Patience is how long to wait for the page. Zero means 4 s.
	Patience time.Duration
}

// Settings apply to all that one call loads.
type Settings struct {
	Loading
	// BackgroundTabs is the user's setting that no tab is brought to the front.
	BackgroundTabs bool
}

// A Watch is approved along with an opening, as network.observe, and begins just before it.
type Watch struct {
	// Sentence extends that of the opening, which goes into its placeholder Action.
	Sentence consent.Message
	Begin    func(pass driver.Pass, tab *driver.Tab, origin string)
}

// OpenKind is the [approval.Kind] of opening an address.
type OpenKind struct {
	URL string
	// Into is the tab that it is loaded in. Its id is zero for a new one.
	Into driver.ChromeTab
	// ReplacesUsersTab is set if the user opened that tab.
	ReplacesUsersTab bool
	NewWindow        bool
	Loading          Loading
	Watch            *Watch
}

// Describe implements [approval.Kind].
func (k OpenKind) Describe(approval.Action) approval.Description {
	address, detail := approval.QuoteAddress(k.URL)
	var sentence consent.Message
	switch {
	case k.Into.ID == 0 && k.NewWindow:
		sentence = consent.Say("action.openInNewWindow", "Open {{.Address}} in a new window").With("Address", address)
	case k.Into.ID == 0:
		sentence = phrase.OpenInNewTab(address)
	case k.ReplacesUsersTab:
		sentence = consent.Say("action.openInUsersTab", "Open {{.Address}} in place of your tab {{.Title}}").
			With("Address", address).
			With("Title", consent.Quote(k.Into.Title, 60))
	default:
		sentence = phrase.Open(address)
	}
	if k.Watch != nil {
		sentence = k.Watch.Sentence.With("Action", sentence)
	}
	return k.Loading.extend(approval.Description{Verb: approval.VerbOpen, Sentence: sentence, Detail: detail})
}

// Open loads an address. Unless it is given a tab, it loads it again in the client's own tab on that address,
// or else in a new one.
// Watch may be nil.
func Open(ctx context.Context, call *approval.Call, o Opening, settings Settings, watch *Watch) (action.Effect, error) {
	o.Background = o.Background || settings.BackgroundTabs
	address, err := call.ParseAddress(o.URL)
	if err != nil {
		return action.Effect{}, err
	}
	into, err := chooseTab(ctx, call.Session, o, address.URL)
	if err != nil {
		return action.Effect{}, err
	}
	if o.Isolated && !into.Browser.IsClean() {
		return action.Effect{}, fault.New(fault.BadArgument,
			"that tab or window is in the user's own browser, so it cannot be isolated. Leave its id out.")
	}
	kind := OpenKind{
		URL:              address.URL,
		Into:             into.ChromeTab,
		ReplacesUsersTab: into.ID != 0 && !call.Session.Owns(into.Browser, into.ID),
		NewWindow:        o.NewWindow,
		Loading:          settings.Loading,
		Watch:            watch,
	}
	if kind.ReplacesUsersTab {
		if err := call.CheckSite(into.Browser, into.Site()); err != nil {
			return action.Effect{}, err
		}
	}
	a := openAction(kind, into.Browser, address)
	a.SendsTo = approval.RecipientOf(call, address)
	a.Loads = &task.Where{TabID: o.Where.TabID}
	return approval.Get(ctx, call, a, func(pass driver.Pass) (action.Effect, error) {
		into.Browser, err = call.Session.Start(pass, into.Browser)
		if err != nil {
			return action.Effect{}, err
		}
		script := initScript{code: settings.InitScript, origin: address.Origin}
		downloads := &downloadGuard{call: call, action: a, address: address.URL}
		load := downloads.before(script.before(func(run *action.Run) error {
			return loadOpening(run, o, kind, address.Origin)
		}))
		var effect action.Effect
		if into.ID == 0 {
			effect, err = action.LoadInNewTab(pass, call, a, placementOf(o, into.Browser), load)
		} else {
			effect, err = action.Load(pass, call, a, into, load)
		}
		if into.ID != 0 && errors.Is(err, driver.ErrWarningPage) {
			kind.Into.URL = consent.Blank // where the load now starts from
			effect, err = loadPastWarning(pass, call, a, into, load)
		}
		script.finish(pass, effect)
		approval.NoteShown(call, address.URL) // opening it once more carries nothing new
		return effect, downloads.explain(err)
	})
}

func openAction(kind OpenKind, b *driver.Browser, address consent.Address) approval.Action {
	a := approval.InBrowser(kind, b, approval.ReadOf(address.Origin))
	if kind.ReplacesUsersTab {
		a.Need(consent.Need{Scope: consent.TabsManage})
		a.BindTo(kind.Into.URL)
	}
	if kind.Watch != nil {
		a.Need(consent.Need{Scope: consent.NetworkObserve, Origin: address.Origin})
	}
	kind.Loading.addNeeds(&a)
	return a
}

func loadOpening(run *action.Run, o Opening, kind OpenKind, origin string) error {
	if kind.Watch != nil {
		kind.Watch.Begin(run.Pass, run.Tab, origin)
	}
	if kind.Into.URL != kind.URL {
		return run.Navigate(kind.URL, "", o.Patience)
	}
	if tabWasNamed := o.Where.TabID != 0; tabWasNamed {
		return run.LoadAgain(kind.URL, o.Patience)
	}
	if o.Refresh {
		return run.Reload(kind.Loading.IgnoreCache)
	}
	if err := refuseUnsavedInput(run); err != nil {
		return err
	}
	if !o.Background {
		if err := run.Tab.Browser.ActivateUnlessBusy(run.Pass, kind.Into); err != nil {
			return err
		}
	}
	return run.LoadAgain(kind.URL, o.Patience)
}

func placementOf(o Opening, b *driver.Browser) action.TabPlacement {
	_, windowID := driver.SplitID(o.Where.WindowID)
	return action.TabPlacement{
		Browser:    b,
		WindowID:   windowID,
		Background: o.Background,
		NewWindow:  o.NewWindow,
		Width:      o.Width,
		Height:     o.Height,
	}
}

// chooseTab returns the tab that an opening should use. Its id is zero if there must be a new one.
func chooseTab(ctx context.Context, session *task.Session, o Opening, url string) (task.FoundTab, error) {
	if o.Where.TabID != 0 {
		return session.FindTab(ctx, o.Where)
	}
	b, err := chooseBrowser(ctx, session, o)
	newTab := task.FoundTab{Browser: b}
	// Only this session's tabs count. Those of another belong to another window of the same client.
	opened := session.OpenedTabs()
	if err != nil || o.NewWindow || o.NewTab || len(opened) == 0 || !b.Connected() {
		return newTab, err
	}
	open, err := b.Tabs(ctx)
	for _, tab := range open {
		inWindow := o.Where.WindowID == 0 || o.Where.WindowID == b.PublicID(tab.WindowID)
		if tab.URL == url && inWindow && slices.Contains(opened, b.PublicID(tab.ID)) {
			return task.FoundTab{Browser: b, ChromeTab: tab}, nil
		}
	}
	return newTab, err
}

func chooseBrowser(ctx context.Context, session *task.Session, o Opening) (*driver.Browser, error) {
	if o.Where.WindowID != 0 {
		front, err := session.FrontTab(ctx, o.Where.WindowID)
		return front.Browser, err
	}
	return session.BrowserForNewTab(ctx, task.Isolation{Clean: o.Isolated, ContextName: o.Context})
}
