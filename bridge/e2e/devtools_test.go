package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/tools/devtools"
)

// devToolsWorld is newWorld with an agent that speaks chrome-devtools-mcp's vocabulary.
func devToolsWorld(t *testing.T) *world {
	w := newWorld(t)
	w.agent = connect(t, w.endpoint+"/devtools", w.token)
	return w
}

func firstMatch(t testing.TB, text, pattern string) string {
	t.Helper()
	found := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if found == nil {
		t.Fatalf("no %s in:\n%.3000s", pattern, text)
	}
	return found[1]
}

func uid(t testing.TB, snapshot, label string) string {
	t.Helper()
	return firstMatch(t, snapshot, `uid=(\d+_\d+) `+regexp.QuoteMeta(label))
}

func selectedPage(t testing.TB, pages string) int {
	t.Helper()
	return must(strconv.Atoi(firstMatch(t, pages, `(?m)^(\d+): .*\[selected\]`)))
}

func (w *world) newPage(html string) (snapshot string) {
	w.t.Helper()
	w.ok("new_page", args{"url": w.site.page(html)})
	return w.ok("take_snapshot", nil).text
}

func TestDevToolsDenyingEverythingLeavesNoTrace(t *testing.T) {
	w := devToolsWorld(t)
	w.browser.openTab(t, w.site.page(`<title>`+marker+`</title>`+marker+`<input aria-label="A"><input type="file" aria-label="F"><script>console.log("`+marker+`");
		for (const type of ["click", "mousemove", "keydown", "input", "focusin", "pagehide"]) addEventListener(type, () => saw(type), true)</script>`))
	w.user(always("once"))
	page, snapshot := selectedPage(t, w.ok("list_pages", nil).text), w.ok("take_snapshot", nil).text
	field, effect, folder := uid(t, snapshot, `textbox "A"`), w.site.origin+"/saw?effect", t.TempDir()
	calls := map[string]args{
		"new_page": {"url": effect}, "navigate_page": {"url": effect, "pageId": page}, "navigate": {"url": effect}, "mcp_navigate": {"type": "reload"},
		"select_page": {"pageId": page}, "resize_page": {"width": 300, "height": 300}, "click": {"uid": field}, "hover": {"uid": field},
		"drag": {"from_uid": field, "to_uid": field}, "fill": {"uid": field, "value": "x"}, "fill_form": {"elements": []args{{"uid": field, "value": "x"}, {"uid": field, "value": "y"}}},
		"press_key": {"key": "x"}, "type_text": {"text": "x"}, "upload_file": {"uid": uid(t, snapshot, `button "F"`), "filePaths": []string{binary}},
		"wait_for": {"text": []string{"x"}}, "evaluate_script": {"function": "() => saw('script')"}, "emulate": {"viewport": "300x300"},
		"take_screenshot": {"filePath": folder + "/a.png"}, "get_console_message": {"msgid": 1}, "get_network_request": {"reqid": 1},
	}
	nothingThere := map[string]args{
		"handle_dialog": {"action": "accept"}, "performance_stop_trace": {}, "performance_analyze_insight": {"insightSetId": "x", "insightName": "x"},
	}
	for _, tool := range devtools.All() {
		w.user(always("deny"))
		if name := tool.Definition.Name; nothingThere[name] != nil {
			w.fails("not_found", name, nothingThere[name])
		} else {
			lacks(t, w.fails("denied", name, calls[name]), marker)
			equal(t, "prompts of "+name, len(w.asked()), 1)
		}
	}
	w.sawOnly(w.site)
	equal(t, "tabs", len(w.browser.tabs(t)), 2)
	equal(t, "files", len(must(os.ReadDir(folder))), 0)
}

