package approval

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// ErrRehearsal refuses what would commit during a [Rehearsal].
var ErrRehearsal = fault.New(fault.Denied, "this is a rehearsal, which commits nothing.")

// A Rehearsal is a run in which nothing may be committed, whatever the user has allowed. It is safe for concurrent use.
type Rehearsal struct {
	// Over is closed when the run has ended.
	Over <-chan struct{}

	stop    sync.Once
	stopped chan struct{}
	reason  consent.Message
	// heldInBackground is set once a request has been held back that is no reason to stop.
	heldInBackground atomic.Bool
}

// NewRehearsal returns one that has met no commit yet.
func NewRehearsal(over <-chan struct{}) *Rehearsal {
	return &Rehearsal{Over: over, stopped: make(chan struct{})}
}

// Stop notes that something would commit, and returns its refusal. The first reason is kept.
func (r *Rehearsal) Stop(reason consent.Message) error {
	r.stop.Do(func() {
		r.reason = reason
		close(r.stopped)
	})
	return ErrRehearsal
}

// Stopped is closed by [Rehearsal.Stop].
func (r *Rehearsal) Stopped() <-chan struct{} { return r.stopped }

// Reason says what would have committed. It is empty until the rehearsal has stopped.
func (r *Rehearsal) Reason() consent.Message {
	select {
	case <-r.stopped:
		return r.reason
	default:
		return consent.Message{}
	}
}

// TakeHeldInBackground reports whether a page's own request has been held back since it was last called.
func (r *Rehearsal) TakeHeldInBackground() bool { return r.heldInBackground.Swap(false) }

// Rehearsal returns the one that the action is a part of, or nil.
func (f FollowUp) Rehearsal() *Rehearsal { return f.step.Rehearsal }

// HoldBack refuses a write of a rehearsal. That stops the rehearsal, unless the write looks ordinary and the page
// sent it in the background, as many pages do whenever they load.
func (f FollowUp) HoldBack(write HeldWrite, inBackground bool) error {
	if inBackground && write.Effect == consent.EffectChange {
		f.Rehearsal().heldInBackground.Store(true)
		return ErrRehearsal
	}
	address, _, _ := strings.Cut(write.URL, "?")
	reason := consent.Say("rehearsal.heldBack",
		"The page tried to send {{.Method}} {{.Address}}, which was held back. Reload it, since it may show that as done.")
	return f.Rehearsal().Stop(reason.
		With("Method", consent.Plain(write.Method, 20)).
		With("Address", consent.Quote(f.hideSecrets(write, address), addressInSentence)))
}
