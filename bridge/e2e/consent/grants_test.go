package consent_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/tools"
	"github.com/tabwarden/tabwarden/extension"
)

// Every registered tool is called, so a new one cannot be left out: it fails here until it has arguments below.
func TestDenyingEverythingLeavesNoTrace(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	address := w.Site.Page(`<title>` + harness.Marker + `</title><p>` + harness.Marker +
		`</p><input id="a"><input id="f" type="file"><div style="height:3000px"></div><button id="b">Go</button><script>
		for (const type of ["click", "mousemove", "keydown", "input", "scroll", "focusin", "drop", "pagehide"]) addEventListener(type, () => saw(type), true)</script>`)
	tab := w.Browser.OpenTab(t, address)
	w.Browser.Chrome(t, `chrome.bookmarks.create({ title: %q, url: %q })`, harness.Marker, address)
	effect := w.Site.Origin + "/saw?effect"
	calls := map[string][]args{
		"chrome_navigate": {
			{"url": effect}, {"url": effect, "tabId": tab}, {"refresh": true}, {"url": effect, "newWindow": true},
		},
		"chrome_page_tools":                {{}, {"name": "x"}},
		"chrome_ask_user":                  {{"message": "Sign in"}},
		"chrome_switch_tab":                {{"tabId": tab}},
		"chrome_close_tabs":                {{}, {"tabIds": []int64{tab}}, {"url": address}},
		"chrome_get_web_content":           {{}, {"url": effect}},
		"chrome_screenshot":                {{}, {"selector": "#b", "savePng": true}, {"savePdf": true}},
		"chrome_read_table":                {{}, {"selector": "#b", "name": "x"}},
		"chrome_click_element":             {{"selector": "#a"}, {"element": `button "Go"`}, {"element": "Gone"}, {"coordinates": args{"x": 9, "y": 9}}},
		"chrome_fill_or_select":            {{"selector": "#a", "value": "x"}},
		"chrome_keyboard":                  {{"keys": "x", "selector": "#a"}},
		"chrome_javascript":                {{"code": "saw('script')"}},
		"chrome_inject_script":             {{"type": "MAIN", "jsScript": "saw('script')"}},
		"chrome_network_request":           {{"url": effect}},
		"chrome_network_capture":           {{"action": "start"}, {"action": "start", "url": effect}},
		"chrome_upload_file":               {{"selector": "#f", "fileUrl": effect}, {"selector": "#b", "fileUrl": effect}, {"fileUrl": effect}},
		"chrome_bookmark_add":              {{"url": effect}},
		"chrome_bookmark_delete":           {{"url": address}},
		"chrome_gif_recorder":              {{"action": "start"}},
		"performance_start_trace":          {{"reload": true}},
		"chrome_request_element_selection": {{"requests": []args{{"name": "x"}}}},
		"chrome_request_access":            {{"sites": []string{address}, "scopes": []string{"page.act"}}},
		"record_replay_flow_run":           {{"flowId": "denied"}},
		"search_tabs_content":              {{"query": harness.Marker}},
		"chrome_batch": {{"steps": []args{{
			"tool": "chrome_click_element", "arguments": args{"selector": "#a"},
		}}}},
	}
	for action := range strings.FieldsSeq("left_click right_click double_click triple_click left_click_drag scroll scroll_to type key fill fill_form hover wait resize_page zoom screenshot") {
		calls["chrome_computer"] = append(calls["chrome_computer"], args{
			"action": action, "selector": "#a", "startCoordinates": args{"x": 9, "y": 9}, "text": "x", "value": "x",
			"width": 300, "height": 300,
			"elements": []args{{"selector": "#a", "value": "x"}}, "region": args{"x0": 0, "y0": 0, "x1": 9, "y1": 9},
		})
	}
	// These have nothing to act on unless an earlier call was allowed.
	nothingThere := map[string]args{
		"chrome_handle_dialog": {"action": "accept"}, "chrome_send_command_to_inject_script": {"eventName": "x"},
		"chrome_network_capture_stop": {}, "chrome_network_debugger_stop": {}, "performance_stop_trace": {},
		"performance_analyze_insight": {},
		"chrome_read_file":            {"path": "x.csv"},
		"record_replay_save":          {"name": "x"},
	}
	state := func() string {
		return w.Browser.Chrome(t,
			`[(await chrome.tabs.query({})).map((t) => [t.id, t.url, t.active, t.width]), (await chrome.bookmarks.search({})).map((b) => b.url)]`)
	}
	w.Publish(`"slug": "denied", "steps": [{"do": "navigate", "url": %q}]`, effect)
	before := state()
	compact := harness.Connect(t, w.Endpoint+"/compact", w.Token)
	for _, tool := range tools.All() {
		name := tool.Definition.Name
		if arguments, is := nothingThere[name]; is {
			w.Fails("not_found", name, arguments)
			continue
		} else if name == "record_replay_list_published" { // it tells nothing of a browser
			continue
		} else if name == "chrome_userscript" {
			w.Fails("unsupported", name, nil)
			continue
		}
		if calls[name] == nil {
			calls[name] = []args{{}}
		}
		for _, arguments := range calls[name] {
			encoded := string(check.Must(json.Marshal(arguments)))
			for route, call := range map[string]func() string{
				"/mcp":         func() string { return w.Call(name, arguments).Text },
				"/mcp/compact": func() string { return compact.Call("more_tools", args{"name": name, "arguments": encoded}).Text },
				"the shell": func() string {
					printed, failure, _ := w.Shell(name, encoded)
					return strings.TrimPrefix(failure, "tabwarden: ") + printed
				},
			} {
				w.User(harness.Always("deny"))
				said := call()
				check.Equal(t, route+" denies "+name+": "+said, strings.HasPrefix(said, "denied: "), true)
				check.Lacks(t, said, harness.Marker)
				check.Equal(t, fmt.Sprint("prompts of ", name, arguments, " on ", route), len(w.Asked()), 1)
			}
		}
	}
	w.SawOnly(w.Site)
	check.Equal(t, "loads", len(w.Site.Seen("/page1")), 1)
	check.Equal(t, "tabs and bookmarks", state(), before)
	check.Eventually(t, "no debugger is attached", func() bool { return w.Browser.Attached(t) == "0" })
	for _, e := range w.Home.Activity(t)[1:] { // the first is of publishing the flow
		check.Equal(t, e.Action, e.Decision+" "+e.Outcome, "deny denied")
	}
}

