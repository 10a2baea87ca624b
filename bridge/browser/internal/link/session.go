package link

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// ErrDetached is returned by calls on a session that has ended.
var ErrDetached = errors.New("the debugger is no longer attached")

// A Session is an attachment to a tab, or to a frame that runs in a process of its own.
type Session struct {
	link    *Link
	id      target.SessionID
	onEvent func(*Session, Event)
	ctx     context.Context
	cancel  context.CancelFunc

	start  sync.Once
	ready  chan struct{}
	target *chromedp.Target
	err    error
}

// Adopt takes over a session that the browser attached by itself.
func (l *Link) Adopt(id target.SessionID, onEvent func(*Session, Event)) *Session {
	s := &Session{link: l, id: id, onEvent: onEvent, ready: make(chan struct{})}
	s.ctx, s.cancel = context.WithCancel(l.ctx)
	l.tap.sessions.Store(id, s)
	return s
}

// open has chromedp set the session up. That waits for the page, which may hang, so it runs on the session's own time.
func (s *Session) open() {
	defer close(s.ready)
	// The tap knows a session's id for a target's, and answers chromedp's attach itself.
	ctx, _ := chromedp.NewContext(s.ctx, chromedp.WithTargetID(target.ID(s.id)), chromedp.WithDetachOnCancel(), chromedp.WithRuntimeDisabled())
	if s.err = chromedp.Do(ctx); s.err == nil {
		s.target = chromedp.FromContext(ctx).Target
	}
}

func (s *Session) opening() bool {
	select {
	case <-s.ready:
		return false
	default:
		return true
	}
}

// Call runs a command and waits for its result.
func Call[P, R any](ctx context.Context, s *Session, command cdp.Command[P, R], params P) (result R, err error) {
	s.start.Do(func() { go s.open() })
	select {
	case <-ctx.Done():
		return result, context.Cause(ctx)
	case <-s.ready:
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(s.ctx, func() { cancel(ErrDetached) })()
	if err = s.err; err == nil {
		result, err = cdp.Call(ctx, s.target, command, params)
	}
	switch {
	case err == nil:
		return result, nil
	case s.ctx.Err() != nil:
		return result, ErrDetached
	case ctx.Err() != nil:
		return result, context.Cause(ctx)
	}
	return result, err
}

// Send queues a command and does not wait for it. The browser gets it before any later one.
func Send[P, R any](s *Session, command cdp.Command[P, R], params P) {
	s.link.tap.send(s.ctx, s.id, command.Method, params)
}

// Detach ends a tab's session, and with it those of its frames. The tab stays open.
func (s *Session) Detach() {
	ctx, cancel := context.WithTimeout(s.link.ctx, 5*time.Second)
	defer cancel()
	_, _ = cdp.Call(ctx, s.link.browser, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: s.id})
	s.link.tap.end(s.id)
}
