//go:build unix

package harness

import (
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// StartToDrop makes a call in the agent's session, on a connection of its own. Drop hangs up, and returns once the
// app has hung up too. A cancelled context would return before the app knows.
func (w *World) StartToDrop(tool, arguments string) (drop func()) {
	request := w.request("POST", "/mcp", CallBody(tool, arguments),
		"Authorization", "Bearer "+w.Token, "Mcp-Session-Id", w.Client.GetSessionId(), "Mcp-Protocol-Version", WithSessions)
	conn := check.Must(net.Dial("tcp", request.Host)).(*net.TCPConn)
	w.T.Cleanup(func() { _ = conn.Close() })
	check.NoError(w.T, request.Write(conn))
	return func() {
		check.NoError(w.T, conn.CloseWrite())
		check.NoError(w.T, conn.SetReadDeadline(time.Now().Add(check.Patience)))
		_, err := io.Copy(io.Discard, conn)
		check.NoError(w.T, err)
	}
}

// HTTPReply is an answer of the app's server.
type HTTPReply struct {
	Status int
	Header http.Header
	Body   string
}

// request is one that a client would make of the app. Headers come in pairs, and replace the usual ones.
func (a *App) request(method, path, body string, headers ...string) *http.Request {
	request := check.Must(http.NewRequest(method, a.Base()+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
		if pair[0] == "Host" {
			request.Host = pair[1]
		}
	}
	return request
}

// Send makes a plain HTTP request of the app. Headers come in pairs, and replace the usual ones.
func (a *App) Send(t testing.TB, method, path, body string, headers ...string) HTTPReply {
	t.Helper()
	response, err := http.DefaultClient.Do(a.request(method, path, body, headers...))
	check.NoError(t, err)
	defer response.Body.Close()
	return HTTPReply{response.StatusCode, response.Header, string(check.Must(io.ReadAll(response.Body)))}
}

// CallBody returns the JSON-RPC request that calls a tool.
func CallBody(tool, arguments string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + tool + `","arguments":` + arguments + `}}`
}
