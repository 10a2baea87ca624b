// Package task holds what a client has in the browsers during one task: its current tab, the tabs that it opened,
// its clean browsers, and whatever the features keep for it. All of that goes when the task ends.
package task

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/registry"
	"github.com/tabwarden/tabwarden/consent"
)

// A Store holds the state of every live task.
type Store struct {
	gate     *consent.Gate
	browsers *registry.Registry
	lastID   atomic.Int64
	groups   tabGroups

	mu    sync.Mutex
	tasks map[*consent.Task]*state
}

type state struct {
	// ended is the task's context. It is nil for a client that has no task yet.
	ended  context.Context
	locals locals.Set
}

// NewStore returns a store with no task.
func NewStore(gate *consent.Gate, browsers *registry.Registry) *Store {
	return &Store{
		gate:     gate,
		browsers: browsers,
		groups:   tabGroups{byOwner: map[groupOwner]*ownersGroups{}},
		tasks:    map[*consent.Task]*state{},
	}
}

// stateOf returns the state of the client's task. Without a task it is an empty one that nothing keeps.
func (s *Store) stateOf(client consent.Client) *state {
	live := s.gate.TaskOf(client)
	if live == nil {
		return &state{}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := s.tasks[live]; known != nil {
		return known
	}
	fresh := &state{ended: live.Context()}
	s.tasks[live] = fresh
	context.AfterFunc(fresh.ended, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.tasks, live)
	})
	return fresh
}

// EndSession forgets the current tab of an MCP session.
func (s *Store) EndSession(sessionID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, state := range s.tasks {
		locals.Get[selections](&state.locals).forget(sessionID)
	}
}

// NewID returns a number that no task has been given before.
func (s *Session) NewID() int64 { return s.store.lastID.Add(1) }

// Local returns a feature's own state in the session's task. It starts as the zero value, and needs its own lock.
// A task begins with its first approval, so look the state up again after one.
func Local[T any](s *Session) *T { return locals.Get[T](&s.store.stateOf(s.Client).locals) }
