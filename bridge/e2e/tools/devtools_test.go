package tools_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/tools/devtools"
)

// devToolsWorld is harness.NewWorld with an agent that speaks chrome-devtools-mcp's vocabulary.
func devToolsWorld(t *testing.T) *harness.World {
	w := harness.NewWorld(t)
	w.Agent = harness.Connect(t, w.Endpoint+"/devtools", w.Token)
	return w
}

func newPage(w *harness.World, html string) (snapshot string) {
	w.T.Helper()
	w.OK("new_page", args{"url": w.Site.Page(html)})
	return w.OK("take_snapshot", nil).Text
}

func TestDevToolsDenyingEverythingLeavesNoTrace(t *testing.T) {
	t.Parallel()
	w := devToolsWorld(t)
	w.Browser.OpenTab(t,
		w.Site.Page(`<title>`+harness.Marker+`</title>`+harness.Marker+
			`<input aria-label="A"><input type="file" aria-label="F"><script>console.log("`+harness.Marker+`");
		for (const type of ["click", "mousemove", "keydown", "input", "focusin", "pagehide"]) addEventListener(type, () => saw(type), true)</script>`))
	w.User(harness.Always("once"))
	page := harness.SelectedPage(t, w.OK("list_pages", nil).Text)
	snapshot := w.OK("take_snapshot", nil).Text
	field := harness.UID(t, snapshot, `textbox "A"`)
	effect := w.Site.Origin + "/saw?effect"
	folder := t.TempDir()
	calls := map[string]args{
		"new_page": {"url": effect}, "navigate_page": {"url": effect, "pageId": page}, "navigate": {"url": effect},
		"mcp_navigate": {"type": "reload"},
		"select_page":  {"pageId": page}, "resize_page": {"width": 300, "height": 300}, "click": {"uid": field},
		"hover": {"uid": field},
		"drag":  {"from_uid": field, "to_uid": field}, "fill": {"uid": field, "value": "x"},
		"fill_form": {"elements": []args{{"uid": field, "value": "x"}, {"uid": field, "value": "y"}}},
		"press_key": {"key": "x"}, "type_text": {"text": "x"},
		"upload_file": {"uid": harness.UID(t, snapshot, `button "F"`), "filePaths": []string{harness.Binary}},
		"wait_for":    {"text": []string{"x"}}, "evaluate_script": {"function": "() => saw('script')"},
		"emulate":         {"viewport": "300x300"},
		"take_screenshot": {"filePath": folder + "/a.png"}, "get_console_message": {"msgid": 1},
		"get_network_request": {"reqid": 1},
	}
	nothingThere := map[string]args{
		"handle_dialog": {"action": "accept"}, "performance_stop_trace": {},
		"performance_analyze_insight": {"insightSetId": "x", "insightName": "x"},
	}
	for _, tool := range devtools.All() {
		w.User(harness.Always("deny"))
		if name := tool.Definition.Name; nothingThere[name] != nil {
			w.Fails("not_found", name, nothingThere[name])
		} else {
			check.Lacks(t, w.Fails("denied", name, calls[name]), harness.Marker)
			check.Equal(t, "prompts of "+name, len(w.Asked()), 1)
		}
	}
	w.SawOnly(w.Site)
	check.Equal(t, "tabs", len(w.Browser.Tabs(t)), 2)
	check.Equal(t, "files", len(check.Must(os.ReadDir(folder))), 0)
}

