package flows

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
)

// slowPause is how long a slow run waits before each step.
const slowPause = time.Second

// A pace is how fast the user wants a run to go.
type pace int

const (
	fullSpeed pace = iota
	slowly
	stepByStep
)

// A stepper holds a run before each step, until the user lets it go on.
type stepper struct {
	// next is where the run waits, or nil while it works. It belongs to the UI thread.
	next *replay.Checkpoint
	goOn chan struct{}
	// released is set once the user has let the rest run.
	released atomic.Bool
}

// step lets the run do the step that it waits at.
func (s *stepper) step() {
	if s.next != nil {
		s.next = nil
		s.goOn <- struct{}{} // it has room, since the run waits for each step anew
	}
}

// release lets the run do all the steps that are left.
func (s *stepper) release() {
	s.released.Store(true)
	s.step()
}

// setPace returns what a run must call before each step to keep a pace, or nil.
func (p *Page) setPace(r *run, wanted pace) func(context.Context, *replay.Checkpoint) {
	switch wanted {
	case slowly:
		// If the run ends meanwhile, its step says so.
		return func(ctx context.Context, _ *replay.Checkpoint) { _ = browser.Pause(ctx, slowPause) }
	case stepByStep:
		r.stepper = &stepper{goOn: make(chan struct{}, 1)}
		return func(ctx context.Context, next *replay.Checkpoint) { p.awaitUser(ctx, r, next) }
	case fullSpeed:
	}
	return nil
}

// awaitUser is called off the UI thread.
func (p *Page) awaitUser(ctx context.Context, r *run, next *replay.Checkpoint) {
	if r.stepper.released.Load() {
		return
	}
	p.do(func() {
		r.takeNews()
		r.stepper.next = next
		p.redrawEditor()
		p.showProgress(r)
	})
	select {
	case <-r.stepper.goOn:
	case <-ctx.Done():
	}
}