func TestWhatEachCallerMayBeGranted(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	done := args{"url": w.Site.Origin + "/done"}
	choices := func(a *harness.Agent) string {
		w.User(harness.Generous)
		a.OK("chrome_navigate", done)
		return w.Asked()[0].Client + " " + fmt.Sprint(slices.DeleteFunc(w.Asked()[0].Choices, func(c string) bool {
			return c == "mute"
		}))
	}
	check.Equal(t, "paired", choices(w.Agent), "Test Agent [deny once task always block]")
	unverified := harness.Connect(t, w.Endpoint, "")
	stranger := "Unverified: calls itself test agent (program “consent.test”) [deny once task block]"
	check.Equal(t, "with a session", choices(unverified), stranger)
	sessionless := harness.ConnectWith(t, w.Endpoint, "", "")
	check.Equal(t, "with none", choices(sessionless), stranger)

	w.User(harness.Always("deny"))
	unverified.Outline()
	harness.ConnectWith(t, w.Endpoint, w.Token, "").Outline()                   // a token needs no session
	harness.Connect(t, w.Endpoint, "").Fails("denied", "chrome_read_page", nil) // the same name is not the same caller
	sessionless.Outline()                                                       // it has a task of its own
	w.User(harness.Always("always"))                                            // it was not offered
	unverified.Fails("denied", "chrome_navigate", args{"url": harness.NewSite(t, "app.test").Origin})
}

