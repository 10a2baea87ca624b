package link

import (
	"context"
	"io"
	"log/slog"
	"slices"
	"sync"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// unneeded is the part of chromedp's set-up that would have each tab report every node, style and request.
var unneeded = []cdproto.MethodType{
	"Log.enable", "Network.enable", "DOM.enable", "DOM.getDocument", "CSS.enable",
	"Target.setDiscoverTargets", "Page.setLifecycleEventsEnabled",
}

// A tap sits between chromedp and the transport. It hands events to their sessions in the order of
// arrival, which chromedp's subscriptions do not keep across kinds, and it trims chromedp's set-up.
type tap struct {
	chromedp.Transport
	onEvent  func(Event)
	sessions sync.Map // target.SessionID to *Session
	replies  chan *cdproto.Message
	lost     chan struct{}
}

func newTap(transport chromedp.Transport, onEvent func(Event)) *tap {
	return &tap{Transport: transport, onEvent: onEvent, replies: make(chan *cdproto.Message, 64), lost: make(chan struct{})}
}

func (t *tap) session(id target.SessionID) *Session {
	found, _ := t.sessions.Load(id)
	s, _ := found.(*Session)
	return s
}

func (t *tap) pump(ctx context.Context) {
	defer func() {
		close(t.lost)
		t.sessions.Range(func(id, _ any) bool {
			t.end(id.(target.SessionID))
			return true
		})
	}()
	for {
		message := new(cdproto.Message)
		if err := t.Transport.Read(ctx, message); err != nil {
			return
		}
		event := Event{string(message.Method), message.Params}
		switch s := t.session(message.SessionID); {
		case message.ID != 0:
			t.reply(ctx, message)
		case event.Method == Detached:
			t.end(Decode[target.EventDetachedFromTarget](event).SessionID)
			message.SessionID = "" // chromedp forgets a session only when the browser itself says so
			t.reply(ctx, message)
		case s != nil:
			s.onEvent(s, event)
		case message.SessionID == "":
			t.onEvent(event)
		}
	}
}

func (t *tap) end(id target.SessionID) {
	if found, live := t.sessions.LoadAndDelete(id); live {
		s := found.(*Session)
		s.onEvent(s, Event{Method: Detached})
		s.cancel()
	}
}

func (t *tap) reply(ctx context.Context, message *cdproto.Message) {
	select {
	case t.replies <- message:
	case <-ctx.Done():
	}
}

func (t *tap) Read(ctx context.Context, message *cdproto.Message) error {
	select {
	case next := <-t.replies:
		*message = *next
		return nil
	case <-t.lost:
		return io.EOF
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (t *tap) Write(ctx context.Context, message *cdproto.Message) error {
	reply := &cdproto.Message{ID: message.ID, SessionID: message.SessionID}
	if s := t.session(message.SessionID); s != nil && s.opening() && slices.Contains(unneeded, message.Method) {
		if reply.Result = jsonv2.Value(`{}`); message.Method == "DOM.getDocument" {
			reply.Error = &cdproto.Error{Message: "not needed"}
		}
	} else if message.Method == "Target.attachToTarget" {
		id := target.SessionID(Decode[target.AttachToTargetParams](Event{Params: message.Params}).TargetID)
		if t.session(id) != nil {
			reply.Result, _ = jsonv2.Marshal(target.AttachToTargetResult{SessionID: id})
		}
	}
	if reply.Result != nil {
		go t.reply(ctx, reply) // chromedp reads and writes on one loop
		return nil
	}
	err := t.Transport.Write(ctx, message)
	if err != nil {
		_ = t.Close() // chromedp would only log it, and the call would hang
	}
	return err
}

// send writes a command that has no id, and so gets no reply.
func (t *tap) send(ctx context.Context, session target.SessionID, method string, params any) {
	encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	if err == nil {
		err = t.Transport.Write(ctx, &cdproto.Message{SessionID: session, Method: cdproto.MethodType(method), Params: encoded})
	}
	if err != nil {
		slog.Debug("cannot send a command", "method", method, "error", err)
	}
}
