package consent

import (
	"context"
	"time"
)

var basisTooLate = Say("basis.answerTooLate", "your answer, after the call had given up")

type attendanceKey struct{}

// WithAbsences returns a context for work that goes on while its caller is away, between one try and the next.
// An answer that comes during an absence runs nothing, unless the caller is back within [TicketLife].
func WithAbsences(parent context.Context) (ctx context.Context, setAway func(away bool)) {
	attended := &attendance{waits: true}
	return context.WithValue(parent, attendanceKey{}, attended), func(away bool) { attended.set(!away) }
}

// withAbsencesOf returns a context that has the same caller as another.
func withAbsencesOf(other, parent context.Context) context.Context {
	return context.WithValue(parent, attendanceKey{}, other.Value(attendanceKey{}))
}

// awaitCaller holds a pass that the user has just given until its caller is there. It ends the pass if it fails.
func (p *Pass) awaitCaller() error {
	attended, mayBeAway := p.ctx.Value(attendanceKey{}).(*attendance)
	if !mayBeAway {
		return nil
	}
	present, returned := attended.watch()
	if present {
		return nil
	}
	var err error
	select {
	case <-returned:
		return nil
	case <-p.ctx.Done():
		err = context.Cause(p.ctx)
	case <-time.After(TicketLife):
		err = pending()
	}
	p.release()
	p.gate.note(p.request.Client, p.request.entry(string(p.answer), basisTooLate, OutcomeNotRun))
	return err
}
