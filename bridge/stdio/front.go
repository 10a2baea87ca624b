// Package stdio is the front that "tabwarden stdio" gives a client: lines of MCP in and out, forwarded to the app.
package stdio

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/server"
)

// A Dialer connects to the app, starting it if need be.
type Dialer func() (*native.Conn, error)

type front struct {
	dial Dialer
	// initialize is replayed to an app that has restarted, so that the client need not notice.
	initialize []byte

	mu       sync.Mutex
	out      io.Writer
	app      *link
	pending  requests
	answered *sync.Cond
}

// A link is one connection to the app.
type link struct {
	*native.Conn
	// refusal is set, under the front's mutex, once the app has said that it runs nothing more for this token.
	refusal string
}

// Serve forwards until the input ends and every request has its answer.
func Serve(in io.Reader, out io.Writer, dial Dialer) error {
	f := &front{dial: dial, out: out, pending: requests{}}
	f.answered = sync.NewCond(&f.mu)
	if _, err := f.connect(); err != nil {
		return err
	}
	lines := bufio.NewReaderSize(in, 64<<10)
	for {
		line, err := readLine(lines)
		line = bytes.TrimPrefix(line, []byte("\uFEFF")) // PowerShell and .NET put a byte-order mark before what they pipe
		switch {
		case len(line) > server.MaxRequest:
			f.refuse(idOfCutLine(line), mcp.INVALID_REQUEST, fmt.Sprintf("too_large: a request may have %d MiB at most.", server.MaxRequest>>20))
		case len(bytes.TrimSpace(line)) > 0:
			f.forward(line)
		}
		if errors.Is(err, io.EOF) {
			f.drain()
			return nil
		} else if err != nil {
			return err
		}
	}
}

// readLine consumes a whole line, but keeps only enough of a huge one to show that it is too long.
func readLine(r *bufio.Reader) (line []byte, err error) {
	for {
		part, err := r.ReadSlice('\n')
		if len(line) <= server.MaxRequest {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// idOfCutLine finds a request's id if it comes before the cut.
func idOfCutLine(line []byte) json.RawMessage {
	decoder := json.NewDecoder(bytes.NewReader(line))
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		var value json.RawMessage
		if name, isName := token.(string); isName && decoder.Decode(&value) == nil && name == "id" {
			return value
		}
	}
	return nil
}

func (f *front) forward(line []byte) {
	var message envelope
	if err := json.Unmarshal(line, &message); err != nil {
		f.refuse(nil, mcp.PARSE_ERROR, "Each line must be one JSON-RPC message: "+err.Error())
		return
	}
	if message.Method == mcp.MethodNotificationCancelled && !f.cancel(message) {
		return
	}
	app, err := f.connect()
	if err != nil {
		if message.isRequest() {
			f.refuse(message.ID, mcp.INTERNAL_ERROR, err.Error())
		}
		return
	}
	if message.Method == mcp.MethodInitialize {
		f.initialize = line
	}
	f.mu.Lock()
	f.pending.add(message, line)
	f.mu.Unlock()
	if app.Write(line) != nil {
		f.lose(app)
	}
}

// cancel silences a request, and reports whether there is an app to tell.
func (f *front) cancel(notification envelope) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.pending.cancel(notification)
	if f.app == nil {
		f.pending.drop(func(r *request) bool { return r.cancelled })
	}
	return f.app != nil
}

func (f *front) connect() (*link, error) {
	f.mu.Lock()
	app := f.app
	f.mu.Unlock()
	if app != nil {
		return app, nil
	}
	conn, err := f.dial()
	if err != nil {
		return nil, err
	}
	if err := f.resume(conn); err != nil {
		_ = conn.Close()
		return nil, err
	}
	app = &link{Conn: conn}
	f.mu.Lock()
	f.app = app
	subscriptions := f.pending.subscriptions()
	f.mu.Unlock()
	go f.receive(app)
	for _, line := range subscriptions {
		_ = app.Write(line) // if this fails, so does the caller's own write
	}
	return app, nil
}

func (f *front) resume(app *native.Conn) error {
	var refusal string
	if err := app.ReadJSON(&refusal); err != nil {
		return err
	} else if refusal != "" {
		return errors.New(refusal)
	}
	if f.initialize == nil {
		return nil
	}
	if err := app.Write(f.initialize); err != nil {
		return err
	}
	_, err := app.Read()
	return err
}

func (f *front) receive(app *link) {
	defer f.lose(app)
	for {
		frame, err := app.Read()
		if err != nil {
			return
		}
		var message envelope
		if json.Unmarshal(frame, &message) != nil {
			f.mu.Lock()
			_ = json.Unmarshal(frame, &app.refusal) // the only other frame is a string
			f.mu.Unlock()
			return
		}
		f.mu.Lock()
		if f.pending.admit(message) {
			_, _ = f.out.Write(append(frame, '\n'))
		}
		f.answered.Broadcast()
		f.mu.Unlock()
	}
}

// lose fails the requests that a lost app had not answered. Unless it refused them, they may have run.
// None is sent again, except for a subscription, which waits for the next app.
func (f *front) lose(app *link) {
	_ = app.Close()
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.app != app && f.app != nil {
		return
	}
	why := cmp.Or(app.refusal,
		"outcome_unknown: the connection to Tabwarden ended before it answered. Read the page before you repeat the call.")
	lost := func(r *request) bool { return !r.isSubscription() || r.cancelled || app.refusal != "" }
	for _, r := range f.pending.drop(lost) {
		if !r.cancelled {
			f.writeError(r.id, mcp.INTERNAL_ERROR, why)
		}
	}
	f.app = nil
	f.answered.Broadcast()
}

// drain waits for the answers that a script which piped its requests in expects.
func (f *front) drain() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for f.pending.awaitAnswer() {
		f.answered.Wait()
	}
}

func (f *front) refuse(id json.RawMessage, code int, text string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.writeError(id, code, text)
}

func (f *front) writeError(id json.RawMessage, code int, text string) {
	_ = json.NewEncoder(f.out).Encode(map[string]any{"jsonrpc": "2.0", "id": id, "error": map[string]any{"code": code, "message": text}})
}
