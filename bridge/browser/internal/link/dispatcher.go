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

// skippedSetup lists the commands of chromedp's session setup that are never sent.
// They would make each tab report every node, style and request.
var skippedSetup = []cdproto.MethodType{
	"Log.enable", "Network.enable", "DOM.enable", "DOM.getDocument", "CSS.enable",
	"Target.setDiscoverTargets", "Page.setLifecycleEventsEnabled",
}

// A dispatcher is the transport that chromedp sees, wrapped around the real one. It gives events to their sessions
// in the order of arrival, which chromedp's own subscriptions keep only among events of one kind.
// It also answers the setup commands that must not reach the browser.
type dispatcher struct {
	chromedp.Transport
	onEvent    func(Event)
	sessions   sync.Map              // target.SessionID to *Session
	toChromedp chan *cdproto.Message // what Read returns
	lost       chan struct{}         // closed when the real transport fails
}

func newDispatcher(transport chromedp.Transport, onEvent func(Event)) *dispatcher {
	return &dispatcher{
		Transport:  transport,
		onEvent:    onEvent,
		toChromedp: make(chan *cdproto.Message, 64),
		lost:       make(chan struct{}),
	}
}

// session returns nil if the session is unknown or has ended.
func (d *dispatcher) session(id target.SessionID) *Session {
	found, _ := d.sessions.Load(id)
	s, _ := found.(*Session)
	return s
}

// readLoop dispatches the browser's messages until the transport fails, and then ends every session.
func (d *dispatcher) readLoop(ctx context.Context) {
	defer func() {
		close(d.lost)
		for id := range d.sessions.Range {
			d.endSession(id.(target.SessionID))
		}
	}()
	for {
		message := new(cdproto.Message)
		if err := d.Transport.Read(ctx, message); err != nil {
			return
		}
		d.dispatch(ctx, message)
	}
}

func (d *dispatcher) dispatch(ctx context.Context, message *cdproto.Message) {
	event := Event{Method: string(message.Method), Params: message.Params}
	s := d.session(message.SessionID)
	switch {
	case message.ID != 0: // a reply
		d.passToChromedp(ctx, message)
	case event.Method == Detached:
		d.endSession(Decode[target.EventDetachedFromTarget](event).SessionID)
		message.SessionID = "" // chromedp forgets a session only if this event comes from the browser, not from a tab
		d.passToChromedp(ctx, message)
	case s != nil:
		s.onEvent(s, event)
	case message.SessionID == "":
		d.onEvent(event)
	}
}

// endSession gives a session its last event and cancels its calls. It does nothing the second time.
func (d *dispatcher) endSession(id target.SessionID) {
	found, ok := d.sessions.LoadAndDelete(id)
	if !ok {
		return
	}
	s := found.(*Session)
	s.onEvent(s, Event{Method: Detached})
	s.cancel()
}

func (d *dispatcher) passToChromedp(ctx context.Context, message *cdproto.Message) {
	select {
	case d.toChromedp <- message:
	case <-ctx.Done():
	}
}

// Read implements [chromedp.Transport].
func (d *dispatcher) Read(ctx context.Context, message *cdproto.Message) error {
	select {
	case next := <-d.toChromedp:
		*message = *next
		return nil
	case <-d.lost:
		return io.EOF
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Write implements [chromedp.Transport].
func (d *dispatcher) Write(ctx context.Context, message *cdproto.Message) error {
	if reply := d.localReply(message); reply != nil {
		go d.passToChromedp(ctx, reply) // chromedp reads and writes in one loop, so waiting here could deadlock
		return nil
	}
	err := d.Transport.Write(ctx, message)
	if err != nil {
		_ = d.Close() // chromedp only logs a failed write, so the call would wait forever
	}
	return err
}

// localReply answers a command of chromedp's session setup. It returns nil for a command that the browser must get.
func (d *dispatcher) localReply(command *cdproto.Message) *cdproto.Message {
	reply := &cdproto.Message{ID: command.ID, SessionID: command.SessionID}
	s := d.session(command.SessionID)
	if s != nil && s.setupPending() && slices.Contains(skippedSetup, command.Method) {
		reply.Result = jsonv2.Value(`{}`)
		if command.Method == "DOM.getDocument" {
			reply.Error = &cdproto.Error{Message: "not needed"}
		}
		return reply
	}
	if command.Method != "Target.attachToTarget" {
		return nil
	}
	// Session.setUp names an existing session as the target.
	params := Decode[target.AttachToTargetParams](Event{Params: command.Params})
	id := target.SessionID(params.TargetID)
	if d.session(id) == nil {
		return nil
	}
	reply.Result, _ = jsonv2.Marshal(target.AttachToTargetResult{SessionID: id})
	return reply
}

// send writes a command without an id, so that no reply comes back.
func (d *dispatcher) send(ctx context.Context, session target.SessionID, method string, params any) {
	encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	if err == nil {
		command := &cdproto.Message{SessionID: session, Method: cdproto.MethodType(method), Params: encoded}
		err = d.Transport.Write(ctx, command)
	}
	if err != nil {
		slog.Debug("cannot send a command", "method", method, "error", err)
	}
}
