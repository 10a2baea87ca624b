// Package driver is a browser, its tabs, their documents and their elements, over CDP.
//
// Everything that has an effect in the browser, or brings data out of it, takes a [Pass]. The one exception is
// preview.go, which holds the few looks at a page that the consent dialog needs in order to word its question.
package driver

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// A Pass is proof that the consent gate has approved an action. It is also that action's context: it ends when the
// action must stop. Its fields are private, so the only way to get one is from the gate's own pass.
type Pass struct {
	lifetime
	approval *consent.Pass
}

// lifetime gives the embedded context a private name, so that no other package can set it.
type lifetime = context.Context

// NewPass wraps what the gate has returned.
func NewPass(approval *consent.Pass) Pass { return Pass{approval.Context(), approval} }

// Approval returns the gate's own pass.
func (p Pass) Approval() *consent.Pass { return p.approval }

// Asked reports whether the user was asked, in which case the page may have changed since it was previewed.
func (p Pass) Asked() bool { return p.approval.Answer() != "" }

// Reveal reports whether the action may bring back what an origin shows. If so, that origin counts as read.
func (p Pass) Reveal(origin string) bool { return p.approval.Reveal(origin) }

// WithCancel is [context.WithCancel] for a pass.
func (p Pass) WithCancel() (Pass, context.CancelFunc) {
	ctx, cancel := context.WithCancel(p.lifetime)
	return Pass{ctx, p.approval}, cancel
}

// WithCancelCause is [context.WithCancelCause] for a pass.
func (p Pass) WithCancelCause() (Pass, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(p.lifetime)
	return Pass{ctx, p.approval}, cancel
}

// WithTimeout is [context.WithTimeout] for a pass.
func (p Pass) WithTimeout(limit time.Duration) (Pass, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(p.lifetime, limit)
	return Pass{ctx, p.approval}, cancel
}

// Until returns a pass that also ends with ctx, for the same reason.
func (p Pass) Until(ctx context.Context) (_ Pass, stop func()) {
	limited, cancel := p.WithCancelCause()
	stopWatching := context.AfterFunc(ctx, func() { cancel(context.Cause(ctx)) })
	return limited, func() {
		stopWatching()
		cancel(nil)
	}
}

// Lease returns a pass for work that outlasts the call. It ends with the task, a revocation, a block, or release.
func (p Pass) Lease() (lease Pass, release func()) {
	approval, release := p.approval.Lease()
	return NewPass(approval), release
}

// ForTask returns a pass that ends only with the task. The caller must end its work earlier if a [Pass.Lease] ends.
func (p Pass) ForTask() Pass { return Pass{p.approval.Task().Context(), p.approval} }

// ForCleanup returns a pass that never ends.
// Use it only to undo what the action has set up, which must work after Stop and during a hand-over too.
func (p Pass) ForCleanup() Pass { return Pass{context.WithoutCancel(p.lifetime), p.approval}.ForUser() }

// Pause waits for as long as an agent or a flow has asked to. It ends early with ctx.
func Pause(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
