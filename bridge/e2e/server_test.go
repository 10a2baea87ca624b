package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"
)

type reply struct {
	status int
	header http.Header
	body   string
}

// request is one that a client would make of the app. Headers come in pairs, and replace the usual ones.
func (a *app) request(method, path, body string, headers ...string) *http.Request {
	request := must(http.NewRequest(method, a.base()+path, strings.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	for pair := range slices.Chunk(headers, 2) {
		if request.Header.Set(pair[0], pair[1]); pair[0] == "Host" {
			request.Host = pair[1]
		}
	}
	return request
}

func (a *app) send(t testing.TB, method, path, body string, headers ...string) reply {
	t.Helper()
	response, err := http.DefaultClient.Do(a.request(method, path, body, headers...))
	check(t, err)
	defer response.Body.Close()
	return reply{response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
}

func callBody(tool, arguments string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + tool + `","arguments":` + arguments + `}}`
}

func TestWebPagesAreKeptOut(t *testing.T) {
	w := newWorld(t)
	call := callBody("chrome_navigate", `{"url":"`+w.site.origin+`/saw?ran"}`)
	port := w.base()[strings.LastIndex(w.base(), ":"):]
	for _, route := range [][2]string{{"POST", "/mcp"}, {"GET", "/mcp"}, {"DELETE", "/mcp"}, {"OPTIONS", "/mcp"}, {"GET", "/sse"}, {"POST", "/messages"}, {"GET", "/ping"}, {"GET", "/other"}} {
		for _, header := range [][]string{
			{"Host", "evil.example" + port}, {"Host", "127.0.0.1.example.com" + port}, {"Origin", "http://127.0.0.1.example.com"}, {"Origin", "http://127.0.0.1:1"},
			{"Origin", w.base() + "0"}, {"Origin", "null"}, {"Origin", "chrome-extension://" + strings.Repeat("a", 32)}, {"Sec-Fetch-Site", "cross-site"},
		} {
			r := w.send(t, route[0], route[1], call, append(header, "Authorization", "Bearer "+w.token)...)
			equal(t, fmt.Sprint(route, header), fmt.Sprint(r.status, r.header.Get("Access-Control-Allow-Origin")), "403")
		}
	}
	for _, kind := range []string{"text/plain", "application/x-www-form-urlencoded", "multipart/form-data; boundary=x", "text/plain; application/json", ""} {
		for _, path := range []string{"/mcp", "/messages"} {
			equal(t, kind, w.send(t, "POST", path, call, "Content-Type", kind).status, http.StatusUnsupportedMediaType)
		}
	}
	for _, wrong := range []string{"Bearer tw_wrong", "Bearer", "Basic " + w.token, "Bearer " + w.token + "x"} {
		equal(t, wrong, w.send(t, "POST", "/mcp", call, "Authorization", wrong).status, http.StatusUnauthorized)
	}
	equal(t, "a made-up session", w.send(t, "POST", "/mcp", call, "Mcp-Session-Id", "made-up").status, http.StatusNotFound)
	equal(t, "its stream", w.send(t, "GET", "/mcp", "", "Mcp-Session-Id", "made-up").status, http.StatusNotFound)

	// And from a real page.
	address := w.site.page(``)
	w.browser.openTab(t, address)
	w.browser.evaluate(t, address, fmt.Sprintf(`Promise.allSettled([fetch(%[1]q, { method: "POST", mode: "no-cors", body: %[2]q }),
		fetch(%[1]q, { method: "POST", headers: { "Content-Type": "application/json" }, body: %[2]q })]).then(() => 0)`, w.endpoint, call))
	equal(t, "prompts", len(w.asked()), 0)
	w.sawOnly(w.site)
	equal(t, "ping from our own origin", w.send(t, "GET", "/ping", "", "Origin", w.base()).body, `{"status":"ok","message":"pong"}`)
	equal(t, "discovery", w.send(t, "GET", "/.well-known/oauth-authorization-server", "").status, http.StatusNotFound)
}

func TestAllowedWebClient(t *testing.T) {
	w := newWorld(t)
	chat := newSite(t, "localhost")
	w.user(always("deny"))
	_, stderr, err := w.home.try("client", "add", "Chat", "--origin", chat.origin)
	equal(t, "denied pairing fails", err != nil && strings.Contains(stderr, "denied"), true)
	equal(t, "its prompt", fmt.Sprint(w.asked()[0].Scopes, w.asked()[0].Choices), "[] [deny once]")
	w.user(always("once"))
	token := w.home.run(t, "client", "add", "Chat", "--origin", chat.origin+"/app")
	contains(t, w.home.run(t, "client", "list"), "Chat", chat.origin)

	address := chat.page(``)
	w.browser.openTab(t, address)
	post := func(token string) string {
		return w.browser.evaluate(t, address, fmt.Sprintf(`fetch(%q, { method: "POST", body: %q, headers: { "Content-Type": "application/json", Authorization: "Bearer %s" } })
			.then((r) => r.status, String)`, w.endpoint, callBody("chrome_navigate", `{"url":"`+w.site.origin+`/done"}`), token))
	}
	equal(t, "a wrong token, seen through CORS", post("wrong"), "401")
	equal(t, "status", post(token), "200")
	equal(t, "visits", len(w.site.seen("/done")), 1)
	w.fails("blocked_url", "chrome_navigate", args{"url": address})

	w.home.run(t, "client", "remove", "Chat")
	contains(t, post(token), "Failed to fetch")
	equal(t, "the old token", w.send(t, "POST", "/mcp", "{}", "Authorization", "Bearer "+token).status, http.StatusUnauthorized)
}

func TestBadCallsGetACodeAndANextStep(t *testing.T) {
	a := serve(t, newHome())
	defer a.quit()
	c := connect(t, a.endpoint, "")
	defer c.client.Close()
	contains(t, c.fails("unsupported", "chrome_fly", nil), "chrome_fly", "tools/list")
	contains(t, c.fails("no_browser", "get_windows_and_tabs", nil), "tabwarden install")
	for arguments, says := range map[string]string{
		`{"url":5}`: "url must be of type string", `{"url":"a.test","tabId":"7"}`: "tabId must be of type number", `{"tabId":1.5}`: "whole number", `[]`: "object",
		`{"url":"a.test","URL":"b.test"}`: "no argument “URL”", `{"url":"a.test","url":"b.test"}`: "duplicate", `{"url":"a.test","\u0075rl":"b.test"}`: "duplicate",
		`{"url":"a.test","width":-1}`: "from 0 to",
	} {
		contains(t, a.send(t, "POST", "/mcp", callBody("chrome_navigate", arguments)).body, `"isError":true`, "bad_argument: ", says)
	}
	contains(t, c.fails("bad_argument", "chrome_computer", args{"action": "dance"}), "left_click")
	contains(t, c.fails("bad_argument", "chrome_javascript", nil), "code is missing")
	request := must(http.NewRequest(http.MethodPost, a.endpoint, strings.NewReader(strings.Repeat(" ", 32<<20+1))))
	request.Header = http.Header{"Content-Type": {"application/json"}, "Expect": {"100-continue"}}
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	contains(t, response.Status+string(must(io.ReadAll(response.Body))), "413", "too_large", "32 MiB")
	equal(t, "prompts", len(a.asked()), 0)
}

func TestToolListIsSmallAndTrue(t *testing.T) {
	a := serve(t, newHome())
	defer a.quit()
	body := a.send(t, "POST", "/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`).body
	if len(body) > 28_000 {
		t.Errorf("tools/list has %d bytes", len(body))
	}
	var list struct{ Result mcp.ListToolsResult }
	check(t, json.Unmarshal([]byte(body), &list))
	equal(t, "tools", len(list.Result.Tools), 33)
	for _, tool := range list.Result.Tools {
		if readOnly, known := map[string]bool{"chrome_read_page": true, "chrome_history": true, "chrome_click_element": false, "chrome_screenshot": false}[tool.Name]; known {
			equal(t, tool.Name+" is read-only", *tool.Annotations.ReadOnlyHint, readOnly)
		}
	}
	lacks(t, body, "$ref", "anyOf", "chrome_userscript", "chrome_inject_script", "unknown tool")
}

func TestEveryTransportAndManyClientsAtOnce(t *testing.T) {
	w := newWorld(t)
	stdio := func(revision string, env ...string) *agent {
		return initialize(t, client.NewClient(transport.NewStdio(binary, cleanEnv(env...), "--home", string(w.home), "stdio")), revision)
	}
	agents := map[string]*agent{
		"sessions": w.agent, "no sessions": connectWith(t, w.endpoint, "", ""), "oldest": connectWith(t, w.endpoint, "", "2024-11-05"),
		"sse": initialize(t, must(client.NewSSEMCPClient(w.base()+"/sse")), "2024-11-05"), "stdio": stdio(withSessions), "new stdio": stdio("", "TABWARDEN_TOKEN="+w.token),
	}
	var all sync.WaitGroup
	for name, a := range agents {
		address := w.site.page(`<input oninput="this.value.endsWith('!') && saw(this.value)">`)
		all.Go(func() {
			for _, r := range []result{a.call("chrome_navigate", args{"url": address}), a.call("chrome_fill_or_select", args{"selector": "input", "value": name + "!"})} {
				equal(t, name+": "+r.text, r.failed, false)
			}
		})
	}
	all.Wait()
	w.sawOnly(w.site, "sessions!", "no sessions!", "oldest!", "sse!", "stdio!", "new stdio!")
	contains(t, fmt.Sprint(w.home.status().Clients), "Test Agent", "Unverified: calls itself test agent")
}

func TestStdioOutlivesTheApp(t *testing.T) {
	h := newHome()
	_, stderr, err := h.try("stdio")
	equal(t, "with no app and no display, it fails", err != nil, true)
	contains(t, stderr, "tabwarden serve")

	a := serve(t, h)
	c := initialize(t, client.NewClient(transport.NewStdio(binary, cleanEnv(), "--home", string(h), "stdio")), withSessions)
	a.kill()
	a = serve(t, h)
	defer a.quit()
	c.fails("unsupported", "chrome_fly", nil)
	equal(t, "clients", fmt.Sprint(h.status().Clients), "[Unverified: calls itself test agent]")

	piped := h.command("stdio")
	piped.Stdin = strings.NewReader("\uFEFF" + `{"jsonrpc":"2.0","id":1,"method":"ping"}` + "\r\nnot json\r\n\n" + `{"id":"big","x":"` + strings.Repeat("x", 32<<20) + "\"}\n" + `{"jsonrpc":"2.0","id":2,"method":"ping"}`)
	contains(t, string(must(piped.Output())), "-32700", `too_large`, `"id":"big"`, `"id":1,"result":{}`, `"id":2,"result":{}`)
	wrong := h.command("stdio")
	wrong.Env = append(wrong.Env, "TABWARDEN_TOKEN=wrong")
	out, err := wrong.CombinedOutput()
	equal(t, "a wrong token fails: "+string(out), err != nil && strings.Contains(string(out), "no paired client"), true)
}
