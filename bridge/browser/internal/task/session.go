package task

import (
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A Session is one client's way into its task. Each MCP session has a current tab of its own,
// because two windows of one client share a token and so a task.
type Session struct {
	Client consent.Client
	// OutlinesArrivals has an action that leads to a new page report that page's outline as its changes.
	OutlinesArrivals bool
	// skipsArrivals counts the calls of [Session.SkipArrivals] that are in force.
	skipsArrivals int

	store    *Store
	selector selector
	// preferred, if set, is the browser for whatever names no tab.
	preferred *driver.Browser
}

// Session returns the session of a client.
func (s *Store) Session(client consent.Client) *Session {
	session := &Session{Client: client, store: s}
	session.selector = sharedSelector{session}
	return session
}

// A Selection is where a session works.
type Selection struct {
	// Browser is the connection through which the tab was last reached.
	Browser *driver.Browser
	// TabID is the public id of the current tab, or 0.
	TabID int64
	// ChosenID is the tab that the client last picked explicitly.
	ChosenID int64
	// Screenshot says what the coordinates in the session's calls refer to.
	Screenshot ScreenshotView
}

// A selector keeps a session's selection.
type selector interface {
	get() Selection
	change(func(*Selection))
	// checkFallback returns an error if a call that finds no current tab must not go to the tab that the user is in.
	checkFallback() error
}

// Selection returns where the session works.
func (s *Session) Selection() Selection { return s.selector.get() }

// ChangeSelection changes where the session works. Change must do nothing else, and may be called more than once.
func (s *Session) ChangeSelection(change func(*Selection)) { s.selector.change(change) }

// Select makes a tab the current one.
func (s *Session) Select(b *driver.Browser, tabID int64) {
	s.ChangeSelection(func(selection *Selection) {
		selection.Browser = b
		selection.TabID = b.PublicID(tabID)
	})
}

// Preferring returns a session that uses this browser for whatever names no tab.
func (s *Session) Preferring(b *driver.Browser) *Session {
	preferring := *s
	preferring.preferred = b
	return &preferring
}

// Fork returns a session for a flow that starts in a tab, or with none for 0.
// The session's other calls do not move the fork's current tab, and it never falls back on the tab that the user is in.
func (s *Session) Fork(b *driver.Browser, publicTabID int64) *Session {
	fork := s.Preferring(b)
	fork.selector = &forkSelector{parent: s.selector, own: Selection{Browser: b, TabID: publicTabID}}
	return fork
}

// selections holds the selection of each MCP session in a task.
type selections struct {
	mu        sync.Mutex
	bySession map[string]Selection
}

func (s *selections) forget(sessionID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.bySession, sessionID)
}

// A sharedSelector keeps the selection in the task, where the session's next call finds it.
type sharedSelector struct{ session *Session }

func (s sharedSelector) get() Selection {
	all := Local[selections](s.session)
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.bySession[s.session.Client.Session]
}

func (s sharedSelector) change(change func(*Selection)) {
	all := Local[selections](s.session)
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.bySession == nil {
		all.bySession = map[string]Selection{}
	}
	selection := all.bySession[s.session.Client.Session]
	change(&selection)
	all.bySession[s.session.Client.Session] = selection
}

func (sharedSelector) checkFallback() error { return nil }

// A forkSelector keeps a selection of its own. Its parent follows it, so that the agent can go on where a flow ended.
type forkSelector struct {
	parent selector
	own    Selection
}

func (f *forkSelector) get() Selection { return f.own }

func (f *forkSelector) change(change func(*Selection)) {
	change(&f.own)
	f.parent.change(change)
}

func (*forkSelector) checkFallback() error {
	return fault.New(fault.NoSuchTab, "the run has no tab: it was closed, or no step has opened one.")
}

// SkipArrivals suspends OutlinesArrivals until restore is called. It is for a step on the way, whose page no result tells.
func (s *Session) SkipArrivals() (restore func()) {
	s.skipsArrivals++
	return func() { s.skipsArrivals-- }
}

// WantsArrivals reports whether OutlinesArrivals is in force.
func (s *Session) WantsArrivals() bool { return s.OutlinesArrivals && s.skipsArrivals == 0 }
