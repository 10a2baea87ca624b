package presence

import (
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/consent"
)

// A Follower marks the tabs that agents work in, and notices the user's own input there.
type Follower struct {
	Gate *consent.Gate
	// Translate puts a label into the user's language.
	Translate func(consent.Message) string
	// Changed is called when the user takes over in a tab, and when they leave off.
	Changed func()
}

// tabState is what is kept for each attached tab.
type tabState struct {
	mu    sync.Mutex
	watch *watch
}

// scriptedSites has, as its keys, the origins where a client has run code in a browser. Such code outlasts its task,
// and can reach other tabs of its site.
type scriptedSites struct{ sync.Map }

// watchOf returns the tab's live watch, or nil. The tab may be nil.
func watchOf(tab *driver.Tab) *watch {
	if tab == nil {
		return nil
	}
	state := locals.Get[tabState](&tab.Locals)
	state.mu.Lock()
	defer state.mu.Unlock()
	return state.watch
}

// Follow is an [approval.Listener]. It does not wait for the browser.
func (f Follower) Follow(event approval.Event) {
	a := event.Action
	tab := event.Tab
	if event.Stage == approval.Succeeded {
		tab = a.Page.Tab
	}
	if tab == nil {
		return
	}
	doc := a.Page.DocumentOf(a.Target)
	for _, need := range a.Needs {
		if need.Scope == consent.PageScript {
			locals.Get[scriptedSites](&tab.Browser.Locals).Store(need.Origin, true)
		}
	}
	w := f.watchFor(event, tab)
	if event.Stage != approval.Starting || doc != nil { // a page that is about to be left needs no marks
		w.include(doc)
	}
}

// watchFor returns the watch of the event's task, and starts it in place of another task's.
func (f Follower) watchFor(event approval.Event, tab *driver.Tab) *watch {
	state := locals.Get[tabState](&tab.Locals)
	state.mu.Lock()
	defer state.mu.Unlock()
	if earlier := state.watch; earlier != nil {
		if earlier.pass.Approval().Task() == event.Pass.Approval().Task() {
			return earlier
		}
		earlier.end()
	}
	w := newWatch(f, event.Pass, event.Session.Client, tab)
	state.watch = w
	release := tab.Hold()
	go func() {
		defer release()
		w.run()
		state.mu.Lock()
		defer state.mu.Unlock()
		if state.watch == w {
			state.watch = nil
			w.takeDown()
		}
	}()
	return w
}
