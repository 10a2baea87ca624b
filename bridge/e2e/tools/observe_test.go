package tools_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestConsole(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	port := harness.NewSite(t, "app.test")
	w.Visit(`<script>console.log("hello", 1, { a: "b" }, [2]); console.error("broken")</script><script>missing()</script><a href="/done">On</a>
		<iframe src="` + port.Page(`<script>console.log("`+harness.Marker+`")</script>`) + `"></iframe>`)
	console := w.OK("chrome_console", nil)
	check.Equal(t, "first", console.Str("messages.0.text"), `hello 1 {a: "b"} [2]`)
	check.Contains(t, console.Str("exceptions.0.text"), "missing is not defined")
	check.Lacks(t, console.Text, harness.Marker)
	check.Equal(t, "only errors", w.OK("chrome_console", args{"onlyErrors": true}).Num("messageCount"), 1)
	check.Equal(t, "pattern", w.OK("chrome_console", args{"pattern": "/^HEL/i"}).Num("messageCount"), 1)
	check.Equal(t, "no exceptions", w.OK("chrome_console", args{"includeExceptions": false}).Num("exceptionCount"), 0)
	check.Equal(t, "limit", w.OK("chrome_console", args{"limit": 1}).Get("messageLimitReached"), true)
	w.Fails("bad_argument", "chrome_console", args{"pattern": "("})
	w.Click("a")
	check.Equal(t, "on the next page", w.OK("chrome_console", nil).Num("messageCount"), 0)
	check.Equal(t, "in the buffer",
		w.OK("chrome_console", args{"mode": "buffer", "clearAfterRead": true}).Num("messageCount"), 2)
	check.Equal(t, "after clearing", w.OK("chrome_console", args{"buffer": true}).Num("messageCount"), 0)
	w.Script(`for (let i = 0; i < 10_005; i++) console.log(i)`)
	check.Equal(t, "dropped", w.OK("chrome_console", args{"maxMessages": 10_000}).Num("droppedMessageCount"), 5)
}

func TestNetworkCapture(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	bank := harness.NewSite(t, "bank.test")
	bank.Handle("/balance", func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, harness.Marker) })
	w.Site.Handle("/api", func(out http.ResponseWriter, r *http.Request) { fmt.Fprint(out, "answer ", r.FormValue("n")) })
	w.Site.Handle("/big", func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, strings.Repeat("é", 50_000)) })
	address := w.Site.Page(`<img src="/picture.png"><iframe src="` +
		harness.NewSite(t, "app.test").Page(`<script>fetch("/`+harness.Marker+`")</script>`) + `"></iframe>`)
	w.Fails("not_found", "chrome_network_capture", args{"action": "stop"})
	w.OK("chrome_network_capture", args{"action": "start", "url": address, "needResponseBody": true})
	check.Equal(t, "prompts", len(w.Asked()), 1)
	w.Script(`for (let n = 0; n < 150; n++) await (await fetch("/api?n=" + n, { method: "POST", body: "sent " + n, headers: { Authorization: "Bearer hidden-value" } })).text();
		await (await fetch("/big")).text(); await fetch("` + bank.Origin + `/balance", { mode: "no-cors" })`)
	var all, big string
	pages := w.Pages("chrome_network_capture", args{"action": "stop"})
	for _, page := range pages {
		all += page.Text
		for i := range page.List("requests") {
			if strings.HasSuffix(page.Str(fmt.Sprint("requests.", i, ".url")), "/big") {
				big += page.Str(fmt.Sprint("requests.", i, ".responseBody"))
			}
		}
	}
	check.Equal(t, "requestCount", pages[0].Num("requestCount"), 153)
	check.Equal(t, "the page itself", fmt.Sprint(pages[0].Str("requests.0.url"), " ", pages[0].Num("requests.0.status")),
		address+" 200")
	check.Contains(t, all, `"sent 0"`, `"answer 0"`, `"sent 149"`, `"answer 149"`, "/balance")
	check.Lacks(t, all, harness.Marker, "hidden-value", `picture.png","method"`)
	check.Equal(t, "long body", big, strings.Repeat("é", 50_000))

	// The older names, and a capture that ends because the tab leaves the site.
	for _, name := range []string{"chrome_network_capture", "chrome_network_debugger"} {
		tab := w.OK(name+"_start", args{"url": address, "includeStatic": true}).Num("tabId")
		w.OK("chrome_navigate",
			args{"tabId": tab, "url": bank.Page(`<script>fetch("/balance?` + harness.Marker + `")</script>`)})
		stopped := w.OK(name+"_stop", nil)
		check.Contains(t, stopped.Text, `picture.png","method"`, `"stoppedEarlier":true`)
		check.Lacks(t, stopped.Text, bank.Origin)
		check.Equal(t, name+" has bodies", strings.Contains(stopped.Text, "responseBody"), name == "chrome_network_debugger")
	}
}

