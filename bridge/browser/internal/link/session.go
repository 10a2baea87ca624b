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

// detachTimeout is how long Detach waits for the browser to confirm.
const detachTimeout = 5 * time.Second

// ErrDetached is returned by calls on a session that has ended.
var ErrDetached = errors.New("the debugger is no longer attached")

// A Session is an attachment to a tab, or to a frame that runs in a process of its own.
type Session struct {
	link    *Link
	id      target.SessionID
	onEvent func(*Session, Event)
	ctx     context.Context
	cancel  context.CancelFunc

	startSetup sync.Once
	ready      chan struct{} // closed once target or setupErr is set
	target     *chromedp.Target
	setupErr   error
}

// Adopt returns a Session for an attachment that already exists, such as one that the browser made for a frame.
func (l *Link) Adopt(id target.SessionID, onEvent func(*Session, Event)) *Session {
	s := &Session{link: l, id: id, onEvent: onEvent, ready: make(chan struct{})}
	s.ctx, s.cancel = context.WithCancel(l.ctx)
	l.dispatcher.sessions.Store(id, s)
	return s
}

// setUp has chromedp initialize the session. That waits for the page, which may hang,
// so it runs under the session's context and not under that of a call.
func (s *Session) setUp() {
	defer close(s.ready)
	// chromedp can only attach to a target. It is given the session's id as the target's,
	// and the dispatcher answers its attach command with the existing session.
	ctx, _ := chromedp.NewContext(s.ctx,
		chromedp.WithTargetID(target.ID(s.id)), chromedp.WithDetachOnCancel(), chromedp.WithRuntimeDisabled())
	s.setupErr = chromedp.Do(ctx)
	if s.setupErr == nil {
		s.target = chromedp.FromContext(ctx).Target
	}
}

func (s *Session) setupPending() bool {
	select {
	case <-s.ready:
		return false
	default:
		return true
	}
}

// Call runs a command and waits for its result.
func Call[P, R any](ctx context.Context, s *Session, command cdp.Command[P, R], params P) (result R, err error) {
	s.startSetup.Do(func() { go s.setUp() })
	select {
	case <-ctx.Done():
		return result, context.Cause(ctx)
	case <-s.ready:
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stopWatching := context.AfterFunc(s.ctx, func() { cancel(ErrDetached) })
	defer stopWatching()
	err = s.setupErr
	if err == nil {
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
	s.link.dispatcher.send(s.ctx, s.id, command.Method, params)
}

// Detach ends a tab's session, and with it those of its frames. The tab stays open.
func (s *Session) Detach() {
	ctx, cancel := context.WithTimeout(s.link.ctx, detachTimeout)
	defer cancel()
	_, _ = cdp.Call(ctx, s.link.browser, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: s.id})
	s.link.dispatcher.endSession(s.id)
}
