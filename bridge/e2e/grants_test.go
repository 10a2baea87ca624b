package e2e

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/tools"
	"github.com/tabwarden/tabwarden/extension"
)

// Every registered tool is called, so a new one cannot be left out: it fails here until it has arguments below.
func TestDenyingEverythingLeavesNoTrace(t *testing.T) {
	w := ownWorld(t, chromiumOptions{})
	address := w.site.page(`<title>` + marker + `</title><p>` + marker + `</p><input id="a"><input id="f" type="file"><div style="height:3000px"></div><button id="b">Go</button><script>
		for (const type of ["click", "mousemove", "keydown", "input", "scroll", "focusin", "drop", "pagehide"]) addEventListener(type, () => saw(type), true)</script>`)
	tab := w.browser.openTab(t, address)
	w.browser.chrome(t, `chrome.bookmarks.create({ title: %q, url: %q })`, marker, address)
	effect := w.site.origin + "/saw?effect"
	calls := map[string][]args{
		"chrome_navigate":                  {{"url": effect}, {"url": effect, "tabId": tab}, {"refresh": true}, {"url": effect, "newWindow": true}},
		"chrome_switch_tab":                {{"tabId": tab}},
		"chrome_close_tabs":                {{}, {"tabIds": []int64{tab}}, {"url": address}},
		"chrome_get_web_content":           {{}, {"url": effect}},
		"chrome_screenshot":                {{}, {"selector": "#b", "savePng": true}},
		"chrome_click_element":             {{"selector": "#a"}, {"coordinates": args{"x": 9, "y": 9}}},
		"chrome_fill_or_select":            {{"selector": "#a", "value": "x"}},
		"chrome_keyboard":                  {{"keys": "x", "selector": "#a"}},
		"chrome_javascript":                {{"code": "saw('script')"}},
		"chrome_inject_script":             {{"type": "MAIN", "jsScript": "saw('script')"}},
		"chrome_network_request":           {{"url": effect}},
		"chrome_network_capture":           {{"action": "start"}, {"action": "start", "url": effect}},
		"chrome_upload_file":               {{"selector": "#f", "fileUrl": effect}},
		"chrome_bookmark_add":              {{"url": effect}},
		"chrome_bookmark_delete":           {{"url": address}},
		"chrome_gif_recorder":              {{"action": "start"}},
		"performance_start_trace":          {{"reload": true}},
		"chrome_request_element_selection": {{"requests": []args{{"name": "x"}}}},
		"chrome_request_access":            {{"sites": []string{address}, "scopes": []string{"page.act"}}},
		"record_replay_flow_run":           {{"flowId": "denied"}},
		"search_tabs_content":              {{"query": marker}},
		"chrome_batch":                     {{"steps": []args{{"tool": "chrome_click_element", "arguments": args{"selector": "#a"}}}}},
	}
	for action := range strings.FieldsSeq("left_click right_click double_click triple_click left_click_drag scroll scroll_to type key fill fill_form hover wait resize_page zoom screenshot") {
		calls["chrome_computer"] = append(calls["chrome_computer"], args{
			"action": action, "selector": "#a", "startCoordinates": args{"x": 9, "y": 9}, "text": "x", "value": "x", "width": 300, "height": 300,
			"elements": []args{{"selector": "#a", "value": "x"}}, "region": args{"x0": 0, "y0": 0, "x1": 9, "y1": 9},
		})
	}
	// These have nothing to act on unless an earlier call was allowed.
	nothingThere := map[string]args{
		"chrome_handle_dialog": {"action": "accept"}, "chrome_send_command_to_inject_script": {"eventName": "x"},
		"chrome_network_capture_stop": {}, "chrome_network_debugger_stop": {}, "performance_stop_trace": {}, "performance_analyze_insight": {},
		"record_replay_save": {"name": "x"},
	}
	state := func() string {
		return w.browser.chrome(t, `[(await chrome.tabs.query({})).map((t) => [t.id, t.url, t.active, t.width]), (await chrome.bookmarks.search({})).map((b) => b.url)]`)
	}
	w.publish(`"slug": "denied", "steps": [{"do": "navigate", "url": %q}]`, effect)
	before := state()
	for _, tool := range tools.All() {
		name := tool.Definition.Name
		if arguments, is := nothingThere[name]; is {
			w.fails("not_found", name, arguments)
			continue
		} else if name == "record_replay_list_published" { // it tells nothing of a browser
			continue
		} else if name == "chrome_userscript" {
			w.fails("unsupported", name, nil)
			continue
		}
		if calls[name] == nil {
			calls[name] = []args{{}}
		}
		for _, arguments := range calls[name] {
			w.user(always("deny"))
			lacks(t, w.fails("denied", name, arguments), marker)
			equal(t, fmt.Sprint("prompts of ", name, arguments), len(w.asked()), 1)
		}
	}
	w.sawOnly(w.site)
	equal(t, "loads", len(w.site.seen("/page1")), 1)
	equal(t, "tabs and bookmarks", state(), before)
	eventually(t, "no debugger is attached", func() bool { return w.browser.attached(t) == "0" })
	for _, e := range w.home.activity(t)[1:] { // the first is of publishing the flow
		equal(t, e.Action, e.Decision+" "+e.Outcome, "deny denied")
	}
}

