package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// hardPages are the tests that need nothing of the extension's.
var hardPages = []func(*testing.T){
	TestCoveredButtonNamesItsCover, TestOverlayThatAppearsUnderTheMouseSwallowsNoClick, TestDisabledControls, TestRefNeverFallsOnAnotherElement,
	TestShadowRoots, TestFramesAcrossOrigins, TestOrdinaryClicks, TestClickKinds, TestHoverMenu, TestDrags, TestVirtualList,
	TestSinglePageRouteAndChanges, TestFetchWhoseBodyIsNeverRead, TestPopupsAndDownloadsAreReported, TestStrictContentSecurityPolicy,
	TestFieldsHoldExactlyTheNewValue, TestInputsThatFollowOnlyTrustedEvents, TestRichTextEditorLosesItsOldContent, TestTypeaheadThatNeedsKeyEvents,
	TestValueThatThePageRefusesIsNotReportedAsDone, TestFormThatTheBrowserRefusesSaysWhy, TestKeyboard,
	TestElementThatMovesUnderThePressIsNotReportedAsClicked, TestOutline, TestScreenshots, TestWaitForText, TestInvisibleTextIsLeftOutAndCounted, TestPageDialogs, TestBeforeUnload,
}

func TestHardPagesOnOtherRoutes(t *testing.T) {
	run := func(t *testing.T, w *world, tests ...func(*testing.T)) {
		routed[t.Name()] = w
		for _, test := range slices.Concat(hardPages, tests) {
			t.Run(filepath.Ext(runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name())[1:], test)
		}
	}
	// The rest are about a site that the agent may not read, or a tab that outlives the task. A clean browser has neither.
	t.Run("port", func(t *testing.T) {
		run(t, portWorld(t), TestRedirectIsHeldHopByHop, TestForeignFrameIsNotReadClickedOrPictured, TestFillFormAsksOnce,
			TestFailedLoadIsAnError, TestBusyLoop, TestCurrentTabStaysWhenTheUserMoves)
	})
	t.Run("clean", func(t *testing.T) {
		w, _ := cleanWorld(t)
		run(t, w)
	})
}

func TestCurrentTabStaysWhenTheUserMoves(t *testing.T) {
	w := newWorld(t)
	first := w.browser.openTab(t, w.site.page(`<button onclick="saw('first')">First</button>`))
	w.browser.openTab(t, w.site.page(`Second`))
	w.browser.chrome(t, `chrome.tabs.update(%d, { active: true })`, first)
	page := w.outline()
	w.browser.openTab(t, w.site.page(`Third`))
	w.click(ref(t, page, `button "First"`))
	w.sawOnly(w.site, "first")
}

func attachment(s *site, name string) string {
	return s.handle("/"+name, func(out http.ResponseWriter, _ *http.Request) {
		out.Header().Set("Content-Disposition", "attachment; filename="+name)
		fmt.Fprint(out, "content of ", name)
	})
}

func TestDebuggingPort(t *testing.T) {
	w := portWorld(t).forTest(t)
	w.browser.openTab(t, w.site.origin+"/login")
	tab := w.open(w.site.origin + "/done")
	equal(t, "signed in", signedIn(&http.Request{Header: w.site.receives(t, "/done").Header}), true)
	contains(t, w.asked()[0].Browser, "127.0.0.1:"+w.browser.port)

	w.user(generous)
	contains(t, w.fails("unsupported", "chrome_history", nil), "extension")
	contains(t, w.fails("unsupported", "chrome_bookmark_search", nil), "extension")
	w.fails("blocked_url", "chrome_navigate", args{"url": "localhost:" + w.browser.port + "/json/list"})
	equal(t, "prompts", len(w.asked()), 0)

	w.visit(`<a href="` + attachment(w.site, "statement.txt") + `">Get</a>`)
	w.click("a")
	equal(t, "download", string(must(os.ReadFile(w.ok("chrome_handle_download", nil).str("download.filename")))), "content of statement.txt")

	// A page with unsaved work gets its say, as when the user closes it.
	unsaved := w.visit(`<input id="a"><script>onbeforeunload = (e) => e.preventDefault()</script>`)
	w.click("#a")
	w.fails("dialog_open", "chrome_close_tabs", args{"tabIds": []int64{unsaved}})
	w.ok("chrome_handle_dialog", args{"action": "dismiss"})

	window := w.ok("chrome_navigate", args{"url": w.site.page(`<title>Small</title>`), "width": 700, "height": 500})
	equal(t, "by window", w.ok("chrome_read_page", args{"windowId": window.num("windowId")}).str("title"), "Small")
	equal(t, "windows", w.ok("get_windows_and_tabs", nil).num("windowCount"), 2)

	w.browser.chrome(t, `void (await chrome.windows.create({ incognito: true, url: %q }))`, w.site.at("/private", `<title>Private</title>`))
	w.site.receives(t, "/private")
	lacks(t, w.ok("get_windows_and_tabs", nil).text, "/private")

	// Quitting the app closes no tab, and a tab keeps its id.
	before := len(w.browser.tabs(t))
	w.quit()
	equal(t, "tabs", len(w.browser.tabs(t)), before)
	w.app = serve(t, w.home, "--browser-url", w.browser.profile)
	t.Cleanup(w.quit)
	w.agent = connect(t, w.endpoint, w.token)
	contains(t, w.ok("get_windows_and_tabs", nil).text, fmt.Sprintf("%09d", tab%1e9)[3:])

	// The browser comes back on another port, which its folder names.
	w.browser.quit()
	w.home.awaitBrowsers(t, 0)
	contains(t, w.fails("no_browser", "chrome_read_page", nil), "--remote-debugging-port")
	again := startChromium(t, w.browser.home, chromiumOptions{profile: w.browser.profile})
	t.Cleanup(again.kill)
	w.home.awaitBrowsers(t, 1)
	w.visit(`<button onclick="saw('again')">Go</button>`)
	w.click("button")
	w.site.sees(t, "again")
}

