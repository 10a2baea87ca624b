package driver

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// Detached is the last event of every session.
const Detached = link.Detached

// An Event is something that a tab reports.
type Event struct {
	Method string
	// From is the session that sent it.
	From   Session
	params link.Event
}

// Decode returns an event's parameters. Those that cannot be decoded come out empty.
func Decode[T any](event Event) T { return link.Decode[T](event.params) }

// A Listener is called with each event of a tab, in order. It must not wait for the browser or for the gate.
// It may be called one more time after it has been stopped.
type Listener func(Event)

// Events hands a tab's events to the features that listen.
type Events struct {
	// dispatching is held while one event is applied and handed out, so that Await never sees half of that.
	dispatching sync.Mutex
	changed     Signal

	mu        sync.Mutex
	listeners []*Listener // replaced, never changed in place
}

// Listen calls the listener with every event until stop is called, or else until the attachment ends.
func (e *Events) Listen(_ Pass, listener Listener) (stop func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.listeners = append(slices.Clip(e.listeners), &listener)
	return func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.listeners = slices.DeleteFunc(slices.Clone(e.listeners), func(l *Listener) bool { return l == &listener })
	}
}

func (e *Events) dispatch(event Event, first Listener) {
	e.dispatching.Lock()
	defer e.dispatching.Unlock()
	first(event)
	e.mu.Lock()
	listeners := e.listeners
	e.mu.Unlock()
	for _, listener := range listeners {
		(*listener)(event)
	}
	e.changed.Raise()
}

// Await waits until the time that deadline returns. It calls deadline anew after each event,
// so a zero time ends the wait at once. Deadline must keep to the rules for a [Listener].
func (e *Events) Await(pass Pass, deadline func() time.Time) error {
	for {
		e.dispatching.Lock()
		changed := e.changed.Next()
		wait := time.Until(deadline())
		e.dispatching.Unlock()
		if wait <= 0 {
			return nil
		}
		select {
		case <-changed:
		case <-time.After(wait):
		case <-pass.Done():
			return context.Cause(pass)
		}
	}
}

// AwaitCondition waits until a condition holds or the time is up, and reports whether it holds.
func (e *Events) AwaitCondition(pass Pass, timeout time.Duration, condition func() bool) (holds bool, err error) {
	deadline := time.Now().Add(timeout)
	err = e.Await(pass, func() time.Time {
		holds = condition()
		if holds {
			return time.Time{}
		}
		return deadline
	})
	return holds, err
}

// Recheck wakes those who wait in Await, after a change that was not an event.
func (e *Events) Recheck() { e.changed.Raise() }

// A RequestEvent is what the features need of Network.requestWillBeSent.
type RequestEvent struct {
	RequestID   network.RequestID `json:"requestId"`
	DocumentURL string            `json:"documentURL"`
	FrameID     cdp.FrameID       `json:"frameId"`
	Type        string            `json:"type"`
	Request     struct {
		URL      string            `json:"url"`
		Method   string            `json:"method"`
		Headers  map[string]string `json:"headers"`
		PostData string            `json:"postData"`
	} `json:"request"`
	RedirectResponse *ResponseInfo `json:"redirectResponse"`
}

// ByScript reports whether a script made the request, with fetch or XMLHttpRequest.
func (r RequestEvent) ByScript() bool { return r.Type == "XHR" || r.Type == "Fetch" }

// A ResponseEvent is what the features need of the Network events that follow a request.
type ResponseEvent struct {
	RequestID network.RequestID `json:"requestId"`
	Response  ResponseInfo      `json:"response"`
	ErrorText string            `json:"errorText"`
}

// ResponseInfo is the head of a response.
type ResponseInfo struct {
	URL      string            `json:"url"`
	Status   int64             `json:"status"`
	MimeType string            `json:"mimeType"`
	Headers  map[string]string `json:"headers"`
}
