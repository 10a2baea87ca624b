package e2e

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

func TestEveryKindOfClientHearsOfANewFlow(t *testing.T) {
	w := newWorld(t)
	heard := map[string]*atomic.Bool{}
	listen := func(way string, c *client.Client, revision string) {
		told := new(atomic.Bool)
		heard[way+" "+revision] = told
		initialize(t, c, revision)
		c.OnNotification(func(n mcp.JSONRPCNotification) {
			told.CompareAndSwap(false, n.Method == mcp.MethodNotificationToolsListChanged)
		})
		if revision == mcp.ProtocolVersion20260728 {
			t.Cleanup(must(c.ListenAsync(t.Context(), mcp.SubscriptionFilter{ToolsListChanged: true}, nil)))
		}
	}
	for _, revision := range []string{mcp.ProtocolVersion20241105, mcp.ProtocolVersion20250326, mcp.ProtocolVersion20250618, withSessions} {
		listen("HTTP", must(client.NewStreamableHttpClient(w.endpoint, transport.WithContinuousListening())), revision) //nolint:staticcheck // these revisions have no other way
	}
	listen("HTTP", must(client.NewStreamableHttpClient(w.endpoint)), mcp.ProtocolVersion20260728)
	for _, revision := range []string{withSessions, mcp.ProtocolVersion20260728} {
		listen("stdio", client.NewClient(transport.NewStdio(binary, cleanEnv(), "--home", string(w.home), "stdio")), revision)
	}
	slug := strings.TrimPrefix(w.publish(`"steps": [{"do": "reload"}]`), "flow.")
	for who, told := range heard {
		eventually(t, who+" is told", func() bool {
			if !told.Load() { // its stream may have opened since
				w.home.run(t, "flow", "publish", slug)
			}
			return told.Load()
		})
	}
}
