package server_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestWebPagesAreKeptOut(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	call := harness.CallBody("chrome_navigate", `{"url":"`+w.Site.Origin+`/saw?ran"}`)
	port := w.Base()[strings.LastIndex(w.Base(), ":"):]
	for _, route := range [][2]string{{"POST", "/mcp"}, {"GET", "/mcp"}, {"DELETE", "/mcp"}, {"OPTIONS", "/mcp"}, {
		"GET", "/sse",
	}, {"POST", "/messages"}, {"GET", "/ping"}, {"GET", "/other"}} {
		for _, header := range [][]string{
			{"Host", "evil.example" + port}, {"Host", "127.0.0.1.example.com" + port},
			{"Origin", "http://127.0.0.1.example.com"}, {"Origin", "http://127.0.0.1:1"},
			{"Origin", w.Base() + "0"}, {"Origin", "null"}, {"Origin", "chrome-extension://" + strings.Repeat("a", 32)},
			{"Sec-Fetch-Site", "cross-site"},
		} {
			r := w.Send(t, route[0], route[1], call, append(header, "Authorization", "Bearer "+w.Token)...)
			check.Equal(t, fmt.Sprint(route, header), fmt.Sprint(r.Status, r.Header.Get("Access-Control-Allow-Origin")), "403")
		}
	}
	for _, kind := range []string{
		"text/plain", "application/x-www-form-urlencoded", "multipart/form-data; boundary=x",
		"text/plain; application/json", "",
	} {
		for _, path := range []string{"/mcp", "/messages"} {
			check.Equal(t, kind, w.Send(t, "POST", path, call, "Content-Type", kind).Status, http.StatusUnsupportedMediaType)
		}
	}
	for _, wrong := range []string{"Bearer tw_wrong", "Bearer", "Basic " + w.Token, "Bearer " + w.Token + "x"} {
		check.Equal(t, wrong, w.Send(t, "POST", "/mcp", call, "Authorization", wrong).Status, http.StatusUnauthorized)
	}
	check.Equal(t, "a made-up session", w.Send(t, "POST", "/mcp", call, "Mcp-Session-Id", "made-up").Status,
		http.StatusNotFound)
	check.Equal(t, "its stream", w.Send(t, "GET", "/mcp", "", "Mcp-Session-Id", "made-up").Status, http.StatusNotFound)

	// And from a real page.
	address := w.Site.Page(``)
	w.Browser.OpenTab(t, address)
	w.Browser.Evaluate(t, address,
		fmt.Sprintf(`Promise.allSettled([fetch(%[1]q, { method: "POST", mode: "no-cors", body: %[2]q }),
		fetch(%[1]q, { method: "POST", headers: { "Content-Type": "application/json" }, body: %[2]q })]).then(() => 0)`,
			w.Endpoint, call))
	check.Equal(t, "prompts", len(w.Asked()), 0)
	w.SawOnly(w.Site)
	check.Equal(t, "ping from our own origin", w.Send(t, "GET", "/ping", "", "Origin", w.Base()).Body,
		`{"status":"ok","message":"pong"}`)
	check.Equal(t, "discovery", w.Send(t, "GET", "/.well-known/oauth-authorization-server", "").Status, http.StatusNotFound)
}

func TestAllowedWebClient(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	chat := harness.NewSite(t, "localhost")
	w.User(harness.Always("deny"))
	_, stderr, err := w.Home.Try("client", "add", "Chat", "--origin", chat.Origin)
	check.Equal(t, "denied pairing fails", err != nil && strings.Contains(stderr, "denied"), true)
	check.Equal(t, "its prompt", fmt.Sprint(w.Asked()[0].Scopes, w.Asked()[0].Choices), "[] [deny once]")
	w.User(harness.Always("once"))
	token := w.Home.Run(t, "client", "add", "Chat", "--origin", chat.Origin+"/app")
	check.Contains(t, w.Home.Run(t, "client", "list"), "Chat", chat.Origin)

	address := chat.Page(``)
	w.Browser.OpenTab(t, address)
	post := func(token string) string {
		return w.Browser.Evaluate(t, address,
			fmt.Sprintf(`fetch(%q, { method: "POST", body: %q, headers: { "Content-Type": "application/json", Authorization: "Bearer %s" } })
			.then((r) => r.status, String)`, w.Endpoint,
				harness.CallBody("chrome_navigate", `{"url":"`+w.Site.Origin+`/done"}`), token))
	}
	check.Equal(t, "a wrong token, seen through CORS", post("wrong"), "401")
	check.Equal(t, "status", post(token), "200")
	check.Equal(t, "visits", len(w.Site.Seen("/done")), 1)
	w.Fails("blocked_url", "chrome_navigate", args{"url": address})

	w.Home.Run(t, "client", "remove", "Chat")
	check.Contains(t, post(token), "Failed to fetch")
	check.Equal(t, "the old token", w.Send(t, "POST", "/mcp", "{}", "Authorization", "Bearer "+token).Status,
		http.StatusUnauthorized)
}