func TestDevToolsPages(t *testing.T) {
	w := devToolsWorld(t)
	users := newSite(t, "other.test").page(`<title>` + marker + `</title>`)
	w.browser.openTab(t, users)
	local := newSite(t, "127.0.0.1")

	// The user's tab is neither replaced nor named, and the list after a navigation costs no prompt.
	opened := w.ok("navigate", args{"url": strings.TrimPrefix(local.origin, "http://") + "/done"}).text
	contains(t, opened, "Successfully navigated to "+local.origin+"/done.", ": Done ("+local.origin+"/done) [selected]")
	lacks(t, opened, marker, "other.test")
	equal(t, "prompts", len(w.asked()), 1)
	own := selectedPage(t, opened)
	equal(t, "the same page goes on", selectedPage(t, w.ok("mcp_navigate", args{"url": w.site.origin + "/done"}).text), own)
	equal(t, "new_page reuses it", selectedPage(t, w.ok("new_page", args{"url": w.site.origin + "/done"}).text) == own, false)
	contains(t, w.ok("navigate_page", args{"pageId": own, "type": "back"}).text, "Successfully navigated back to "+local.origin)

	picked := must(strconv.Atoi(firstMatch(t, w.ok("list_pages", nil).text, `(?m)^(\d+): `+marker)))
	equal(t, "selected", selectedPage(t, w.ok("select_page", args{"pageId": picked}).text), picked)
	w.user(always("deny"))
	w.fails("denied", "navigate_page", args{"url": w.site.origin + "/done"})
	equal(t, "replacing a picked tab", w.asked()[0].needs("tabs.manage", ""), true)

	w.user(generous)
	snapshot := w.newPage(`<a href="/done" target="_blank">Out</a><input aria-label="A"><script>onbeforeunload = (e) => e.preventDefault()</script>`)
	contains(t, w.ok("click", args{"uid": uid(t, snapshot, `link "Out"`), "includeSnapshot": true}).text, "## Opened pages", "## Latest page snapshot")
	w.ok("click", args{"uid": uid(t, snapshot, `textbox "A"`)})
	away := args{"url": w.site.at("/away", `<title>Away</title>`), "handleBeforeUnload": "dismiss"}
	w.ok("navigate_page", away)
	equal(t, "left", len(w.site.seen("/away")), 0)
	delete(away, "handleBeforeUnload")
	contains(t, w.ok("navigate_page", away).text, "Accepted a beforeunload dialog.", "Away (")

	contains(t, w.fails("stale_ref", "click", args{"uid": uid(t, snapshot, `link "Out"`)}), "fresh uids")
	w.fails("stale_ref", "fill", args{"uid": "", "value": "x"})
	contains(t, w.fails("no_such_tab", "take_snapshot", args{"pageId": 99999}), "list_pages")
	w.ok("close_page", args{"pageId": own})
	lacks(t, w.fails("no_such_tab", "take_snapshot", args{"pageId": own}), "get_windows_and_tabs", "chrome_")
	for tool, arguments := range map[string]args{"navigate_page": {}, "evaluate_script": {}, "emulate": {"viewport": "wide"}, "press_key": {"key": "Nothing"}} {
		w.fails("bad_argument", tool, arguments)
	}
	w.fails("unsupported", "chrome_navigate", nil)

	part, rows := w.newPage(strings.Repeat(`<p>A row of the long page</p>`, 3000)), 0
	for ; strings.Contains(part, "with cursor"); part = w.ok("take_snapshot", args{"cursor": firstMatch(t, part, `with cursor "(.+)"`)}).text {
		rows += strings.Count(part, "A row")
	}
	equal(t, "rows", rows+strings.Count(part, "A row"), 3000)
}

func TestDevToolsFilesAndScriptsNeedTheirScopes(t *testing.T) {
	w := devToolsWorld(t)
	w.newPage(`<title>Files</title><input type="password" value="hunter2-secret">`)
	folder := t.TempDir()
	saved := func(tool string, arguments args) (path, content string) {
		t.Helper()
		w.user(generous)
		path = firstMatch(t, w.ok(tool, arguments).text, `to (/.+)\.`)
		equal(t, tool+" needs files.download", w.asked()[0].needs("files.download", w.site.origin), true)
		contains(t, w.asked()[0].Action, path)
		return path, string(must(os.ReadFile(path)))
	}
	path, content := saved("take_screenshot", args{"filePath": folder + "/new/my shot.png"})
	equal(t, "picture", path+content[1:4], folder+"/new/my shot.pngPNG")
	path, _ = saved("take_screenshot", args{"filePath": path})
	equal(t, "a file is never replaced", path, folder+"/new/my shot (2).png")
	path, content = saved("take_snapshot", args{"filePath": "../../page.sh"})
	equal(t, "a relative path", path, filepath.Join(string(w.home), "downloads", "page.txt"))
	contains(t, content, `RootWebArea "Files"`)
	check(t, os.Symlink(folder+"/new", folder+"/link"))
	path, content = saved("evaluate_script", args{"function": "() => $('input').value", "filePath": folder + "/link/run.desktop"})
	equal(t, "a link is shown as what it is", path, folder+"/new/run.json")
	lacks(t, content, "hunter2")

	check(t, os.WriteFile(folder+"/s.js", []byte("\ufeffvar n = 6;\r\nn * 7"), 0o600))
	w.user(generous)
	contains(t, w.ok("evaluate_script", args{"sourcePath": folder + "/s.js", "format": "script"}).text, "\n42\n")
	equal(t, "sourcePath needs files.upload", w.asked()[0].needs("files.upload", w.site.origin), true)
	contains(t, w.asked()[0].Detail, "n * 7")
	w.ok("evaluate_script", args{"function": "() => saw(prompt('Name?'))", "dialogAction": "Ann"})

	// An init script runs on the site that was approved, for one navigation.
	other := newSite(t, "other.test")
	framed := w.site.page(`<iframe src="` + other.page(`<script>saw("frame " + window.early)</script>`) + `"></iframe><script>saw("page " + window.early)</script>`)
	w.user(generous)
	w.ok("navigate_page", args{"url": framed, "initScript": "var early = 1"})
	equal(t, "initScript needs page.script", w.asked()[0].needs("page.script", w.site.origin), true)
	contains(t, w.asked()[0].Detail, "var early = 1")
	other.sees(t, "frame undefined")
	w.fails("script_failed", "navigate_page", args{"url": framed, "initScript": "} window.early = 2; {"})
	w.ok("navigate_page", args{"type": "reload", "ignoreCache": true})
	equal(t, "cache", w.site.receives(t, "/page2").Header.Get("Cache-Control"), "no-cache")
	w.sawOnly(w.site, "Ann", "page 1", "page undefined")
}

