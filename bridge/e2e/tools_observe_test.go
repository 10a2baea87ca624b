package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"
)

func TestConsole(t *testing.T) {
	w := newWorld(t)
	port := newSite(t, "app.test")
	w.visit(`<script>console.log("hello", 1, { a: "b" }, [2]); console.error("broken")</script><script>missing()</script><a href="/done">On</a>
		<iframe src="` + port.page(`<script>console.log("`+marker+`")</script>`) + `"></iframe>`)
	console := w.ok("chrome_console", nil)
	equal(t, "first", console.str("messages.0.text"), `hello 1 {a: "b"} [2]`)
	contains(t, console.str("exceptions.0.text"), "missing is not defined")
	lacks(t, console.text, marker)
	equal(t, "only errors", w.ok("chrome_console", args{"onlyErrors": true}).num("messageCount"), 1)
	equal(t, "pattern", w.ok("chrome_console", args{"pattern": "/^HEL/i"}).num("messageCount"), 1)
	equal(t, "no exceptions", w.ok("chrome_console", args{"includeExceptions": false}).num("exceptionCount"), 0)
	equal(t, "limit", w.ok("chrome_console", args{"limit": 1}).get("messageLimitReached"), true)
	w.fails("bad_argument", "chrome_console", args{"pattern": "("})
	w.click("a")
	equal(t, "on the next page", w.ok("chrome_console", nil).num("messageCount"), 0)
	equal(t, "in the buffer", w.ok("chrome_console", args{"mode": "buffer", "clearAfterRead": true}).num("messageCount"), 2)
	equal(t, "after clearing", w.ok("chrome_console", args{"buffer": true}).num("messageCount"), 0)
	w.script(`for (let i = 0; i < 10_005; i++) console.log(i)`)
	equal(t, "dropped", w.ok("chrome_console", args{"maxMessages": 10_000}).num("droppedMessageCount"), 5)
}

func TestNetworkCapture(t *testing.T) {
	w := newWorld(t)
	bank := newSite(t, "bank.test")
	bank.handle("/balance", func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, marker) })
	w.site.handle("/api", func(out http.ResponseWriter, r *http.Request) { fmt.Fprint(out, "answer ", r.FormValue("n")) })
	w.site.handle("/big", func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, strings.Repeat("é", 50_000)) })
	address := w.site.page(`<img src="/picture.png"><iframe src="` + newSite(t, "app.test").page(`<script>fetch("/`+marker+`")</script>`) + `"></iframe>`)
	w.fails("not_found", "chrome_network_capture", args{"action": "stop"})
	w.ok("chrome_network_capture", args{"action": "start", "url": address, "needResponseBody": true})
	equal(t, "prompts", len(w.asked()), 1)
	w.script(`for (let n = 0; n < 150; n++) await (await fetch("/api?n=" + n, { method: "POST", body: "sent " + n, headers: { Authorization: "Bearer hidden-value" } })).text();
		await (await fetch("/big")).text(); await fetch("` + bank.origin + `/balance", { mode: "no-cors" })`)
	var all, big string
	pages := w.pages("chrome_network_capture", args{"action": "stop"})
	for _, page := range pages {
		all += page.text
		for i := range page.list("requests") {
			if strings.HasSuffix(page.str(fmt.Sprint("requests.", i, ".url")), "/big") {
				big += page.str(fmt.Sprint("requests.", i, ".responseBody"))
			}
		}
	}
	equal(t, "requestCount", pages[0].num("requestCount"), 153)
	equal(t, "the page itself", fmt.Sprint(pages[0].str("requests.0.url"), " ", pages[0].num("requests.0.status")), address+" 200")
	contains(t, all, `"sent 0"`, `"answer 0"`, `"sent 149"`, `"answer 149"`, "/balance")
	lacks(t, all, marker, "hidden-value", `picture.png","method"`)
	equal(t, "long body", big, strings.Repeat("é", 50_000))

	// The older names, and a capture that ends because the tab leaves the site.
	for _, name := range []string{"chrome_network_capture", "chrome_network_debugger"} {
		tab := w.ok(name+"_start", args{"url": address, "includeStatic": true}).num("tabId")
		w.ok("chrome_navigate", args{"tabId": tab, "url": bank.page(`<script>fetch("/balance?` + marker + `")</script>`)})
		stopped := w.ok(name+"_stop", nil)
		contains(t, stopped.text, `picture.png","method"`, `"stoppedEarlier":true`)
		lacks(t, stopped.text, bank.origin)
		equal(t, name+" has bodies", strings.Contains(stopped.text, "responseBody"), name == "chrome_network_debugger")
	}
}

