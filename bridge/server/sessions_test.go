package server

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"strings"
	"testing"

	mcpserver "github.com/mark3labs/mcp-go/server"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/consent"
)

type quietDoorman struct{ Doorman }

func (quietDoorman) SessionEnded(string) {}

func newTestServer(t *testing.T) *Server {
	hub := browser.NewHub(browser.Config{Gate: consent.NewGate(consent.Config{Record: noRecord{}})})
	s := New(Config{Hub: hub, Doorman: quietDoorman{}, Changed: func() {}})
	t.Cleanup(s.Close)
	return s
}

func post(s *Server, session, method, params string) *httptest.ResponseRecorder {
	body := fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params)
	request := httptest.NewRequest(http.MethodPost, "/mcp", strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(mcpserver.HeaderKeySessionID, session)
	response := httptest.NewRecorder()
	s.streamable.ServeHTTP(response, request)
	return response
}

func initialize(s *Server, name string) (session string) {
	params := fmt.Sprintf(`{"protocolVersion":"2025-06-18","clientInfo":{"name":%[1]q,"version":%[1]q},`+
		`"capabilities":{"experimental":{"x":%[1]q}}}`, name)
	return post(s, "", "initialize", params).Header().Get(mcpserver.HeaderKeySessionID)
}

func callATool(s *Server, session string) (status int) {
	return post(s, session, "tools/call", `{"name":"get_windows_and_tabs"}`).Code
}

func heapMiB() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc >> 20)
}

func TestAbandonedSessionsStayBounded(t *testing.T) {
	count := 20_000
	if testing.Short() {
		count = 4 * maxSessions
	}
	s := newTestServer(t)
	working := initialize(s, "working")
	callATool(s, working)
	before := heapMiB()
	first := initialize(s, "first")
	for i := range count {
		initialize(s, fmt.Sprint("client ", i))
	}
	for range 20 {
		initialize(s, strings.Repeat("n", 1<<20))
	}
	if grown := heapMiB() - before; grown > 20 {
		t.Errorf("the heap grew by %d MiB", grown)
	}
	if status := callATool(s, first); status != http.StatusNotFound {
		t.Errorf("the oldest abandoned session gets %d", status)
	}
	if status := callATool(s, working); status != http.StatusOK {
		t.Errorf("the session that had done work gets %d", status)
	}
}

func TestSessionsThatDidWorkStayBoundedToo(t *testing.T) {
	s := newTestServer(t)
	busy := initialize(s, "busy")
	for range 2 * maxSessions {
		callATool(s, busy)
		callATool(s, initialize(s, "brief"))
	}
	if len(s.sessions.live) != maxSessions || !s.sessions.has(busy) {
		t.Errorf("%d sessions live; the busy one does: %v", len(s.sessions.live), s.sessions.has(busy))
	}
}
