package driver

import (
	"context"
	"errors"
	"sync"
)

// Status says what, if anything, keeps a page from answering.
type Status struct {
	// Dead is set for good once the tab has crashed or gone.
	Dead error

	dialog     *Dialog
	held       int // how many navigations wait for the user
	handedOver bool
}

// HandedOver reports whether the user has the tab for themselves.
func (s Status) HandedOver() bool { return s.handedOver }

// DialogOpen reports whether the page shows an alert, confirm, prompt or beforeunload dialog.
func (s Status) DialogOpen() bool { return s.dialog != nil }

// NavigationHeld reports whether a navigation waits for the user's answer.
func (s Status) NavigationHeld() bool { return s.held > 0 }

// Blocked returns why the page cannot answer, or nil.
func (s Status) Blocked() error {
	switch {
	case s.Dead != nil:
		return s.Dead
	case s.handedOver:
		return ErrHandedOver
	case s.DialogOpen():
		return ErrDialogOpen
	case s.NavigationHeld():
		return ErrNavigationHeld
	}
	return nil
}

// health keeps a tab's status, and ends the commands that wait for a page which has become unable to answer.
type health struct {
	mu      sync.Mutex
	current Status
	// canAnswer ends, with the reason, when the page becomes unable to answer. It is replaced once that reason is gone.
	canAnswer context.Context
	block     context.CancelCauseFunc
}

func (h *health) init() {
	h.canAnswer, h.block = context.WithCancelCause(context.Background())
}

func (h *health) status() Status {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.current
}

func (h *health) responsive() context.Context {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.canAnswer
}

func (h *health) change(change func(*Status)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change(&h.current)
	reason := h.current.Blocked()
	if before := context.Cause(h.canAnswer); before != nil && !errors.Is(reason, before) {
		h.init()
	}
	if reason != nil {
		h.block(reason)
	}
}

// MarkNavigationHeld makes commands to the page fail at once until resume is called. They would otherwise hang.
func (t *Tab) MarkNavigationHeld() (resume func()) {
	t.health.change(func(s *Status) { s.held++ })
	t.Events.Recheck()
	return func() {
		t.health.change(func(s *Status) { s.held-- })
		t.Events.Recheck()
	}
}