func TestBadCallsGetACodeAndANextStep(t *testing.T) {
	t.Parallel()
	a := harness.Serve(t, harness.NewHome())
	defer a.Quit()
	c := harness.Connect(t, a.Endpoint, "")
	defer c.Client.Close()
	check.Contains(t, c.Fails("unsupported", "chrome_fly", nil), "chrome_fly", "tools/list")
	check.Contains(t, c.Fails("no_browser", "get_windows_and_tabs", nil), "tabwarden install")
	for arguments, says := range map[string]string{
		`{"url":5}`: "url must be of type string", `{"url":"a.test","tabId":"7"}`: "tabId must be of type number",
		`{"tabId":1.5}`: "whole number", `[]`: "object",
		`{"url":"a.test","URL":"b.test"}`: "no argument “URL”", `{"url":"a.test","url":"b.test"}`: "duplicate",
		`{"url":"a.test","\u0075rl":"b.test"}`: "duplicate",
		`{"url":"a.test","width":-1}`:          "from 0 to",
	} {
		check.Contains(t, a.Send(t, "POST", "/mcp", harness.CallBody("chrome_navigate", arguments)).Body, `"isError":true`,
			"bad_argument: ", says)
	}
	check.Contains(t, c.Fails("bad_argument", "chrome_computer", args{"action": "dance"}), "left_click")
	check.Contains(t, c.Fails("bad_argument", "chrome_javascript", nil), "code is missing")
	request := check.Must(http.NewRequest(http.MethodPost, a.Endpoint, strings.NewReader(strings.Repeat(" ", 32<<20+1))))
	request.Header = http.Header{"Content-Type": {"application/json"}, "Expect": {"100-continue"}}
	response, err := http.DefaultClient.Do(request)
	check.NoError(t, err)
	defer response.Body.Close()
	check.Contains(t, response.Status+string(check.Must(io.ReadAll(response.Body))), "413", "too_large", "32 MiB")
	check.Equal(t, "prompts", len(a.Asked()), 0)
}

func TestToolListIsSmallAndTrue(t *testing.T) {
	t.Parallel()
	a := harness.Serve(t, harness.NewHome())
	defer a.Quit()
	body := a.Send(t, "POST", "/mcp", `{"jsonrpc":"2.0","id":1,"method":"tools/list"}`).Body
	if len(body) > 30_000 {
		t.Errorf("tools/list has %d bytes", len(body))
	}
	var list struct{ Result mcp.ListToolsResult }
	check.NoError(t, json.Unmarshal([]byte(body), &list))
	check.Equal(t, "tools", len(list.Result.Tools), 37)
	for _, tool := range list.Result.Tools {
		if readOnly, known := map[string]bool{
			"chrome_read_page": true, "chrome_history": true, "chrome_click_element": false, "chrome_screenshot": false,
		}[tool.Name]; known {
			check.Equal(t, tool.Name+" is read-only", *tool.Annotations.ReadOnlyHint, readOnly)
		}
	}
	check.Lacks(t, body, "$ref", "anyOf", "chrome_userscript", "chrome_inject_script", "unknown tool")
}

func TestEveryTransportAndManyClientsAtOnce(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	stdio := func(revision string, env ...string) *harness.Agent {
		return harness.Initialize(t,
			client.NewClient(transport.NewStdio(harness.Binary, harness.CleanEnv(env...), "--home", string(w.Home), "stdio")),
			revision)
	}
	agents := map[string]*harness.Agent{
		"sessions": w.Agent, "no sessions": harness.ConnectWith(t, w.Endpoint, "", ""),
		"oldest": harness.ConnectWith(t, w.Endpoint, "", "2024-11-05"),
		"sse":    harness.Initialize(t, check.Must(client.NewSSEMCPClient(w.Base()+"/sse")), "2024-11-05"),
		"stdio":  stdio(harness.WithSessions), "new stdio": stdio("", "TABWARDEN_TOKEN="+w.Token),
	}
	var all sync.WaitGroup
	for name, a := range agents {
		address := w.Site.Page(`<input oninput="this.value.endsWith('!') && saw(this.value)">`)
		all.Go(func() {
			for _, r := range []harness.Result{a.Call("chrome_navigate", args{"url": address}), a.Call("chrome_fill_or_select",
				args{"selector": "input", "value": name + "!"})} {
				check.Equal(t, name+": "+r.Text, r.Failed, false)
			}
		})
	}
	all.Wait()
	w.SawOnly(w.Site, "sessions!", "no sessions!", "oldest!", "sse!", "stdio!", "new stdio!")
	check.Contains(t, fmt.Sprint(w.Home.Status().Clients), "Test Agent", "Unverified: calls itself test agent")
}

func TestStdioOutlivesTheApp(t *testing.T) {
	t.Parallel()
	h := harness.NewHome()
	_, stderr, err := h.Try("stdio")
	check.Equal(t, "with no app and no display, it fails", err != nil, true)
	check.Contains(t, stderr, "tabwarden serve")

	a := harness.Serve(t, h)
	c := harness.Initialize(t,
		client.NewClient(transport.NewStdio(harness.Binary, harness.CleanEnv(), "--home", string(h), "stdio")),
		harness.WithSessions)
	a.Kill()
	a = harness.Serve(t, h)
	defer a.Quit()
	c.Fails("unsupported", "chrome_fly", nil)
	check.Equal(t, "clients", fmt.Sprint(h.Status().Clients), "[Unverified: calls itself test agent]")

	piped := h.Command("stdio")
	piped.Stdin = strings.NewReader("\uFEFF" + `{"jsonrpc":"2.0","id":1,"method":"ping"}` + "\r\nnot json\r\n\n" +
		`{"id":"big","x":"` + strings.Repeat("x", 32<<20) + "\"}\n" + `{"jsonrpc":"2.0","id":2,"method":"ping"}`)
	check.Contains(t, string(check.Must(piped.Output())), "-32700", `too_large`, `"id":"big"`, `"id":1,"result":{}`,
		`"id":2,"result":{}`)
	wrong := h.Command("stdio")
	wrong.Env = append(wrong.Env, "TABWARDEN_TOKEN=wrong")
	out, err := wrong.CombinedOutput()
	check.Equal(t, "a wrong token fails: "+string(out),
		err != nil && strings.Contains(string(out), "no connected client"), true)
}
