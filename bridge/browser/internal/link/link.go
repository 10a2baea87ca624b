// Package link is raw access to one browser, through chromedp. Only package browser may import it, behind the gate.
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

// Decode returns the event's parameters. Events that cannot be decoded come out empty.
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
	ctx     context.Context
	tap     *tap
	browser *chromedp.Browser
}

// Open starts to talk over a transport, until ctx ends or the transport fails. Events that belong to
// no session go to onEvent. All handlers are called in the order of arrival, before any later reply
// is delivered, and must not wait for the browser.
func Open(ctx context.Context, transport chromedp.Transport, onEvent func(Event)) (*Link, error) {
	l := &Link{tap: newTap(transport, onEvent)}
	debug := func(format string, args ...any) { slog.Debug("chromedp: " + fmt.Sprintf(format, args...)) }
	var err error
	if l.browser, err = chromedp.NewBrowserTransport(ctx, l.tap, chromedp.WithBrowserLogf(debug)); err != nil {
		return nil, err
	}
	var cancel context.CancelFunc
	l.ctx, cancel = chromedp.NewAllocatorContext(ctx, allocator{l.browser})
	go func() {
		defer cancel()
		l.tap.pump(l.ctx)
	}()
	return l, nil
}

// Done is closed when the link is lost.
func (l *Link) Done() <-chan struct{} { return l.ctx.Done() }

// allocator hands chromedp a browser that is connected already, and that it therefore never starts or closes.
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
	err := l.browser.Call(ctx, "chrome."+name, map[string]any{"args": append([]any{}, args...)}, &reply)
	return reply.Value, err
}

// Notify sends the extension a message that has no reply.
func (l *Link) Notify(method string, params any) { l.tap.send(l.ctx, "", method, params) }

// Attach attaches to a tab. Nothing is asked of its page until the session's first call.
func (l *Link) Attach(ctx context.Context, id target.ID, onEvent func(*Session, Event)) (*Session, error) {
	attached, err := cdp.Call(ctx, l.browser, target.AttachToTarget, target.AttachToTargetParams{TargetID: id, Flatten: new(true)})
	if err != nil {
		return nil, err
	}
	return l.Adopt(attached.SessionID, onEvent), nil
}