func TestRequestAccessSparesLaterPrompts(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	local := harness.NewSite(t, "127.0.0.1")
	w.Fails("denied", "chrome_request_access", args{"sites": []string{w.Site.Origin}, "scopes": []string{"page.script"}})
	w.Fails("bad_argument", "chrome_request_access",
		args{"sites": []string{w.Site.Origin}, "scopes": []string{"files.upload"}})
	w.Fails("bad_argument", "chrome_request_access", args{"scopes": []string{"page.read"}})
	w.OK("chrome_request_access",
		args{"sites": []string{local.Origin + "/any/path"}, "scopes": []string{
			"page.act", "page.script", "tabs.list",
		}, "reason": "To test\u202e it"})
	check.Contains(t, w.Asked()[0].Action, "“To test it”")
	w.Open(local.Page(`<input id="a">`))
	w.Fill("#a", "x")
	w.Script("saw($('#a').value)")
	w.OK("get_windows_and_tabs", nil)
	local.Sees(t, "x")
	check.Equal(t, "prompts", len(w.Asked()), 1)
}

func TestStopCancelsWhatRunsAndEndsTasks(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	for name, stop := range map[string]func(){
		"command": func() { w.Home.Run(t, "stop") },
		"popup": func() {
			popup := w.Browser.OpenTab(t, "chrome-extension://"+extension.ID+"/popup.html")
			check.Eventually(t, "the popup is connected", func() bool {
				return w.Browser.PopupSays(t) == `"Connected, access is on"`
			})
			w.Browser.Evaluate(t, "popup.html", `document.querySelector("#stop").click()`)
			w.Browser.Chrome(t, `chrome.tabs.remove(%d)`, popup)
		},
	} {
		w.User(harness.Generous)
		tab := w.Visit(name)
		running := w.Start("chrome_javascript",
			args{"code": `saw("began ` + name + `"); await new Promise((r) => setTimeout(r, 60_000))`, "timeoutMs": 100_000})
		w.Site.Sees(t, "began "+name)
		w.User(harness.Always(""))
		waiting := w.Start("chrome_history", nil)
		w.AwaitPrompt(t)
		stop()
		running().FailedWith(t, "outcome_unknown")
		check.Contains(t, waiting().Text, "denied: the user pressed Stop")
		check.Eventually(t, "no debugger is attached", func() bool { return w.Browser.Attached(t) == "0" })
		w.User(harness.Always("deny"))
		w.Fails("denied", "chrome_read_page", args{"tabId": tab})
		check.Equal(t, "the tab is still open", w.Browser.Chrome(t, `(await chrome.tabs.get(%d)).id`, tab), fmt.Sprint(tab))
	}
}

func TestSlowAnswerLeavesATicketAndNoLateAction(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.Browser.OpenTab(t, w.Site.Page(`<button id="b" onclick="saw('paid')">Pay</button>`))
	w.User(harness.Always(""))
	var progress atomic.Int32
	w.Client.OnNotification(func(n mcp.JSONRPCNotification) {
		if n.Method == "notifications/progress" {
			progress.Add(1)
		}
	})
	var request mcp.CallToolRequest
	request.Params.Name = "chrome_click_element"
	request.Params.Arguments = args{"selector": "#b"}
	request.Params.Meta = &mcp.Meta{ProgressToken: 1}
	check.Contains(t, check.Must(w.Client.CallTool(t.Context(), request)).Content[0].(mcp.TextContent).Text,
		"approval_pending: ")
	check.Equal(t, "progress was sent", progress.Load() > 0, true)
	w.Answer(w.Asked()[0], "once")
	check.Eventually(t, "the late answer is in the log", func() bool {
		return strings.Contains(w.Home.Run(t, "activity"), "not_run")
	})
	w.SawOnly(w.Site)
	w.User(harness.Always("deny"))
	w.Click("#b")
	w.Fails("denied", "chrome_click_element", args{"selector": "#b"})
	w.SawOnly(w.Site, "paid")
}