func TestPerformanceTrace(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.Handle("/slow.css", func(out http.ResponseWriter, _ *http.Request) {
		time.Sleep(300 * time.Millisecond) // a slow server is the fixture
		out.Header().Set("Content-Type", "text/css")
	})
	w.Visit(`<link rel="stylesheet" href="/slow.css"><div id="ad"></div><h1>The largest text of this page, by far</h1><script>onload = () => setTimeout(() => {
		for (const end = performance.now() + 200; performance.now() < end; );
		$("#ad").style.height = "300px"; requestAnimationFrame(() => setTimeout(() => saw("shifted"), 100)) }, 700)</script>`)
	w.Site.Sees(t, "shifted")
	w.Fails("not_found", "performance_stop_trace", nil)
	w.OK("performance_start_trace", args{"reload": true})
	check.Eventually(t, "the page has shifted again", func() bool { return len(w.Site.Events()) == 2 })
	stopped := w.OK("performance_stop_trace", args{"saveToDownloads": true})
	// These are lower bounds that the fixture makes, not speeds.
	if stopped.Num("metrics.lcpMs") < 300 || stopped.Num("metrics.cls") <= 0 ||
		stopped.Num("metrics.totalBlockingTimeMs") < 140 {
		t.Errorf("metrics: %s", stopped.Text)
	}
	check.Equal(t, "the file is JSON", json.Valid(check.Must(os.ReadFile(stopped.Str("saved.fullPath")))), true)
	insight := w.OK("performance_analyze_insight", nil)
	check.Equal(t, "render-blocking", insight.Str("insight.renderBlocking.0.url"), w.Site.Origin+"/slow.css")
	check.Equal(t, "its duration", insight.Num("insight.renderBlocking.0.durationMs") >= 290, true)
	check.Equal(t, "longest task", insight.Num("insight.longTasks.0.durationMs") >= 190, true)
	check.Equal(t, "one insight",
		w.OK("performance_analyze_insight", args{"insightName": "LongTasks"}).Get("insight.renderBlocking"), nil)

	w.OK("performance_start_trace", args{"autoStop": true, "durationMs": 50})
	check.Eventually(t, "it has stopped by itself, so that another can start", func() bool {
		return !w.Call("performance_start_trace", nil).Failed
	})
	check.Equal(t, "LCP without a load", w.OK("performance_stop_trace", nil).Get("metrics.lcpMs"), nil)
}

func TestHistoryAndBookmarks(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	blocked := harness.NewSite(t, "blocked.test")
	recipe := w.Site.Page(`<title>Phở recipe</title>`)
	reset := w.Site.Page(``) + "?token=abcdef123456"
	for _, address := range []string{recipe, reset, harness.ForeignPage(blocked)} {
		w.Browser.OpenTab(t, address)
		w.Browser.Chrome(t, `chrome.bookmarks.create({ title: "Kept", url: %q })`, address)
	}
	w.User(harness.Always("block"))
	w.Fails("blocked_url", "chrome_navigate", args{"url": blocked.Origin})
	w.User(harness.Generous)
	for _, tool := range []string{"chrome_history", "chrome_bookmark_search", "get_windows_and_tabs"} {
		list := w.OK(tool, nil).Text
		check.Contains(t, list, recipe, "/page2")
		check.Lacks(t, list, "blocked.test", harness.Marker, "abcdef")
	}
	check.Equal(t, "by text",
		w.OK("chrome_history", args{"text": "recipe", "startTime": "2 weeks ago"}).Str("items.0.title"), "Phở recipe")
	check.Equal(t, "by a hidden credential", w.OK("chrome_history", args{"text": "abcdef"}).Num("totalCount"), 0)
	check.Equal(t, "not open", w.OK("chrome_history", args{"excludeCurrentTabs": true}).Num("totalCount"), 0)
	check.Equal(t, "until today",
		w.OK("chrome_history", args{"startTime": "2020-01-01", "endTime": "yesterday"}).Num("totalCount"), 0)
	check.Equal(t, "at most", w.OK("chrome_history", args{"maxResults": 1}).Num("totalCount"), 1)
	w.Fails("bad_argument", "chrome_history", args{"startTime": "01/02/2026"})

	w.Fails("not_found", "chrome_bookmark_add", args{"url": recipe, "parentId": "Food/Soups"})
	added := w.OK("chrome_bookmark_add",
		args{"url": recipe, "title": "Soup", "parentId": "Food/Soups", "createFolder": true})
	check.Equal(t, "folderCreated", added.Get("folderCreated"), true)
	w.Open(w.Site.Origin + "/done")
	check.Equal(t, "current tab", w.OK("chrome_bookmark_add", args{"parentId": "food"}).Str("bookmark.title"), "Done")
	check.Equal(t, "in the folder", w.OK("chrome_bookmark_search", args{"folderPath": "Food"}).Num("totalResults"), 2)
	check.Equal(t, "by query", w.OK("chrome_bookmark_search", args{"query": "soup"}).Str("bookmarks.0.id"),
		added.Str("bookmark.id"))
	w.OK("chrome_bookmark_delete", args{"url": recipe, "title": "Kept"})
	w.OK("chrome_bookmark_delete", args{"bookmarkId": added.Str("bookmark.id")})
	w.Fails("not_found", "chrome_bookmark_delete", args{"bookmarkId": "1"}) // a folder
	check.Equal(t, "left", w.Browser.Chrome(t, `(await chrome.bookmarks.search({})).filter((b) => b.url).length`), "3")
}

