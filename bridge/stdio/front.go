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
	pending  map[string]mcp.MCPMethod // by request id
	answered *sync.Cond
}

// A link is one connection to the app.
type link struct {
	*native.Conn
	// refusal is set, under the front's mutex, once the app has said that it runs nothing more for this token.
	refusal string
}

type envelope struct {
	ID     json.RawMessage `json:"id"`
	Method mcp.MCPMethod   `json:"method"`
}

// key is the same for all spellings of one id.
func (e envelope) key() string {
	var id any
	_ = json.Unmarshal(e.ID, &id)
	key, _ := json.Marshal(id)
	return string(key)
}

// Serve forwards until the input ends and every request has its answer.
func Serve(in io.Reader, out io.Writer, dial Dialer) error {
	f := &front{dial: dial, out: out, pending: map[string]mcp.MCPMethod{}}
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
	request := message.Method != "" && message.key() != "null"
	app, err := f.connect()
	if err != nil {
		if request {
			f.refuse(message.ID, mcp.INTERNAL_ERROR, err.Error())
		}
		return
	}
	if message.Method == mcp.MethodInitialize {
		f.initialize = line
	}
	f.mu.Lock()
	if request {
		f.pending[message.key()] = message.Method
	}
	f.mu.Unlock()
	if app.Write(line) != nil {
		f.lose(app)
	}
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
	f.mu.Unlock()
	go f.receive(app)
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
		if message.Method == "" {
			delete(f.pending, message.key())
		}
		_, _ = f.out.Write(append(frame, '\n'))
		f.answered.Broadcast()
		f.mu.Unlock()
	}
}

// lose fails the requests that a lost app had not answered. Unless it refused them, they may have run.
// None is sent again.
func (f *front) lose(app *link) {
	_ = app.Close()
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.app != app && f.app != nil {
		return
	}
	why := cmp.Or(app.refusal,
		"outcome_unknown: the connection to Tabwarden ended before it answered. Read the page before you repeat the call.")
	for id := range f.pending {
		f.writeError(json.RawMessage(id), mcp.INTERNAL_ERROR, why)
	}
	clear(f.pending)
	f.app = nil
	f.answered.Broadcast()
}

// drain waits for the answers that a script which piped its requests in expects. A subscription never has one.
func (f *front) drain() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for {
		waiting := false
		for _, method := range f.pending {
			waiting = waiting || method != mcp.MethodSubscriptionsListen
		}
		if !waiting {
			return
		}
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