func TestPerformanceTrace(t *testing.T) {
	w := newWorld(t)
	w.site.handle("/slow.css", func(out http.ResponseWriter, _ *http.Request) {
		time.Sleep(300 * time.Millisecond) // a slow server is the fixture
		out.Header().Set("Content-Type", "text/css")
	})
	w.visit(`<link rel="stylesheet" href="/slow.css"><div id="ad"></div><h1>The largest text of this page, by far</h1><script>onload = () => setTimeout(() => {
		for (const end = performance.now() + 200; performance.now() < end; );
		$("#ad").style.height = "300px"; requestAnimationFrame(() => setTimeout(() => saw("shifted"), 100)) }, 700)</script>`)
	w.site.sees(t, "shifted")
	w.fails("not_found", "performance_stop_trace", nil)
	w.ok("performance_start_trace", args{"reload": true})
	eventually(t, "the page has shifted again", func() bool { return len(w.site.events()) == 2 })
	stopped := w.ok("performance_stop_trace", args{"saveToDownloads": true})
	// These are lower bounds that the fixture makes, not speeds.
	if stopped.num("metrics.lcpMs") < 300 || stopped.num("metrics.cls") <= 0 || stopped.num("metrics.totalBlockingTimeMs") < 140 {
		t.Errorf("metrics: %s", stopped.text)
	}
	equal(t, "the file is JSON", json.Valid(must(os.ReadFile(stopped.str("saved.fullPath")))), true)
	insight := w.ok("performance_analyze_insight", nil)
	equal(t, "render-blocking", insight.str("insight.renderBlocking.0.url"), w.site.origin+"/slow.css")
	equal(t, "its duration", insight.num("insight.renderBlocking.0.durationMs") >= 290, true)
	equal(t, "longest task", insight.num("insight.longTasks.0.durationMs") >= 190, true)
	equal(t, "one insight", w.ok("performance_analyze_insight", args{"insightName": "LongTasks"}).get("insight.renderBlocking"), nil)

	w.ok("performance_start_trace", args{"autoStop": true, "durationMs": 50})
	eventually(t, "it has stopped by itself, so that another can start", func() bool { return !w.call("performance_start_trace", nil).failed })
	equal(t, "LCP without a load", w.ok("performance_stop_trace", nil).get("metrics.lcpMs"), nil)
}

func TestHistoryAndBookmarks(t *testing.T) {
	w := ownWorld(t, chromiumOptions{})
	blocked := newSite(t, "blocked.test")
	recipe, reset := w.site.page(`<title>Phở recipe</title>`), w.site.page(``)+"?token=abcdef123456"
	for _, address := range []string{recipe, reset, foreignPage(blocked)} {
		w.browser.openTab(t, address)
		w.browser.chrome(t, `chrome.bookmarks.create({ title: "Kept", url: %q })`, address)
	}
	w.user(always("block"))
	w.fails("blocked_url", "chrome_navigate", args{"url": blocked.origin})
	w.user(generous)
	for _, tool := range []string{"chrome_history", "chrome_bookmark_search", "get_windows_and_tabs"} {
		list := w.ok(tool, nil).text
		contains(t, list, recipe, "/page2")
		lacks(t, list, "blocked.test", marker, "abcdef")
	}
	equal(t, "by text", w.ok("chrome_history", args{"text": "recipe", "startTime": "2 weeks ago"}).str("items.0.title"), "Phở recipe")
	equal(t, "by a hidden credential", w.ok("chrome_history", args{"text": "abcdef"}).num("totalCount"), 0)
	equal(t, "not open", w.ok("chrome_history", args{"excludeCurrentTabs": true}).num("totalCount"), 0)
	equal(t, "until today", w.ok("chrome_history", args{"startTime": "2020-01-01", "endTime": "yesterday"}).num("totalCount"), 0)
	equal(t, "at most", w.ok("chrome_history", args{"maxResults": 1}).num("totalCount"), 1)
	w.fails("bad_argument", "chrome_history", args{"startTime": "01/02/2026"})

	w.fails("not_found", "chrome_bookmark_add", args{"url": recipe, "parentId": "Food/Soups"})
	added := w.ok("chrome_bookmark_add", args{"url": recipe, "title": "Soup", "parentId": "Food/Soups", "createFolder": true})
	equal(t, "folderCreated", added.get("folderCreated"), true)
	w.open(w.site.origin + "/done")
	equal(t, "current tab", w.ok("chrome_bookmark_add", args{"parentId": "food"}).str("bookmark.title"), "Done")
	equal(t, "in the folder", w.ok("chrome_bookmark_search", args{"folderPath": "Food"}).num("totalResults"), 2)
	equal(t, "by query", w.ok("chrome_bookmark_search", args{"query": "soup"}).str("bookmarks.0.id"), added.str("bookmark.id"))
	w.ok("chrome_bookmark_delete", args{"url": recipe, "title": "Kept"})
	w.ok("chrome_bookmark_delete", args{"bookmarkId": added.str("bookmark.id")})
	w.fails("not_found", "chrome_bookmark_delete", args{"bookmarkId": "1"}) // a folder
	equal(t, "left", w.browser.chrome(t, `(await chrome.bookmarks.search({})).filter((b) => b.url).length`), "3")
}

