// Package link sends raw CDP commands to one browser, through chromedp, and delivers its events in order.
// It knows nothing of consent: package driver checks the pass before it sends a command here.
package link

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// An Event is something that the browser reports.
type Event struct {
	Method string
	Params jsonv2.Value
}

// Decode returns the event's parameters. It logs a decoding error, and leaves empty what it could not read.
func Decode[T any](e Event) (params T) {
	if err := jsonv2.Unmarshal(e.Params, &params, chromedp.DefaultUnmarshalOptions); err != nil {
		slog.Debug("cannot decode an event", "method", e.Method, "error", err)
	}
	return params
}

// Detached is the last event of every session.
const Detached = "Target.detachedFromTarget"

// A Link is a connection to a browser.
type Link struct {
	ctx        context.Context
	dispatcher *dispatcher
	browser    *chromedp.Browser
}

// Open starts to use a transport, until ctx ends or the transport fails. Events that belong to no session go to onEvent.
// Every event handler, a session's too, is called in the order of arrival and before any later reply is delivered.
// A handler must therefore not wait for the browser.
func Open(ctx context.Context, transport chromedp.Transport, onEvent func(Event)) (*Link, error) {
	events := newDispatcher(transport, onEvent)
	debug := func(format string, args ...any) { slog.Debug("chromedp: " + fmt.Sprintf(format, args...)) }
	browser, err := chromedp.NewBrowserTransport(ctx, events, chromedp.WithBrowserLogf(debug))
	if err != nil {
		return nil, err
	}
	l := &Link{dispatcher: events, browser: browser}
	var cancel context.CancelFunc
	l.ctx, cancel = chromedp.NewAllocatorContext(ctx, allocator{l.browser})
	go func() {
		defer cancel()
		l.dispatcher.readLoop(l.ctx)
	}()
	return l, nil
}

// Done is closed when the link is lost.
func (l *Link) Done() <-chan struct{} { return l.ctx.Done() }

// allocator gives chromedp a browser that is already connected, so that chromedp neither starts nor closes one.
type allocator struct{ browser *chromedp.Browser }

func (a allocator) Allocate(context.Context, ...chromedp.BrowserOption) (*chromedp.Browser, error) {
	return a.browser, nil
}

func (allocator) Wait() {}

// Chrome makes one of the chrome.* calls that the extension relays, such as "tabs.get".
func Chrome[R any](ctx context.Context, l *Link, name string, args ...any) (R, error) {
	var reply struct {
		Value R `json:"value"`
	}
	if args == nil {
		args = []any{} // the extension expects an array, and not null
	}
	err := l.browser.Call(ctx, "chrome."+name, map[string]any{"args": args}, &reply)
	return reply.Value, err
}

// Notify sends the extension a message that has no reply.
func (l *Link) Notify(method string, params any) { l.dispatcher.send(l.ctx, "", method, params) }

// Attach attaches to a tab. No command is sent to its page until the session's first call.
func (l *Link) Attach(ctx context.Context, id target.ID, onEvent func(*Session, Event)) (*Session, error) {
	params := target.AttachToTargetParams{TargetID: id, Flatten: new(true)}
	attached, err := cdp.Call(ctx, l.browser, target.AttachToTarget, params)
	if err != nil {
		return nil, err
	}
	return l.Adopt(attached.SessionID, onEvent), nil
}