func TestDevToolsWatchesAndEmulates(t *testing.T) {
	w := devToolsWorld(t)
	foreign := newSite(t, "other.test")
	w.site.handle("/data", func(out http.ResponseWriter, _ *http.Request) { fmt.Fprint(out, "three orders") })
	w.newPage(`<link rel="stylesheet" href="` + foreign.at("/private", marker) + `"><script>console.log("one"); console.error("two", 2);
		fetch("/data", { method: "POST", body: "ask", headers: { Authorization: "Bearer hidden-7431" } }).then((r) => r.text()).then((text) => document.body.append(text))</script><body>`)
	w.ok("wait_for", args{"text": []string{"three orders"}})
	contains(t, w.ok("list_console_messages", args{"pageSize": 1, "pageIdx": 1}).text, "Showing 2-2 of", "msgid=2 [error] two 2 (2 args)")
	contains(t, w.ok("get_console_message", args{"msgid": 1}).text, "Message: log> one")
	contains(t, w.ok("list_network_requests", nil).text, w.site.origin+"/data [200]")

	w.user(generous)
	w.ok("emulate", args{"extraHttpHeaders": `{"X-Test":"1"}`, "networkConditions": "Fast 4G", "cpuThrottlingRate": 1, "geolocation": "48.85,2.29"})
	equal(t, "headers need network.send", w.asked()[0].needs("network.send", w.site.origin), true)
	w.ok("navigate_page", args{"type": "reload"})
	w.ok("wait_for", args{"text": []string{"three orders"}})
	equal(t, "header", w.site.receives(t, "/data").Header.Get("X-Test"), "1")
	listed := w.ok("list_network_requests", nil).text
	contains(t, listed, "Showing 1-3 of 3")
	contains(t, w.ok("list_network_requests", args{"includePreservedRequests": true, "resourceTypes": []string{"fetch"}}).text, "Showing 1-2 of 2")
	get := func(pattern string) string {
		return w.ok("get_network_request", args{"reqid": must(strconv.Atoi(firstMatch(t, listed, `reqid=(\d+) `+pattern)))}).text
	}
	detail := get(`POST \S+/data`)
	contains(t, detail, "Status: 200", "### Request Body\nask", "### Response Body\nthree orders")
	lacks(t, detail+get(`GET \S+/private`), "hidden-7431", marker)

	w.ok("emulate", args{"networkConditions": "Offline", "extraHttpHeaders": ""})
	contains(t, w.ok("evaluate_script", args{"function": `() => fetch("/saw?offline").catch(String)`}).text, "Failed to fetch")
	w.ok("emulate", nil)
	w.ok("performance_start_trace", args{"autoStop": false})
	equal(t, "header once cleared", w.site.receives(t, "/page1").Header.Get("X-Test"), "")
	contains(t, w.ok("performance_stop_trace", nil).text, "The performance trace has been stopped.", "CLS")
	contains(t, w.ok("performance_analyze_insight", args{"insightSetId": "NAVIGATION_0", "insightName": "RenderBlocking"}).text, "/private")
}

func TestIsolatedContextsShareNothing(t *testing.T) {
	lent, _ := cleanWorld(t)
	w := lent.forTest(t)
	w.agent = connect(t, w.endpoint+"/devtools", w.token)
	cookie := func(name string) bool {
		contains(t, w.ok("new_page", args{"url": w.site.origin + "/done", "isolatedContext": name}).text, "[selected] isolatedContext="+name)
		return signedIn(&http.Request{Header: w.site.receives(t, "/done").Header})
	}
	w.ok("new_page", args{"url": w.site.origin + "/login", "isolatedContext": "ann"})
	equal(t, "in the same context", cookie("ann"), true)
	equal(t, "in another", cookie("bob"), false)
	equal(t, "prompts", len(w.asked()), 1)
}
