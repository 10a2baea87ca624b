package link_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestDebuggingPort(t *testing.T) {
	t.Parallel()
	w := harness.PortWorld(t).ForTest(t)
	w.Browser.OpenTab(t, w.Site.Origin+"/login")
	tab := w.Open(w.Site.Origin + "/done")
	check.Equal(t, "signed in", harness.SignedIn(&http.Request{Header: w.Site.Receives(t, "/done").Header}), true)
	check.Contains(t, w.Asked()[0].Browser, "127.0.0.1:"+w.DebuggingPort)

	w.User(harness.Generous)
	check.Contains(t, w.Fails("unsupported", "chrome_history", nil), "extension")
	check.Contains(t, w.Fails("unsupported", "chrome_bookmark_search", nil), "extension")
	w.Fails("blocked_url", "chrome_navigate", args{"url": "localhost:" + w.DebuggingPort + "/json/list"})
	check.Equal(t, "prompts", len(w.Asked()), 0)

	w.Visit(`<a href="` + harness.Attachment(w.Site, "statement.txt") + `">Get</a>`)
	w.Click("a")
	check.Equal(t, "download",
		string(check.Must(os.ReadFile(w.OK("chrome_handle_download", nil).Str("download.filename")))),
		"content of statement.txt")

	// A page with unsaved work gets its say, as when the user closes it.
	unsaved := w.Visit(`<input id="a"><script>onbeforeunload = (e) => e.preventDefault()</script>`)
	w.Click("#a")
	w.Fails("dialog_open", "chrome_close_tabs", args{"tabIds": []int64{unsaved}})
	w.OK("chrome_handle_dialog", args{"action": "dismiss"})

	window := w.OK("chrome_navigate", args{"url": w.Site.Page(`<title>Small</title>`), "width": 700, "height": 500})
	check.Equal(t, "by window", w.OK("chrome_read_page", args{"windowId": window.Num("windowId")}).Str("title"), "Small")
	check.Equal(t, "windows", w.OK("get_windows_and_tabs", nil).Num("windowCount"), 2)

	w.Browser.Chrome(t, `void (await chrome.windows.create({ incognito: true, url: %q }))`,
		w.Site.At("/private", `<title>Private</title>`))
	w.Site.Receives(t, "/private")
	check.Lacks(t, w.OK("get_windows_and_tabs", nil).Text, "/private")

	// Quitting the app closes no tab, and a tab keeps its id.
	before := len(w.Browser.Tabs(t))
	w.Quit()
	check.Equal(t, "tabs", len(w.Browser.Tabs(t)), before)
	w.App = harness.Serve(t, w.Home, "--browser-url", w.Browser.Profile)
	t.Cleanup(w.Quit)
	w.Agent = harness.Connect(t, w.Endpoint, w.Token)
	check.Contains(t, w.OK("get_windows_and_tabs", nil).Text, fmt.Sprintf("%09d", tab%1e9)[3:])

	// The browser comes back on another port, which its folder names.
	w.Browser.Quit()
	w.Home.AwaitBrowsers(t, 0)
	check.Contains(t, w.Fails("no_browser", "chrome_read_page", nil), "--remote-debugging-port")
	again := harness.StartChromium(t, w.Browser.Home, harness.ChromiumOptions{Profile: w.Browser.Profile})
	t.Cleanup(again.Kill)
	w.Home.AwaitBrowsers(t, 1)
	w.Visit(`<button onclick="saw('again')">Go</button>`)
	w.Click("button")
	w.Site.Sees(t, "again")
}

func TestBadBrowserURLIsRefused(t *testing.T) {
	t.Parallel()
	for _, address := range []string{"chrome", "http://127.0.0.1", "ftp://127.0.0.1:9", "70000"} {
		_, stderr, err := harness.NewHome().Try("serve", "--prompt", "json", "--port", "0", "--browser-url", address)
		check.Equal(t, address+" fails", err != nil, true)
		check.Contains(t, stderr, "--browser-url", "http://127.0.0.1:9222")
	}
}

