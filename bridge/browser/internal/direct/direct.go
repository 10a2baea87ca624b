// Package direct reaches a browser that has no extension of ours: one with a debugging port, or one that it starts.
// Its transport stands in for the extension, so everything above it is the same on every route.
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

// A Transport speaks the extension's protocol to its user, and plain CDP to the browser.
type Transport struct {
	wire  chromedp.Transport
	inbox chan *cdproto.Message
	ctx   context.Context
	close context.CancelFunc
	// sent counts down, so that its ids never meet those of chromedp, which count up.
	sent    atomic.Int64
	waiting sync.Map // id to chan *cdproto.Message
	// dialogs has a chan bool for each session that is closing its tab.
	// It is told of a dialog, and then whether the page stays.
	dialogs sync.Map

	mu sync.Mutex
	// profile is the one browser context that is served. CDP does not tell another profile from an incognito window.
	profile   cdp.BrowserContextID
	pages     []target.ID // oldest first
	latest    target.ID   // the page that was last opened or selected
	gone      map[target.ID]chan struct{}
	opening   string // the address that a page last asked a new window for
	downloads []*download
}

// open takes over a connection to a browser, until ctx ends.
func open(ctx context.Context, wire chromedp.Transport) (*Transport, error) {
	t := &Transport{wire: wire, inbox: make(chan *cdproto.Message, 256), gone: map[target.ID]chan struct{}{}}
	t.ctx, t.close = context.WithCancel(ctx)
	context.AfterFunc(t.ctx, func() { _ = wire.Close() })
	go t.pump()
	if err := t.watch(); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *Transport) pump() {
	defer t.close()
	for {
		message := new(cdproto.Message)
		if t.wire.Read(t.ctx, message) != nil {
			return
		}
		if message.ID < 0 {
			if reply, awaited := t.waiting.LoadAndDelete(message.ID); awaited {
				reply.(chan *cdproto.Message) <- message
			}
		} else if message.ID > 0 || t.observe(message) {
			t.deliver(message)
		}
	}
}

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
	name, isChrome := strings.CutPrefix(string(message.Method), "chrome.")
	switch {
	case message.SessionID != "" || message.Method == target.CommandDetachFromTarget:
	case isChrome:
		go t.answer(message.ID, name, decode[struct {
			Args arguments `json:"args"`
		}](message.Params).Args)
		return nil
	case message.Method == target.CommandAttachToTarget:
		params := decode[target.AttachToTargetParams](message.Params)
		number, _ := strconv.ParseInt(string(params.TargetID), 10, 64)
		var err error
		if params.TargetID, err = t.page(number); err != nil {
			go t.reply(message.ID, nil, err)
			return nil //nolint:nilerr // it is the reply; an error here would end the link
		}
		message = &cdproto.Message{ID: message.ID, Method: message.Method, Params: encode(params)}
	default:
		return nil // news for the extension's popup
	}
	if message.ID == 0 { // the browser takes no command without one
		message.ID = t.sent.Add(-1)
	}
	return t.wire.Write(ctx, message)
}

// Close hangs up. The browser then detaches from every tab.
func (t *Transport) Close() error {
	t.close()
	return nil
}

func (t *Transport) reply(id int64, value any, err error) {
	message := &cdproto.Message{ID: id, Result: encode(map[string]any{"value": value})}
	if err != nil {
		message.Error = &cdproto.Error{Message: strings.Replace(err.Error(), "No target with", "No tab with", 1)}
	}
	t.deliver(message)
}

// call runs a command of the transport's own. The session is empty for one to the browser itself.
func call[P, R any](t *Transport, session target.SessionID, command cdp.Command[P, R], params P) (result R, err error) {
	id, reply := t.sent.Add(-1), make(chan *cdproto.Message, 1)
	t.waiting.Store(id, reply)
	if err := t.wire.Write(t.ctx, &cdproto.Message{ID: id, SessionID: session, Method: cdproto.MethodType(command.Method), Params: encode(params)}); err != nil {
		return result, err
	}
	select {
	case message := <-reply:
		if message.Error != nil {
			return result, message.Error
		}
		return decode[R](message.Result), nil
	case <-t.ctx.Done():
		return result, fmt.Errorf("the browser went away: %w", context.Cause(t.ctx))
	}
}

func encode(value any) jsonv2.Value {
	encoded, _ := jsonv2.Marshal(value, chromedp.DefaultMarshalOptions)
	return encoded
}

// decode leaves empty what does not fit.
func decode[T any](encoded jsonv2.Value) (value T) {
	_ = jsonv2.Unmarshal(encoded, &value, chromedp.DefaultUnmarshalOptions)
	return value
}
