// Package direct reaches a browser without the extension: through a debugging port, or by launching a clean browser.
// Its transport emulates the extension, so the layers above work in the same way on every route.
package direct

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
)

// A Transport speaks the extension's protocol to its caller, and plain CDP to the browser.
type Transport struct {
	conn   chromedp.Transport
	inbox  chan *cdproto.Message // what Read returns
	ctx    context.Context
	cancel context.CancelFunc
	// lastID is the id of the transport's latest own command. These ids are negative, and chromedp's are positive.
	lastID  atomic.Int64
	pending sync.Map // command id to the chan *cdproto.Message that awaits its reply
	// closing maps each session that is closing its tab to a chan bool. The channel gets a value whenever
	// a dialog opens or closes, and the value is true if the dialog was dismissed, so that the page stays.
	closing sync.Map

	mu sync.Mutex
	// profile is the only browser context that is served, because CDP cannot tell another profile from an incognito window.
	profile       cdp.BrowserContextID
	pages         []target.ID                 // oldest first
	lastUsed      target.ID                   // the page that was last opened or selected
	destroyed     map[target.ID]chan struct{} // for each open page, a channel that closes with it
	windowOpenURL string                      // the address of the latest window.open, until its tab appears
	downloads     []*download                 // newest first
}

// newTransport takes over a connection to a browser, and closes it when ctx ends.
func newTransport(ctx context.Context, conn chromedp.Transport) (*Transport, error) {
	t := &Transport{conn: conn, inbox: make(chan *cdproto.Message, 256), destroyed: map[target.ID]chan struct{}{}}
	t.ctx, t.cancel = context.WithCancel(ctx)
	context.AfterFunc(t.ctx, func() { _ = conn.Close() })
	go t.readLoop()
	if err := t.subscribe(); err != nil {
		t.cancel()
		return nil, err
	}
	return t, nil
}

func (t *Transport) readLoop() {
	defer t.cancel()
	for {
		message := new(cdproto.Message)
		if err := t.conn.Read(t.ctx, message); err != nil {
			return
		}
		switch {
		case message.ID > 0: // a reply to the caller
			t.deliver(message)
		case message.ID < 0: // a reply to the transport itself
			if reply, ok := t.pending.LoadAndDelete(message.ID); ok {
				reply.(chan *cdproto.Message) <- message
			}
		default:
			t.handleEvent(message)
		}
	}
}

// deliver queues a message for Read.
func (t *Transport) deliver(message *cdproto.Message) {
	select {
	case t.inbox <- message:
	case <-t.ctx.Done():
	}
}

// Read implements [chromedp.Transport].
func (t *Transport) Read(_ context.Context, message *cdproto.Message) error {
	select {
	case next := <-t.inbox:
		*message = *next
		return nil
	case <-t.ctx.Done():
		return io.EOF
	}
}

// Write implements [chromedp.Transport].
func (t *Transport) Write(ctx context.Context, message *cdproto.Message) error {
	name, isChromeCall := strings.CutPrefix(string(message.Method), "chrome.")
	switch {
	case message.SessionID != "" || message.Method == target.CommandDetachFromTarget:
		return t.forward(ctx, message)
	case isChromeCall:
		go t.answerChromeCall(message.ID, name, decode[chromeCall](message.Params))
		return nil
	case message.Method == target.CommandAttachToTarget:
		return t.forwardAttach(ctx, message)
	default:
		return nil // a notification for the extension's popup, which this route does not have
	}
}

func (t *Transport) forward(ctx context.Context, message *cdproto.Message) error {
	if message.ID == 0 { // the browser rejects a command that has no id
		message.ID = t.lastID.Add(-1)
	}
	return t.conn.Write(ctx, message)
}

// forwardAttach replaces the tab id, by which the extension's protocol names a target, with the real target id.
func (t *Transport) forwardAttach(ctx context.Context, message *cdproto.Message) error {
	params := decode[target.AttachToTargetParams](message.Params)
	tabID, _ := strconv.ParseInt(string(params.TargetID), 10, 64)
	id, err := t.targetOf(tabID)
	if err != nil {
		go t.reply(message.ID, nil, err)
		return nil //nolint:nilerr // the reply carries the error; returning it would end the link
	}
	params.TargetID = id
	return t.forward(ctx, &cdproto.Message{ID: message.ID, Method: message.Method, Params: encode(params)})
}

// Close ends the connection. The browser then detaches from every tab.
func (t *Transport) Close() error {
	t.cancel()
	return nil
}

// reply answers a command of the caller's as the extension would, and words a missing tab as chrome.tabs does.
func (t *Transport) reply(id int64, value any, err error) {
	message := &cdproto.Message{ID: id, Result: encode(map[string]any{"value": value})}
	if err != nil {
		message.Error = &cdproto.Error{Message: strings.Replace(err.Error(), "No target with", "No tab with", 1)}
	}
	t.deliver(message)
}

// callBrowser runs one of the transport's own commands on the browser itself.
func callBrowser[P, R any](t *Transport, command cdp.Command[P, R], params P) (R, error) {
	return callSession(t, "", command, params)
}

// callSession runs one of the transport's own commands in a session, and waits for the result.
func callSession[P, R any](t *Transport, session target.SessionID, command cdp.Command[P, R], params P) (R, error) {
	var none R
	id := t.lastID.Add(-1)
	reply := make(chan *cdproto.Message, 1)
	t.pending.Store(id, reply)
	request := &cdproto.Message{ID: id, SessionID: session, Method: cdproto.MethodType(command.Method), Params: encode(params)}
	if err := t.conn.Write(t.ctx, request); err != nil {
		return none, err
	}
	select {
	case message := <-reply:
		if message.Error != nil {
			return none, message.Error
		}
		return decode[R](message.Result), nil
	case <-t.ctx.Done():
		return none, fmt.Errorf("the browser went away: %w", context.Cause(t.ctx))
	}
}

func encode(value any) jsonv2.Value {
	encoded, _ := jsonv2.Marshal(value, chromedp.DefaultMarshalOptions)
	return encoded
}

// decode ignores errors: what it cannot read as a T keeps its zero value.
func decode[T any](encoded jsonv2.Value) (value T) {
	_ = jsonv2.Unmarshal(encoded, &value, chromedp.DefaultUnmarshalOptions)
	return value
}
