package driver

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// How long a page may take to answer.
const (
	// QuickTimeout is for a trivial command. A page that needs longer counts as hung.
	QuickTimeout = 3500 * time.Millisecond
	// WorkTimeout is for real work, in a page that has just shown that it answers.
	WorkTimeout = 45 * time.Second
	// FrameTimeout keeps one hung frame, such as an advertisement, from holding up the page around it.
	FrameTimeout = 1500 * time.Millisecond
)

// A Session is where a CDP command goes: a tab, or one of its frames that runs in a process of its own.
type Session struct {
	tab  *Tab
	link *link.Session
}

// Call runs a command that the page itself must answer. It ends early if the page becomes unable to,
// for example because it opens a dialog.
func Call[P, R any](pass Pass, s Session, timeout time.Duration, command cdp.Command[P, R], params P) (R, error) {
	return call(pass, s, timeout, command, params)
}

func call[P, R any](
	ctx context.Context, s Session, timeout time.Duration, command cdp.Command[P, R], params P,
) (R, error) {
	responsive := s.tab.health.responsive()
	if heeded(ctx, context.Cause(responsive)) == nil && responsive.Err() != nil {
		responsive = context.WithoutCancel(responsive)
	}
	if err := cmp.Or(context.Cause(ctx), context.Cause(responsive)); err != nil {
		var none R
		return none, err
	}
	waiting, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stopWatching := context.AfterFunc(responsive, func() { cancel(context.Cause(responsive)) })
	defer stopWatching()
	timer := time.AfterFunc(timeout, func() { cancel(ErrUnresponsive) })
	defer timer.Stop()

	s.tab.input.noteCommand(command.Method, timeout)
	result, err := link.Call(waiting, s.link, command, params)
	s.tab.input.noteCommand(command.Method, 0)
	err = s.tab.nameWarningPage(ctx, explain(err))
	if errors.Is(err, ErrUnresponsive) && timeout == QuickTimeout && s.tab.Browser.isPrinting(ctx) {
		return result, ErrPrinting
	}
	if errors.Is(err, ErrTabLost) && errors.Is(s.tab.Status().Dead, ErrDisplaced) {
		return result, ErrDisplaced
	}
	onlyFrameLost := s != s.tab.Session() && responsive.Err() == nil
	if errors.Is(err, ErrTabLost) && onlyFrameLost {
		return result, ErrReplaced
	}
	return result, err
}

// CallBrowser runs a command that the browser answers for the tab, even while its page cannot.
// It has no timeout of its own.
func CallBrowser[P, R any](pass Pass, s Session, command cdp.Command[P, R], params P) (R, error) {
	if err := cmp.Or(context.Cause(pass), s.tab.Browser.refuseHandedOver(pass, s.tab.ID)); err != nil {
		var none R
		return none, err
	}
	result, err := link.Call(pass, s.link, command, params)
	return result, s.tab.nameWarningPage(pass, explain(err))
}

// Post sends a command and does not wait for its answer. The browser gets it before any later one.
// Nothing is sent once the pass has ended.
func Post[P, R any](pass Pass, s Session, command cdp.Command[P, R], params P) {
	if pass.Err() == nil {
		s.tab.input.noteCommand(command.Method, QuickTimeout) // until the next input is confirmed
		link.Send(s.link, command, params)
	}
}

// MaxBodySize is the largest body of a request or response that is kept.
const MaxBodySize = 1 << 20

// ReportRequests has the session send Network events from now on.
func (s Session) ReportRequests(pass Pass) {
	if pass.Err() != nil || !s.tab.frames.startReportingRequests(s.link) {
		return
	}
	link.Send(s.link, network.Enable, network.EnableParams{
		MaxTotalBufferSize:    new(int64(32 << 20)),
		MaxResourceBufferSize: new(int64(2 * MaxBodySize)),
		MaxPostDataSize:       new(int64(MaxBodySize)),
	})
}
