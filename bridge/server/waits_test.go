package server

import (
	"context"
	"encoding/json"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/tools"
	"github.com/tabwarden/tabwarden/consent"
)

// slowTool takes 100 s, and counts its runs. It is for a synctest bubble.
func slowTool(runs *int) tools.Tool {
	return tools.DefineText(tools.TextTool{Name: "slow"}, func(ctx context.Context, _ *browser.Call, _ struct{}) (tools.Text, error) {
		*runs++
		select {
		case <-time.After(100 * time.Second):
			return tools.Text{Text: "finished"}, nil
		case <-ctx.Done():
			return tools.Text{}, ctx.Err()
		}
	})
}

// expectAnswer calls a tool as a paired client in the session "s".
func expectAnswer(t *testing.T, s *Server, tool tools.Tool, want string, after time.Duration) {
	t.Helper()
	// As over HTTP, the request's context ends once it is answered.
	ctx, answered := context.WithCancel(context.WithValue(t.Context(), clientKey{}, consent.Client{ID: "1", Session: "s"}))
	defer answered()
	began := time.Now()
	result, err := s.handler(tool, nil)(ctx, mcp.CallToolRequest{})
	encoded, _ := json.Marshal(result)
	if took := time.Since(began); err != nil || took != after || !strings.Contains(string(encoded), want) {
		t.Errorf("after %v got %s and %v, want %s after %v", took, encoded, err, want, after)
	}
}

type noDoorman struct{ Doorman }

func (noDoorman) SessionEnded(string) {}

func serverWithGate(t *testing.T) *Server {
	gate := consent.NewGate(consent.Config{Record: noRecord{}})
	gate.SetAccess(true)
	s := New(Config{Hub: browser.NewHub(browser.Config{Gate: gate}), Gate: gate, Doorman: noDoorman{}, Changed: func() {}})
	t.Cleanup(s.Close)
	return s
}

func TestOnlyTheCompactRouteCutsAWaitShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serverWithGate(t)
		runs := 0
		tool := slowTool(&runs)
		expectAnswer(t, s, tool, "finished", 100*time.Second)
		expectAnswer(t, s, tool.AsCompact(), metaStillRunning, 52*time.Second)
		expectAnswer(t, s, tool.AsCompact(), "finished", 48*time.Second)
		if runs != 2 {
			t.Errorf("two calls ran %d times", runs)
		}
	})
}

func TestWorkThatGoesOnEndsWithItsSession(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serverWithGate(t)
		tool := slowTool(new(int)).AsCompact()
		expectAnswer(t, s, tool, metaStillRunning, 52*time.Second)
		s.endSession("s")
		expectAnswer(t, s, tool, "outcome_unknown: the call was cancelled", 0)
	})
}

func TestAStdioCallCanBeCancelledAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := serverWithGate(t)
		tool := slowTool(new(int))
		s.mcp.AddTool(tool.Definition, s.handler(tool, nil))
		near, far := net.Pipe()
		front := native.NewConn(near)
		defer front.Close()
		go s.ServeStdio(t.Context(), native.NewConn(far), "")
		_, _ = front.Read() // the token is not refused
		for range 50 {      // the two messages race, unless they are taken in order
			_ = front.Write([]byte(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"slow"}}`))
			_ = front.Write([]byte(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`))
			if reply, _ := front.Read(); !strings.Contains(string(reply), "cancel") {
				t.Fatalf("the call went on, and gave %s", reply)
			}
		}
	})
}
