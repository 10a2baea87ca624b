package stdio

import (
	"context"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/server"
	"github.com/tabwarden/tabwarden/consent"
)

const modern = `"io.modelcontextprotocol/protocolVersion":"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}`

// A bench is a client, the front and the app's server, on a fake clock. A call waits until the log can be written.
type bench struct {
	server.Doorman
	consent.Record
	t         *testing.T
	server    *server.Server
	logIsFree chan struct{}
	in        *io.PipeWriter
	// quitApp ends the present connection as an app that quits does.
	quitApp func()

	mu  sync.Mutex
	out strings.Builder
}

func (*bench) SessionEnded(string) {}

func (b *bench) AddEntry(consent.Entry) (int64, error) {
	<-b.logIsFree
	return 1, nil
}

func (b *bench) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.out.Write(data)
}

func withBench(t *testing.T, test func(*bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{t: t, logIsFree: make(chan struct{})}
		gate := consent.NewGate(consent.Config{Record: b})
		hub := browser.NewHub(browser.Config{Gate: gate})
		b.server = server.New(server.Config{Hub: hub, Gate: gate, Doorman: b, Changed: func() {}})
		defer b.server.Close()
		in, toFront := io.Pipe()
		b.in = toFront
		ended := make(chan error)
		go func() { ended <- Serve(in, b, b.dial) }()
		test(b)
		_ = toFront.Close()
		began := time.Now()
		if err := <-ended; err != nil || time.Since(began) > 0 {
			t.Errorf("the front ended %v after its input, with %v", time.Since(began), err)
		}
		b.quitApp()
	})
}

func (b *bench) dial() (*native.Conn, error) {
	near, far := net.Pipe()
	ctx, cancel := context.WithCancel(b.t.Context())
	b.quitApp = func() {
		cancel()
		synctest.Wait()
		_ = far.Close()
		synctest.Wait()
	}
	go b.server.ServeCompactStdio(ctx, native.NewConn(far), "")
	return native.NewConn(near), nil
}

func (b *bench) send(format string, args ...any) {
	_, _ = fmt.Fprintf(b.in, `{"jsonrpc":"2.0",`+format+"}\n", args...)
}

func (b *bench) listen(id string, toolsChanged bool) {
	b.send(`"id":%s,"method":"subscriptions/listen","params":{"_meta":{%s},"notifications":{"toolsListChanged":%t}}`, id, modern, toolsChanged)
}

func (b *bench) call(id int) {
	b.send(`"id":%d,"method":"tools/call","params":{"_meta":{%s,"progressToken":"p%[1]d"},"name":"get_windows_and_tabs"}`, id, modern)
}

func (b *bench) cancel(id string) {
	b.send(`"method":"notifications/cancelled","params":{"requestId":%s}`, id)
}

// hears checks what the client has been sent since the last check: one line for each text, which it must contain.
func (b *bench) hears(want ...string) {
	b.t.Helper()
	synctest.Wait()
	b.mu.Lock()
	defer b.mu.Unlock()
	heard := b.out.String()
	b.out.Reset()
	ok := strings.Count(heard, "\n") == len(want)
	for _, text := range want {
		ok = ok && strings.Contains(heard, text)
	}
	if !ok {
		b.t.Errorf("the client heard:\n%swant %q", heard, want)
	}
}

func changedFor(id string) string {
	return `list_changed","params":{"_meta":{"io.modelcontextprotocol/subscriptionId":` + id + `}`
}

func TestNothingMoreIsSaidOfACancelledCall(t *testing.T) {
	withBench(t, func(b *bench) {
		b.call(1)
		b.call(2)
		time.Sleep(6 * time.Second)
		b.hears(`"progressToken":"p1"`, `"progressToken":"p2"`)
		b.cancel("1.0")
		b.call(3)
		b.cancel("3") // at once, before the call has begun
		time.Sleep(5 * time.Second)
		b.hears(`"progressToken":"p2"`)
		close(b.logIsFree)
		b.hears(`"id":2,"result"`)
	})
}

func TestAChangeGoesToEachSubscriptionWithItsID(t *testing.T) {
	withBench(t, func(b *bench) {
		b.listen("1", false)
		b.hears("subscriptions/acknowledged", `"id":1,"result"`)
		b.server.ToolsChanged()
		b.hears()

		b.listen("2", true)
		b.listen(`"third"`, true)
		b.hears(`subscriptionId":2`, `subscriptionId":"third"`)
		b.server.ToolsChanged()
		b.hears(changedFor("2"), changedFor(`"third"`))

		b.cancel("2")
		b.hears()
		b.server.ToolsChanged()
		b.hears(changedFor(`"third"`))
	})
}

func TestASubscriptionOutlivesTheApp(t *testing.T) {
	withBench(t, func(b *bench) {
		b.listen("1", true)
		b.hears("subscriptions/acknowledged")
		b.quitApp()
		b.hears()
		b.send(`"id":2,"method":"server/discover","params":{"_meta":{%s}}`, modern)
		b.hears(`"id":2,"result"`)
		b.server.ToolsChanged()
		b.hears(changedFor("1"))
	})
}

func TestAnOlderClientHearsOfChangesWithoutSubscribing(t *testing.T) {
	withBench(t, func(b *bench) {
		b.send(`"id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"old"}}`)
		b.hears(`"id":1,"result"`)
		b.server.ToolsChanged()
		b.hears(`list_changed"}`)
	})
}