func TestWhatEachCallerMayBeGranted(t *testing.T) {
	w := newWorld(t)
	done := args{"url": w.site.origin + "/done"}
	choices := func(a *agent) string {
		w.user(generous)
		a.ok("chrome_navigate", done)
		return w.asked()[0].Client + " " + fmt.Sprint(slices.DeleteFunc(w.asked()[0].Choices, func(c string) bool { return c == "mute" }))
	}
	equal(t, "paired", choices(w.agent), "Test Agent [deny once task always block]")
	unverified := connect(t, w.endpoint, "")
	equal(t, "with a session", choices(unverified), "Unverified: calls itself test agent [deny once task block]")
	sessionless := connectWith(t, w.endpoint, "", "")
	equal(t, "with none", choices(sessionless), "Unverified: calls itself test agent [deny once block]")

	w.user(always("deny"))
	unverified.outline()
	connectWith(t, w.endpoint, w.token, "").outline()                   // a token needs no session
	connect(t, w.endpoint, "").fails("denied", "chrome_read_page", nil) // the same name is not the same caller
	sessionless.fails("denied", "chrome_read_page", nil)
	w.user(always("always")) // it was not offered
	unverified.fails("denied", "chrome_navigate", args{"url": newSite(t, "app.test").origin})
}

func TestRequestAccessSparesLaterPrompts(t *testing.T) {
	w := newWorld(t)
	local := newSite(t, "127.0.0.1")
	w.fails("denied", "chrome_request_access", args{"sites": []string{w.site.origin}, "scopes": []string{"page.script"}})
	w.fails("bad_argument", "chrome_request_access", args{"sites": []string{w.site.origin}, "scopes": []string{"files.upload"}})
	w.fails("bad_argument", "chrome_request_access", args{"scopes": []string{"page.read"}})
	w.ok("chrome_request_access", args{"sites": []string{local.origin + "/any/path"}, "scopes": []string{"page.act", "page.script", "tabs.list"}, "reason": "To test\u202e it"})
	contains(t, w.asked()[0].Action, "“To test it”")
	w.open(local.page(`<input id="a">`))
	w.fill("#a", "x")
	w.script("saw($('#a').value)")
	w.ok("get_windows_and_tabs", nil)
	local.sees(t, "x")
	equal(t, "prompts", len(w.asked()), 1)
}

func TestStopCancelsWhatRunsAndEndsTasks(t *testing.T) {
	w := newWorld(t)
	for name, stop := range map[string]func(){
		"command": func() { w.home.run(t, "stop") },
		"popup": func() {
			popup := w.browser.openTab(t, "chrome-extension://"+extension.ID+"/popup.html")
			eventually(t, "the popup is connected", func() bool { return w.browser.popupSays(t) == `"Connected, access is on"` })
			w.browser.evaluate(t, "popup.html", `document.querySelector("#stop").click()`)
			w.browser.chrome(t, `chrome.tabs.remove(%d)`, popup)
		},
	} {
		w.user(generous)
		tab := w.visit(name)
		running := w.start("chrome_javascript", args{"code": `saw("began ` + name + `"); await new Promise((r) => setTimeout(r, 60_000))`, "timeoutMs": 100_000})
		w.site.sees(t, "began "+name)
		w.user(always(""))
		waiting := w.start("chrome_history", nil)
		w.awaitPrompt(t)
		stop()
		running().failedWith(t, "denied")
		contains(t, waiting().text, "denied: the user pressed Stop")
		eventually(t, "no debugger is attached", func() bool { return w.browser.attached(t) == "0" })
		w.user(always("deny"))
		w.fails("denied", "chrome_read_page", args{"tabId": tab})
		equal(t, "the tab is still open", w.browser.chrome(t, `(await chrome.tabs.get(%d)).id`, tab), fmt.Sprint(tab))
	}
}

func TestSlowAnswerLeavesATicketAndNoLateAction(t *testing.T) {
	t.Parallel() // it waits for 45 s, doing nothing
	w := ownWorld(t, chromiumOptions{})
	w.browser.openTab(t, w.site.page(`<button id="b" onclick="saw('paid')">Pay</button>`))
	w.user(always(""))
	var progress atomic.Int32
	w.client.OnNotification(func(n mcp.JSONRPCNotification) {
		if n.Method == "notifications/progress" {
			progress.Add(1)
		}
	})
	var request mcp.CallToolRequest
	request.Params.Name, request.Params.Arguments, request.Params.Meta = "chrome_click_element", args{"selector": "#b"}, &mcp.Meta{ProgressToken: 1}
	contains(t, must(w.client.CallTool(t.Context(), request)).Content[0].(mcp.TextContent).Text, "approval_pending: ")
	equal(t, "progress was sent", progress.Load() > 0, true)
	w.answer(w.asked()[0], "once")
	eventually(t, "the late answer is in the log", func() bool { return strings.Contains(w.home.run(t, "activity"), "not_run") })
	w.sawOnly(w.site)
	w.user(always("deny"))
	w.click("#b")
	w.fails("denied", "chrome_click_element", args{"selector": "#b"})
	w.sawOnly(w.site, "paid")
}