func TestJavaScript(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<p id="p">Text</p><script>var fromThePage = 7</script>`)
	for code, want := range map[string]string{
		`return fromThePage`: "7", `return await Promise.resolve("é")`: "é",
		`const fetch = 1; return { fetch } // end`: `{"fetch":1}`, `1`: "undefined",
		`const o = { n: 1n, s: new Set([$("#p")]) }; o.o = o; return o`: `{"n":"1","s":["<p#p>"],"o":"[circular]"}`,
		"/*" + strings.Repeat("я", 1<<20) + "*/ return 'chunked'":       "chunked",
	} {
		check.Equal(t, code[:min(len(code), 60)], w.Script(code), want)
	}
	check.Lacks(t, fmt.Sprint(w.Asked()[1].Choices), "task")
	check.Contains(t, w.Fails("script_failed", "chrome_javascript", args{"code": `throw new Error("no luck")`}), "no luck")
	check.Contains(t, w.Fails("script_failed", "chrome_javascript", args{"code": `return (`}), "SyntaxError")
	cut := w.OK("chrome_javascript", args{"code": `return "é".repeat(100)`, "maxOutputBytes": 5})
	check.Equal(t, "cut", fmt.Sprint(cut.Str("result"), cut.Get("truncated")), "éétrue")
	check.Equal(t, "parts of a long value", len(w.Pages("chrome_javascript", args{"code": `return "x".repeat(50_000)`})), 2)
	check.Contains(t, w.Fails("unsupported", "chrome_userscript", args{"action": "list"}), "chrome_javascript")
}

func TestInjectedScriptEndsWithItsTask(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<script>var fromThePage = 7</script>`)
	w.Fails("not_found", "chrome_send_command_to_inject_script", args{"eventName": "x"})
	for world, want := range map[string]string{"MAIN": `add "q" number`, "ISOLATED": `add "q" undefined`} {
		w.OK("chrome_inject_script",
			args{"type": world, "jsScript": `addEventListener("chrome-mcp:execute", ({ detail: d }) =>
			dispatchEvent(new CustomEvent("chrome-mcp:response", { detail: { requestId: d.requestId, data: [d.action, d.payload, typeof fromThePage].join(" ") } })), { once: true })`})
		check.Equal(t, world,
			w.OK("chrome_send_command_to_inject_script", args{"eventName": "add", "payload": `"q"`}).Str("result"), want)
	}
	check.Contains(t, w.Asked()[1].Action, "task ends")
	w.Home.Run(t, "stop")
	check.Eventually(t, "the page is reloaded", func() bool { return len(w.Site.Seen("/page1")) > 1 })
}

func TestBatch(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	step := func(tool string, arguments args) args { return args{"tool": "chrome_" + tool, "arguments": arguments} }
	address := w.Site.Page(`<form action="/done"><input name="q" id="q"><button id="go">Find</button></form>`)
	w.User(harness.Always("once"))
	done := w.OK("chrome_batch", args{"steps": []args{
		step("navigate", args{"url": address}), step("fill_or_select", args{"selector": "#q", "value": "tea"}),
		step("keyboard", args{"keys": "s"}),
		step("screenshot", nil), step("click_element", args{"selector": "#go"}), step("read_page", nil),
	}})
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Contains(t, w.Asked()[0].Detail, "1. Open “"+address, "2. Type “tea”", "5. Click")
	check.Equal(t, "query", w.Site.Seen("/done")[0].Query, "q=teas")
	check.Contains(t, done.Str("results.5.pageContent"), "Thank you")
	check.Equal(t, "pictures", len(done.Pictures), 1)

	w.Visit(`<button id="a" onclick="saw('a')">A</button><button id="b" disabled>B</button><button id="c" onclick="saw('c')">C</button>`)
	click := func(id string) args { return step("click_element", args{"selector": id}) }
	w.Fails("bad_argument", "chrome_batch", args{"steps": []args{click("#c"), step("click_element", args{"selector": 1})}})
	w.Fails("bad_argument", "chrome_batch", args{"steps": []args{click("#c"), step("batch", nil)}})
	check.Contains(t, w.Fails("disabled", "chrome_batch", args{"steps": []args{click("#a"), click("#b"), click("#c")}}),
		"1 of 3 steps were done", `Step 1 gave {`)
	w.SawOnly(w.Site, "a")
}
