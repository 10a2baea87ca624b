package task

import (
	"context"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
)

// heldTabs are those that stay attached until the task ends.
type heldTabs struct {
	mu sync.Mutex
	// cancelRelease holds, for each tab, the function that calls off its release at the task's end.
	cancelRelease map[*driver.Tab]func() bool
	// latest is the one that any of the task's sessions worked in last.
	latest *driver.Tab
}

// LatestTab returns the tab that the task worked in last, or nil if that has gone.
func (s *Session) LatestTab() *driver.Tab {
	held := Local[heldTabs](s)
	held.mu.Lock()
	defer held.mu.Unlock()
	if held.latest == nil || !held.latest.Attached() {
		return nil
	}
	return held.latest
}

// WorkIn makes an attached tab the current one, and keeps it attached until the task ends.
func (s *Session) WorkIn(tab *driver.Tab) {
	s.Select(tab.Browser, tab.ID)
	state := s.store.stateOf(s.Client)
	held := locals.Get[heldTabs](&state.locals)
	held.mu.Lock()
	defer held.mu.Unlock()
	held.latest = tab
	if state.ended == nil || held.cancelRelease[tab] != nil {
		return
	}
	if held.cancelRelease == nil {
		held.cancelRelease = map[*driver.Tab]func() bool{}
	}
	// A tab that has gone needs no release, and a task that goes through many tabs must not keep them all.
	for old, cancel := range held.cancelRelease {
		if !old.Attached() {
			cancel()
			delete(held.cancelRelease, old)
		}
	}
	held.cancelRelease[tab] = context.AfterFunc(state.ended, tab.Hold())
}

// ownTabs are those that the task has opened.
type ownTabs struct {
	mu sync.Mutex
	// openedBy holds the MCP session that opened each, by public tab id.
	openedBy map[int64]string
}

// Owns reports whether the client opened the tab in this task.
func (s *Session) Owns(b *driver.Browser, tabID int64) bool {
	own := Local[ownTabs](s)
	own.mu.Lock()
	defer own.mu.Unlock()
	_, owns := own.openedBy[b.PublicID(tabID)]
	return owns
}

// OpenedTabs returns the public ids of the tabs that this very session has opened. Some may have closed.
func (s *Session) OpenedTabs() []int64 {
	own := Local[ownTabs](s)
	own.mu.Lock()
	defer own.mu.Unlock()
	var ids []int64
	for id, sessionID := range own.openedBy {
		if sessionID == s.Client.Session {
			ids = append(ids, id)
		}
	}
	return ids
}

// Claim marks a new tab as the client's own, and puts it in the group that bears the client's name.
func (s *Session) Claim(pass driver.Pass, tab FoundTab) {
	own := Local[ownTabs](s)
	own.mu.Lock()
	if own.openedBy == nil {
		own.openedBy = map[int64]string{}
	}
	own.openedBy[tab.PublicID()] = s.Client.Session
	own.mu.Unlock()
	s.store.groups.add(pass, s.Client, tab)
}
