//go:build unix

package harness

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// Args are the arguments of a tool. Each suite calls them args.
type Args = map[string]any

// An Agent is a stock MCP client.
type Agent struct {
	T      testing.TB
	Client *client.Client

	// send, if set, makes the calls in place of Client.
	send func(ctx context.Context, tool string, arguments any) Result
	// readsCompact is set if results are the compact route's text.
	readsCompact bool
}

// WithSessions is the last revision of MCP that has sessions. mcp-go's own default has none.
const WithSessions = "2025-11-25"

// Connect makes a client with a session. Without a token it is unverified.
func Connect(t testing.TB, endpoint, token string) *Agent {
	t.Helper()
	return ConnectWith(t, endpoint, token, WithSessions)
}

// ConnectWith is Connect for a revision of MCP. The empty one is mcp-go's default.
func ConnectWith(t testing.TB, endpoint, token, revision string) *Agent {
	t.Helper()
	headers := map[string]string{}
	if token != "" {
		headers["Authorization"] = "Bearer " + token
	}
	return Initialize(t, check.Must(client.NewStreamableHttpClient(endpoint, transport.WithHTTPHeaders(headers))), revision)
}

// Initialize starts a client on any transport, and closes it when the test ends.
func Initialize(t testing.TB, c *client.Client, revision string) *Agent {
	t.Helper()
	check.NoError(t, c.Start(context.Background()))
	t.Cleanup(func() { _ = c.Close() })
	var request mcp.InitializeRequest
	request.Params.ProtocolVersion = revision
	request.Params.ClientInfo = mcp.Implementation{Name: "test agent", Version: "1"}
	_, err := c.Initialize(t.Context(), request)
	check.NoError(t, err)
	return &Agent{T: t, Client: c}
}

// Call returns whatever comes back. A failure of the transport has the code "transport". It is safe on any goroutine.
func (a *Agent) Call(tool string, arguments any) Result {
	ctx, cancel := context.WithTimeout(context.Background(), 3*check.Patience)
	defer cancel()
	return a.CallUntil(ctx, tool, arguments)
}

// CallUntil is Call under the caller's context.
func (a *Agent) CallUntil(ctx context.Context, tool string, arguments any) Result {
	send := a.send
	if send == nil {
		send = a.sendOverMCP
	}
	r := send(ctx, tool, arguments)
	if a.readsCompact {
		r.fields = compactFields(r.Text)
	} else {
		_ = json.Unmarshal([]byte(r.Text), &r.fields)
	}
	return r
}

func (a *Agent) sendOverMCP(ctx context.Context, tool string, arguments any) (r Result) {
	var request mcp.CallToolRequest
	request.Params.Name = tool
	request.Params.Arguments = arguments
	reply, err := a.Client.CallTool(ctx, request)
	if err != nil {
		return Result{Text: "transport: " + err.Error(), Failed: true}
	}
	r.Failed = reply.IsError
	for _, content := range reply.Content {
		switch content := content.(type) {
		case mcp.TextContent:
			r.Text += content.Text
		case mcp.ImageContent:
			r.Pictures = append(r.Pictures, check.Must(base64.StdEncoding.DecodeString(content.Data)))
		}
	}
	return r
}

// Start makes a call in the background, and returns the function that waits for its result.
func (a *Agent) Start(tool string, arguments any) func() Result {
	results := make(chan Result, 1)
	go func() { results <- a.Call(tool, arguments) }()
	return func() Result { return <-results }
}

// OK makes a call that must succeed.
func (a *Agent) OK(tool string, arguments any) Result {
	a.T.Helper()
	r := a.Call(tool, arguments)
	if r.Failed {
		a.T.Fatalf("%s %.300s: %s", tool, fmt.Sprint(arguments), r.Text)
	}
	if len(r.Text) > 32_000 {
		a.T.Errorf("%s gave %d bytes", tool, len(r.Text))
	}
	return r
}

// Fails makes a call that must fail with a code, and returns the text.
func (a *Agent) Fails(code, tool string, arguments any) string {
	a.T.Helper()
	r := a.Call(tool, arguments)
	r.FailedWith(a.T, code)
	return r.Text
}

// Open opens an address in a new tab, and returns its id.
func (a *Agent) Open(url string) int64 {
	a.T.Helper()
	return int64(a.OK("chrome_navigate", Args{"url": url}).Num("tabId"))
}

// Outline returns what chrome_read_page gives for the current tab.
func (a *Agent) Outline() string {
	a.T.Helper()
	return a.OK("chrome_read_page", Args{}).Str("pageContent")
}

// Click clicks an element of the current tab, and must succeed.
func (a *Agent) Click(selectorOrRef string) Result {
	a.T.Helper()
	return a.OK("chrome_click_element", Args{"selector": selectorOrRef})
}

// Fill sets a field of the current tab, and must succeed.
func (a *Agent) Fill(selectorOrRef string, value any) Result {
	a.T.Helper()
	return a.OK("chrome_fill_or_select", Args{"selector": selectorOrRef, "value": value})
}

// Keys presses keys in the current tab, and must succeed.
func (a *Agent) Keys(keys string) Result {
	a.T.Helper()
	return a.OK("chrome_keyboard", Args{"keys": keys})
}

// Script runs code in the current tab, and returns its result.
func (a *Agent) Script(code string) string {
	a.T.Helper()
	return a.OK("chrome_javascript", Args{"code": code}).Str("result")
}

// Pages follows nextCursor to the end.
func (a *Agent) Pages(tool string, arguments Args) []Result {
	a.T.Helper()
	all := []Result{a.OK(tool, arguments)}
	for cursor := all[0].Str("nextCursor"); cursor != ""; cursor = all[len(all)-1].Str("nextCursor") {
		all = append(all, a.OK(tool, Args{"cursor": cursor}))
	}
	return all
}