func TestDevToolsPages(t *testing.T) {
	t.Parallel()
	w := devToolsWorld(t)
	users := harness.NewSite(t, "other.test").Page(`<title>` + harness.Marker + `</title>`)
	w.Browser.OpenTab(t, users)
	local := harness.NewSite(t, "127.0.0.1")

	// The user's tab is neither replaced nor named, and the list after a navigation costs no prompt.
	opened := w.OK("navigate", args{"url": strings.TrimPrefix(local.Origin, "http://") + "/done"}).Text
	check.Contains(t, opened, "Successfully navigated to "+local.Origin+"/done.",
		": Done ("+local.Origin+"/done) [selected]")
	check.Lacks(t, opened, harness.Marker, "other.test")
	check.Equal(t, "prompts", len(w.Asked()), 1)
	own := harness.SelectedPage(t, opened)
	check.Equal(t, "the same page goes on",
		harness.SelectedPage(t, w.OK("mcp_navigate", args{"url": w.Site.Origin + "/done"}).Text), own)
	check.Equal(t, "new_page reuses it",
		harness.SelectedPage(t, w.OK("new_page", args{"url": w.Site.Origin + "/done"}).Text) == own, false)
	check.Contains(t, w.OK("navigate_page", args{"pageId": own, "type": "back"}).Text,
		"Successfully navigated back to "+local.Origin)

	picked := check.Must(strconv.Atoi(harness.FirstMatch(t, w.OK("list_pages", nil).Text, `(?m)^(\d+): `+harness.Marker)))
	check.Equal(t, "selected", harness.SelectedPage(t, w.OK("select_page", args{"pageId": picked}).Text), picked)
	w.User(harness.Always("deny"))
	w.Fails("denied", "navigate_page", args{"url": w.Site.Origin + "/done"})
	check.Equal(t, "replacing a picked tab", w.Asked()[0].Needs("tabs.manage", ""), true)

	w.User(harness.Generous)
	snapshot := newPage(w,
		`<a href="/done" target="_blank">Out</a><input aria-label="A"><script>onbeforeunload = (e) => e.preventDefault()</script>`)
	check.Contains(t, w.OK("click", args{"uid": harness.UID(t, snapshot, `link "Out"`), "includeSnapshot": true}).Text,
		"## Opened pages", "## Latest page snapshot")
	w.OK("click", args{"uid": harness.UID(t, snapshot, `textbox "A"`)})
	away := args{"url": w.Site.At("/away", `<title>Away</title>`), "handleBeforeUnload": "dismiss"}
	w.OK("navigate_page", away)
	check.Equal(t, "left", len(w.Site.Seen("/away")), 0)
	delete(away, "handleBeforeUnload")
	check.Contains(t, w.OK("navigate_page", away).Text, "Accepted a beforeunload dialog.", "Away (")

	check.Contains(t, w.Fails("stale_ref", "click", args{"uid": harness.UID(t, snapshot, `link "Out"`)}), "fresh uids")
	w.Fails("stale_ref", "fill", args{"uid": "", "value": "x"})
	check.Contains(t, w.Fails("no_such_tab", "take_snapshot", args{"pageId": 99999}), "list_pages")
	w.OK("close_page", args{"pageId": own})
	check.Lacks(t, w.Fails("no_such_tab", "take_snapshot", args{"pageId": own}), "get_windows_and_tabs", "chrome_")
	for tool, arguments := range map[string]args{
		"navigate_page": {}, "evaluate_script": {}, "emulate": {"viewport": "wide"}, "press_key": {"key": "Nothing"},
	} {
		w.Fails("bad_argument", tool, arguments)
	}
	w.Fails("unsupported", "chrome_navigate", nil)

	part := newPage(w, strings.Repeat(`<p>A row of the long page</p>`, 3000))
	rows := 0
	for ; strings.Contains(part, "with cursor"); part = w.OK("take_snapshot",
		args{"cursor": harness.FirstMatch(t, part, `with cursor "(.+)"`)}).Text {
		rows += strings.Count(part, "A row")
	}
	check.Equal(t, "rows", rows+strings.Count(part, "A row"), 3000)
}

func TestDevToolsFilesAndScriptsNeedTheirScopes(t *testing.T) {
	t.Parallel()
	w := devToolsWorld(t)
	newPage(w, `<title>Files</title><input type="password" value="hunter2-secret">`)
	folder := t.TempDir()
	saved := func(tool string, arguments args) (path, content string) {
		t.Helper()
		w.User(harness.Generous)
		path = harness.FirstMatch(t, w.OK(tool, arguments).Text, `to (/.+)\.`)
		check.Equal(t, tool+" needs files.download", w.Asked()[0].Needs("files.download", w.Site.Origin), true)
		check.Contains(t, w.Asked()[0].Action, path)
		return path, string(check.Must(os.ReadFile(path)))
	}
	path, content := saved("take_screenshot", args{"filePath": folder + "/new/my shot.png"})
	check.Equal(t, "picture", path+content[1:4], folder+"/new/my shot.pngPNG")
	path, _ = saved("take_screenshot", args{"filePath": path})
	check.Equal(t, "a file is never replaced", path, folder+"/new/my shot (2).png")
	path, content = saved("take_snapshot", args{"filePath": "../../page.sh"})
	check.Equal(t, "a relative path", path, filepath.Join(string(w.Home), "downloads", "page.txt"))
	check.Contains(t, content, `RootWebArea "Files"`)
	check.NoError(t, os.Symlink(folder+"/new", folder+"/link"))
	path, content = saved("evaluate_script",
		args{"function": "() => $('input').value", "filePath": folder + "/link/run.desktop"})
	check.Equal(t, "a link is shown as what it is", path, folder+"/new/run.json")
	check.Lacks(t, content, "hunter2")

	check.NoError(t, os.WriteFile(folder+"/s.js", []byte("\ufeffvar n = 6;\r\nn * 7"), 0o600))
	w.User(harness.Generous)
	check.Contains(t, w.OK("evaluate_script", args{"sourcePath": folder + "/s.js", "format": "script"}).Text, "\n42\n")
	check.Equal(t, "sourcePath needs files.upload", w.Asked()[0].Needs("files.upload", w.Site.Origin), true)
	check.Contains(t, w.Asked()[0].Detail, "n * 7")
	w.OK("evaluate_script", args{"function": "() => saw(prompt('Name?'))", "dialogAction": "Ann"})

	// An init script runs on the site that was approved, for one navigation.
	other := harness.NewSite(t, "other.test")
	framed := w.Site.Page(`<iframe src="` + other.Page(`<script>saw("frame " + window.early)</script>`) +
		`"></iframe><script>saw("page " + window.early)</script>`)
	w.User(harness.Generous)
	w.OK("navigate_page", args{"url": framed, "initScript": "var early = 1"})
	check.Equal(t, "initScript needs page.script", w.Asked()[0].Needs("page.script", w.Site.Origin), true)
	check.Contains(t, w.Asked()[0].Detail, "var early = 1")
	other.Sees(t, "frame undefined")
	w.Fails("script_failed", "navigate_page", args{"url": framed, "initScript": "} window.early = 2; {"})
	w.OK("navigate_page", args{"type": "reload", "ignoreCache": true})
	check.Equal(t, "cache", w.Site.Receives(t, "/page2").Header.Get("Cache-Control"), "no-cache")
	w.SawOnly(w.Site, "Ann", "page 1", "page undefined")
}