func TestCleanBrowser(t *testing.T) {
	t.Parallel()
	lent, started := harness.CleanWorld(t)
	w := lent.ForTest(t)
	other := harness.NewSite(t, "other.test")
	local := harness.NewSite(t, "127.0.0.1")
	isolated := func(url string) args { return args{"url": url, "isolated": true} }
	profiles := func() int {
		found, _ := os.ReadDir(filepath.Join(string(w.Home), "clean-browser-profiles"))
		return len(found)
	}

	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_navigate", isolated(w.Site.Origin+"/login"))
	check.Equal(t, "browsers started without leave", len(started()), 0)

	w.User(harness.Generous)
	opened := w.OK("chrome_navigate", isolated(w.Site.Origin+"/login"))
	check.Equal(t, "isolated", opened.Get("isolated"), true)
	w.OK("chrome_navigate",
		isolated(other.Page(`<button onclick="saw('pressed')">Go</button><input type="file"><a href="`+
			harness.Attachment(other, "a.txt")+`">Get</a>`)+"?q=1"))
	w.Click("button")
	check.Equal(t, "script", w.Script("return 6 * 7"), "42")
	check.Equal(t, "tabs", w.OK("get_windows_and_tabs", nil).Num("tabCount"), 2)
	other.Sees(t, "pressed")
	check.Equal(t, "prompts", len(w.Asked()), 1)
	check.Equal(t, "choices", fmt.Sprint(w.Asked()[0].Choices), "[deny once task block]")
	check.Equal(t, "browser", w.Asked()[0].Browser, "Clean browser")
	check.Lacks(t, string(check.Must(os.ReadFile("/proc/"+started()[0]+"/cmdline"))), "--remote-debugging-port")
	w.Click("a")
	check.Contains(t, w.OK("chrome_handle_download", nil).Str("download.filename"),
		filepath.Join(string(w.Home), "downloads"))

	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_upload_file", args{"selector": "input", "base64Data": "eA=="})
	w.Fails("denied", "chrome_navigate", isolated(local.Origin+"/done"))
	w.Fails("denied", "chrome_navigate", isolated(other.Redirect(local.Origin+"/done")))
	check.Equal(t, "requests to this machine", len(local.Seen("")), 0)
	w.Fails("unsupported", "chrome_history", nil)

	// It is the task's alone, and goes with it.
	harness.Connect(t, w.Endpoint, "").Fails("no_browser", "chrome_read_page", args{"tabId": opened.Num("tabId")})
	check.Equal(t, "profiles", profiles(), 1)
	w.Home.Run(t, "stop")
	gone := func(id string) bool {
		state, _ := os.ReadFile("/proc/" + id + "/stat")
		return len(state) == 0 || strings.Contains(string(state), ") Z ")
	}
	check.Eventually(t, "the browser and its profile are gone", func() bool {
		return gone(started()[0]) && profiles() == 0
	})
	w.User(harness.Generous)
	w.OK("chrome_navigate", isolated(w.Site.Origin+"/done"))
	check.Equal(t, "the last task's cookie", w.Site.Receives(t, "/done").Header.Get("Cookie"), "")

	check.NoError(t, w.Cmd.Process.Kill())
	check.Eventually(t, "the browser has followed the app", func() bool { return gone(started()[1]) })
}

func TestCleanBrowserBesideTheUsers(t *testing.T) {
	t.Parallel()
	w := harness.BareApp(t, []string{"PATH=" + harness.CleanPath(t)})
	t.Cleanup(w.Quit)
	w.Browser = harness.StartChromium(t, w.Home, harness.ChromiumOptions{})
	t.Cleanup(w.Browser.Kill)
	w.Home.AwaitBrowsers(t, 1)
	w = w.ForTest(t)
	other := harness.NewSite(t, "other.test")
	w.Browser.OpenTab(t, w.Site.Origin+"/login")
	cookie := func(arguments args) bool {
		w.OK("chrome_navigate", arguments)
		return harness.SignedIn(&http.Request{Header: w.Site.Receives(t, "/done").Header})
	}
	check.Equal(t, "cookie when isolated", cookie(args{"url": w.Site.Origin + "/done", "isolated": true}), false)
	w.User(harness.Generous)
	check.Equal(t, "cookie otherwise", cookie(args{"url": w.Site.Origin + "/done"}), true)
	check.Equal(t, "the clean browser's approval covers nothing here", len(w.Asked()), 1)
	w.Fails("bad_argument", "chrome_navigate",
		args{"url": other.Origin, "isolated": true, "tabId": w.OK("chrome_read_page", nil).Num("tabId")})

	// What was read with the user's cookies does not leave through the clean browser unasked.
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_navigate", args{"url": other.Origin + "/done?secret", "isolated": true})
	check.Contains(t, fmt.Sprint(w.Asked()[0].Warnings), "app.test")
	check.Equal(t, "requests", len(other.Seen("")), 0)
}

func TestCleanBrowserThatCannotStart(t *testing.T) {
	t.Parallel()
	path := harness.TempDir("path")
	w := harness.BareApp(t, []string{"PATH=" + path}).ForTest(t)
	t.Cleanup(w.Quit)
	check.NoError(t, os.WriteFile(filepath.Join(path, "chromium"),
		[]byte("#!/bin/sh\necho libnss3 is missing >&2\nexit 1\n"), 0o700))
	check.Contains(t, w.Fails("no_browser", "chrome_navigate", args{"url": w.Site.Origin, "isolated": true}),
		"libnss3 is missing")
}