func TestBadBrowserURLIsRefused(t *testing.T) {
	for _, address := range []string{"chrome", "http://127.0.0.1", "ftp://127.0.0.1:9", "70000"} {
		_, stderr, err := newHome().try("serve", "--prompt", "json", "--port", "0", "--browser-url", address)
		equal(t, address+" fails", err != nil, true)
		contains(t, stderr, "--browser-url", "http://127.0.0.1:9222")
	}
}

func TestCleanBrowser(t *testing.T) {
	lent, started := cleanWorld(t)
	w := lent.forTest(t)
	other, local := newSite(t, "other.test"), newSite(t, "127.0.0.1")
	isolated := func(url string) args { return args{"url": url, "isolated": true} }
	profiles := func() int {
		found, _ := os.ReadDir(filepath.Join(string(w.home), "clean-browser-profiles"))
		return len(found)
	}

	w.user(always("deny"))
	w.fails("denied", "chrome_navigate", isolated(w.site.origin+"/login"))
	equal(t, "browsers started without leave", len(started()), 0)

	w.user(generous)
	opened := w.ok("chrome_navigate", isolated(w.site.origin+"/login"))
	equal(t, "isolated", opened.get("isolated"), true)
	w.ok("chrome_navigate", isolated(other.page(`<button onclick="saw('pressed')">Go</button><input type="file"><a href="`+attachment(other, "a.txt")+`">Get</a>`)+"?q=1"))
	w.click("button")
	equal(t, "script", w.script("return 6 * 7"), "42")
	equal(t, "tabs", w.ok("get_windows_and_tabs", nil).num("tabCount"), 2)
	other.sees(t, "pressed")
	equal(t, "prompts", len(w.asked()), 1)
	equal(t, "choices", fmt.Sprint(w.asked()[0].Choices), "[deny once task block]")
	equal(t, "browser", w.asked()[0].Browser, "Clean browser")
	lacks(t, string(must(os.ReadFile("/proc/"+started()[0]+"/cmdline"))), "--remote-debugging-port")
	w.click("a")
	contains(t, w.ok("chrome_handle_download", nil).str("download.filename"), filepath.Join(string(w.home), "downloads"))

	w.user(always("deny"))
	w.fails("denied", "chrome_upload_file", args{"selector": "input", "base64Data": "eA=="})
	w.fails("denied", "chrome_navigate", isolated(local.origin+"/done"))
	w.fails("denied", "chrome_navigate", isolated(other.redirect(local.origin+"/done")))
	equal(t, "requests to this machine", len(local.seen("")), 0)
	w.fails("unsupported", "chrome_history", nil)

	// It is the task's alone, and goes with it.
	connect(t, w.endpoint, "").fails("no_browser", "chrome_read_page", args{"tabId": opened.num("tabId")})
	equal(t, "profiles", profiles(), 1)
	w.home.run(t, "stop")
	gone := func(id string) bool {
		state, _ := os.ReadFile("/proc/" + id + "/stat")
		return len(state) == 0 || strings.Contains(string(state), ") Z ")
	}
	eventually(t, "the browser and its profile are gone", func() bool { return gone(started()[0]) && profiles() == 0 })
	w.user(generous)
	w.ok("chrome_navigate", isolated(w.site.origin+"/done"))
	equal(t, "the last task's cookie", w.site.receives(t, "/done").Header.Get("Cookie"), "")

	check(t, w.cmd.Process.Kill())
	eventually(t, "the browser has followed the app", func() bool { return gone(started()[1]) })
}

func TestCleanBrowserBesideTheUsers(t *testing.T) {
	w := bareApp(t, []string{"PATH=" + cleanPath(t)})
	t.Cleanup(w.quit)
	w.browser = startChromium(t, w.home, chromiumOptions{})
	t.Cleanup(w.browser.kill)
	w.home.awaitBrowsers(t, 1)
	w = w.forTest(t)
	other := newSite(t, "other.test")
	w.browser.openTab(t, w.site.origin+"/login")
	cookie := func(arguments args) bool {
		w.ok("chrome_navigate", arguments)
		return signedIn(&http.Request{Header: w.site.receives(t, "/done").Header})
	}
	equal(t, "cookie when isolated", cookie(args{"url": w.site.origin + "/done", "isolated": true}), false)
	w.user(generous)
	equal(t, "cookie otherwise", cookie(args{"url": w.site.origin + "/done"}), true)
	equal(t, "the clean browser's approval covers nothing here", len(w.asked()), 1)
	w.fails("bad_argument", "chrome_navigate", args{"url": other.origin, "isolated": true, "tabId": w.ok("chrome_read_page", nil).num("tabId")})

	// What was read with the user's cookies does not leave through the clean browser unasked.
	w.user(always("deny"))
	w.fails("denied", "chrome_navigate", args{"url": other.origin + "/done?secret", "isolated": true})
	contains(t, fmt.Sprint(w.asked()[0].Warnings), "app.test")
	equal(t, "requests", len(other.seen("")), 0)
}

func TestCleanBrowserThatCannotStart(t *testing.T) {
	path := tempDir("path")
	w := bareApp(t, []string{"PATH=" + path}).forTest(t)
	t.Cleanup(w.quit)
	check(t, os.WriteFile(filepath.Join(path, "chromium"), []byte("#!/bin/sh\necho libnss3 is missing >&2\nexit 1\n"), 0o700))
	contains(t, w.fails("no_browser", "chrome_navigate", args{"url": w.site.origin, "isolated": true}), "libnss3 is missing")
}