func TestDevToolsWatchesAndEmulates(t *testing.T) {
	t.Parallel()
	w := devToolsWorld(t)
	foreign := harness.NewSite(t, "other.test")
	w.Site.Handle("/data", func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, "three orders") })
	newPage(w, `<link rel="stylesheet" href="`+foreign.At("/private",
		harness.Marker)+`"><script>console.log("one"); console.error("two", 2);
		fetch("/data", { method: "POST", body: "ask", headers: { Authorization: "Bearer hidden-7431" } }).then((r) => r.text()).then((text) => document.body.append(text))</script><body>`)
	w.OK("wait_for", args{"text": []string{"three orders"}})
	check.Contains(t, w.OK("list_console_messages", args{"pageSize": 1, "pageIdx": 1}).Text, "Showing 2-2 of",
		"msgid=2 [error] two 2 (2 args)")
	check.Contains(t, w.OK("get_console_message", args{"msgid": 1}).Text, "Message: log> one")
	check.Contains(t, w.OK("list_network_requests", nil).Text, w.Site.Origin+"/data [200]")

	w.User(harness.Generous)
	w.OK("emulate", args{
		"extraHttpHeaders": `{"X-Test":"1"}`, "networkConditions": "Fast 4G", "cpuThrottlingRate": 1,
		"geolocation": "48.85,2.29",
	})
	check.Equal(t, "headers need network.send", w.Asked()[0].Needs("network.send", w.Site.Origin), true)
	w.OK("navigate_page", args{"type": "reload"})
	w.OK("wait_for", args{"text": []string{"three orders"}})
	check.Equal(t, "header", w.Site.Receives(t, "/data").Header.Get("X-Test"), "1")
	listed := w.OK("list_network_requests", nil).Text
	check.Contains(t, listed, "Showing 1-3 of 3")
	check.Contains(t, w.OK("list_network_requests",
		args{"includePreservedRequests": true, "resourceTypes": []string{"fetch"}}).Text, "Showing 1-2 of 2")
	get := func(pattern string) string {
		return w.OK("get_network_request",
			args{"reqid": check.Must(strconv.Atoi(harness.FirstMatch(t, listed, `reqid=(\d+) `+pattern)))}).Text
	}
	detail := get(`POST \S+/data`)
	check.Contains(t, detail, "Status: 200", "### Request Body\nask", "### Response Body\nthree orders")
	check.Lacks(t, detail+get(`GET \S+/private`), "hidden-7431", harness.Marker)

	w.OK("emulate", args{"networkConditions": "Offline", "extraHttpHeaders": ""})
	check.Contains(t, w.OK("evaluate_script", args{"function": `() => fetch("/saw?offline").catch(String)`}).Text,
		"Failed to fetch")
	w.OK("emulate", nil)
	w.OK("performance_start_trace", args{"autoStop": false})
	check.Equal(t, "header once cleared", w.Site.Receives(t, "/page1").Header.Get("X-Test"), "")
	check.Contains(t, w.OK("performance_stop_trace", nil).Text, "The performance trace has been stopped.", "CLS")
	check.Contains(t, w.OK("performance_analyze_insight",
		args{"insightSetId": "NAVIGATION_0", "insightName": "RenderBlocking"}).Text, "/private")
}

func TestIsolatedContextsShareNothing(t *testing.T) {
	t.Parallel()
	lent, _ := harness.CleanWorld(t)
	w := lent.ForTest(t)
	w.Agent = harness.Connect(t, w.Endpoint+"/devtools", w.Token)
	cookie := func(name string) bool {
		check.Contains(t, w.OK("new_page", args{"url": w.Site.Origin + "/done", "isolatedContext": name}).Text,
			"[selected] isolatedContext="+name)
		return harness.SignedIn(&http.Request{Header: w.Site.Receives(t, "/done").Header})
	}
	w.OK("new_page", args{"url": w.Site.Origin + "/login", "isolatedContext": "ann"})
	check.Equal(t, "in the same context", cookie("ann"), true)
	check.Equal(t, "in another", cookie("bob"), false)
	check.Equal(t, "prompts", len(w.Asked()), 1)
}
