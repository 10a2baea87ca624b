package e2e

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

type args = map[string]any

// An agent is a stock MCP client.
type agent struct {
	t      testing.TB
	client *client.Client
}

// withSessions is the last revision of MCP that has sessions. mcp-go's own default has none.
const withSessions = "2025-11-25"

// connect makes a client with a session. Without a token it is unverified.
func connect(t testing.TB, endpoint, token string) *agent {
	t.Helper()
	return connectWith(t, endpoint, token, withSessions)
}

func connectWith(t testing.TB, endpoint, token, revision string) *agent {
	t.Helper()
	headers := map[string]string{}
	if token != "" {
		headers["Authorization"] = "Bearer " + token
	}
	return initialize(t, must(client.NewStreamableHttpClient(endpoint, transport.WithHTTPHeaders(headers))), revision)
}

func initialize(t testing.TB, c *client.Client, revision string) *agent {
	t.Helper()
	check(t, c.Start(context.Background()))
	t.Cleanup(func() { _ = c.Close() })
	var request mcp.InitializeRequest
	request.Params.ProtocolVersion, request.Params.ClientInfo = revision, mcp.Implementation{Name: "test agent", Version: "1"}
	_, err := c.Initialize(t.Context(), request)
	check(t, err)
	return &agent{t, c}
}

// A result is what a tool returned.
type result struct {
	text     string
	failed   bool
	fields   map[string]any
	pictures [][]byte
}

// call returns whatever comes back. A failure of the transport has the code "transport". It is safe on any goroutine.
func (a *agent) call(tool string, arguments any) result {
	ctx, cancel := context.WithTimeout(context.Background(), 3*patience)
	defer cancel()
	return a.callUntil(ctx, tool, arguments)
}

func (a *agent) callUntil(ctx context.Context, tool string, arguments any) (r result) {
	var request mcp.CallToolRequest
	request.Params.Name, request.Params.Arguments = tool, arguments
	reply, err := a.client.CallTool(ctx, request)
	if err != nil {
		return result{text: "transport: " + err.Error(), failed: true}
	}
	r.failed = reply.IsError
	for _, content := range reply.Content {
		switch content := content.(type) {
		case mcp.TextContent:
			r.text += content.Text
		case mcp.ImageContent:
			r.pictures = append(r.pictures, must(base64.StdEncoding.DecodeString(content.Data)))
		}
	}
	_ = json.Unmarshal([]byte(r.text), &r.fields)
	return r
}

// start makes a call in the background, and returns the function that waits for its result.
func (a *agent) start(tool string, arguments any) func() result {
	results := make(chan result, 1)
	go func() { results <- a.call(tool, arguments) }()
	return func() result { return <-results }
}

// ok makes a call that must succeed.
func (a *agent) ok(tool string, arguments any) result {
	a.t.Helper()
	r := a.call(tool, arguments)
	if r.failed {
		a.t.Fatalf("%s %.300s: %s", tool, fmt.Sprint(arguments), r.text)
	}
	if len(r.text) > 32_000 {
		a.t.Errorf("%s gave %d bytes", tool, len(r.text))
	}
	return r
}

// fails makes a call that must fail with a code, and returns the text.
func (a *agent) fails(code, tool string, arguments any) string {
	a.t.Helper()
	r := a.call(tool, arguments)
	r.failedWith(a.t, code)
	return r.text
}

var failureShape = regexp.MustCompile(`(?s)^[a-z_]+: .+[.;] .+\.$`)

func (r result) failedWith(t testing.TB, code string) {
	t.Helper()
	if !r.failed || !strings.HasPrefix(r.text, code+": ") || !failureShape.MatchString(r.text) {
		t.Errorf("want the failure %s, with a next step; got: %.500s", code, r.text)
	}
}

// get follows a path such as "windows.0.tabs" into the result.
func (r result) get(path string) any {
	var value any = r.fields
	for step := range strings.SplitSeq(path, ".") {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[step]
		case []any:
			var i int
			if _, err := fmt.Sscan(step, &i); err != nil || i >= len(parent) {
				return nil
			}
			value = parent[i]
		default:
			return nil
		}
	}
	return value
}

func (r result) str(path string) string {
	text, _ := r.get(path).(string)
	return text
}

func (r result) num(path string) float64 {
	number, _ := r.get(path).(float64)
	return number
}

func (r result) list(path string) []any {
	list, _ := r.get(path).([]any)
	return list
}

// open opens an address in a new tab, and returns its id.
func (a *agent) open(url string) int64 {
	a.t.Helper()
	return int64(a.ok("chrome_navigate", args{"url": url}).num("tabId"))
}

func (a *agent) outline() string {
	a.t.Helper()
	return a.ok("chrome_read_page", args{}).str("pageContent")
}

func (a *agent) click(selectorOrRef string) result {
	a.t.Helper()
	return a.ok("chrome_click_element", args{"selector": selectorOrRef})
}

func (a *agent) fill(selectorOrRef string, value any) result {
	a.t.Helper()
	return a.ok("chrome_fill_or_select", args{"selector": selectorOrRef, "value": value})
}

func (a *agent) keys(keys string) result {
	a.t.Helper()
	return a.ok("chrome_keyboard", args{"keys": keys})
}

func (a *agent) script(code string) string {
	a.t.Helper()
	return a.ok("chrome_javascript", args{"code": code}).str("result")
}

// pages follows nextCursor to the end.
func (a *agent) pages(tool string, arguments args) []result {
	a.t.Helper()
	all := []result{a.ok(tool, arguments)}
	for cursor := all[0].str("nextCursor"); cursor != ""; cursor = all[len(all)-1].str("nextCursor") {
		all = append(all, a.ok(tool, args{"cursor": cursor}))
	}
	return all
}

// ref returns the ref on the first line of an outline that starts with a label.
func ref(t testing.TB, outline, label string) string {
	t.Helper()
	found := regexp.MustCompile(`- ` + regexp.QuoteMeta(label) + `[^\n]*?\[ref=(ref_\d+)\]`).FindStringSubmatch(outline)
	if found == nil {
		t.Fatalf("no %s in:\n%.3000s", label, outline)
	}
	return found[1]
}
