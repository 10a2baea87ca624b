package flows_test

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestEveryKindOfClientHearsOfANewFlow(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	heard := map[string]*atomic.Bool{}
	listen := func(way string, c *client.Client, revision string) {
		told := new(atomic.Bool)
		heard[way+" "+revision] = told
		harness.Initialize(t, c, revision)
		c.OnNotification(func(n mcp.JSONRPCNotification) {
			told.CompareAndSwap(false, n.Method == mcp.MethodNotificationToolsListChanged)
		})
		if revision == mcp.ProtocolVersion20260728 {
			t.Cleanup(check.Must(c.ListenAsync(t.Context(), mcp.SubscriptionFilter{ToolsListChanged: true}, nil)))
		}
	}
	for _, revision := range []string{
		mcp.ProtocolVersion20241105, mcp.ProtocolVersion20250326, mcp.ProtocolVersion20250618, harness.WithSessions,
	} {
		listening := transport.WithContinuousListening() //nolint:staticcheck // these revisions have no other way
		listen("HTTP", check.Must(client.NewStreamableHttpClient(w.Endpoint, listening)), revision)
	}
	listen("HTTP", check.Must(client.NewStreamableHttpClient(w.Endpoint)), mcp.ProtocolVersion20260728)
	for _, revision := range []string{harness.WithSessions, mcp.ProtocolVersion20260728} {
		listen("stdio", client.NewClient(transport.NewStdio(harness.Binary, harness.CleanEnv(), "--home", string(w.Home),
			"stdio")), revision)
	}
	slug := strings.TrimPrefix(w.Publish(`"steps": [{"do": "reload"}]`), "flow.")
	for who, told := range heard {
		check.Eventually(t, who+" is told", func() bool {
			if !told.Load() { // its stream may have opened since
				w.Home.Run(t, "flow", "publish", slug)
			}
			return told.Load()
		})
	}
}