func TestJavaScript(t *testing.T) {
	w := newWorld(t)
	w.visit(`<p id="p">Text</p><script>var fromThePage = 7</script>`)
	for code, want := range map[string]string{
		`return fromThePage`: "7", `return await Promise.resolve("é")`: "é", `const fetch = 1; return { fetch } // end`: `{"fetch":1}`, `1`: "undefined",
		`const o = { n: 1n, s: new Set([$("#p")]) }; o.o = o; return o`: `{"n":"1","s":["<p#p>"],"o":"[circular]"}`,
		"/*" + strings.Repeat("я", 1<<20) + "*/ return 'chunked'":       "chunked",
	} {
		equal(t, code[:min(len(code), 60)], w.script(code), want)
	}
	lacks(t, fmt.Sprint(w.asked()[1].Choices), "task")
	contains(t, w.fails("script_failed", "chrome_javascript", args{"code": `throw new Error("no luck")`}), "no luck")
	contains(t, w.fails("script_failed", "chrome_javascript", args{"code": `return (`}), "SyntaxError")
	cut := w.ok("chrome_javascript", args{"code": `return "é".repeat(100)`, "maxOutputBytes": 5})
	equal(t, "cut", fmt.Sprint(cut.str("result"), cut.get("truncated")), "éétrue")
	equal(t, "parts of a long value", len(w.pages("chrome_javascript", args{"code": `return "x".repeat(50_000)`})), 2)
	contains(t, w.fails("unsupported", "chrome_userscript", args{"action": "list"}), "chrome_javascript")
}

func TestInjectedScriptEndsWithItsTask(t *testing.T) {
	w := newWorld(t)
	w.visit(`<script>var fromThePage = 7</script>`)
	w.fails("not_found", "chrome_send_command_to_inject_script", args{"eventName": "x"})
	for world, want := range map[string]string{"MAIN": `add "q" number`, "ISOLATED": `add "q" undefined`} {
		w.ok("chrome_inject_script", args{"type": world, "jsScript": `addEventListener("chrome-mcp:execute", ({ detail: d }) =>
			dispatchEvent(new CustomEvent("chrome-mcp:response", { detail: { requestId: d.requestId, data: [d.action, d.payload, typeof fromThePage].join(" ") } })), { once: true })`})
		equal(t, world, w.ok("chrome_send_command_to_inject_script", args{"eventName": "add", "payload": `"q"`}).str("result"), want)
	}
	contains(t, w.asked()[1].Action, "task ends")
	w.home.run(t, "stop")
	eventually(t, "the page is reloaded", func() bool { return len(w.site.seen("/page1")) > 1 })
}

func TestBatch(t *testing.T) {
	w := newWorld(t)
	step := func(tool string, arguments args) args { return args{"tool": "chrome_" + tool, "arguments": arguments} }
	address := w.site.page(`<form action="/done"><input name="q" id="q"><button id="go">Find</button></form>`)
	w.user(always("once"))
	done := w.ok("chrome_batch", args{"steps": []args{
		step("navigate", args{"url": address}), step("fill_or_select", args{"selector": "#q", "value": "tea"}), step("keyboard", args{"keys": "s"}),
		step("screenshot", nil), step("click_element", args{"selector": "#go"}), step("read_page", nil),
	}})
	equal(t, "prompts", len(w.asked()), 1)
	contains(t, w.asked()[0].Detail, "1. Open “"+address, "2. Type “tea”", "5. Click")
	equal(t, "query", w.site.seen("/done")[0].Query, "q=teas")
	contains(t, done.str("results.5.pageContent"), "Thank you")
	equal(t, "pictures", len(done.pictures), 1)

	w.visit(`<button id="a" onclick="saw('a')">A</button><button id="b" disabled>B</button><button id="c" onclick="saw('c')">C</button>`)
	click := func(id string) args { return step("click_element", args{"selector": id}) }
	w.fails("bad_argument", "chrome_batch", args{"steps": []args{click("#c"), step("click_element", args{"selector": 1})}})
	w.fails("bad_argument", "chrome_batch", args{"steps": []args{click("#c"), step("batch", nil)}})
	contains(t, w.fails("disabled", "chrome_batch", args{"steps": []args{click("#a"), click("#b"), click("#c")}}), "1 of 3 steps were done", `Step 1 gave {`)
	w.sawOnly(w.site, "a")
}
