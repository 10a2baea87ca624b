package pages_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// othersWork checks that a tab which was opened earlier still answers.
func othersWork(w *harness.World, tab int64) {
	w.T.Helper()
	check.Contains(w.T, w.OK("chrome_read_page", args{"tabId": tab}).Str("pageContent"), "Thank you")
}

func TestBusyLoop(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	other := w.Open(harness.NewSite(t, "other.test").Origin + "/done")
	busy := w.Visit(`<button id="go" onclick="for (;;);">Go</button>`)
	check.Contains(t, w.Fails("tab_unresponsive", "chrome_click_element", args{"selector": "#go"}), "does not answer")
	read := w.Start("chrome_read_page", args{"tabId": busy})
	script := w.Start("chrome_javascript", args{"tabId": busy, "code": "return 1"})
	othersWork(w, other)
	read().FailedWith(t, "tab_unresponsive")
	script().FailedWith(t, "tab_unresponsive")
	w.Home.Run(t, "stop") // and when it hung before we attached
	w.Fails("tab_unresponsive", "chrome_screenshot", args{"tabId": busy})
	w.OK("chrome_close_tabs", args{"tabIds": []int64{busy}})
}

func TestScriptThatNeverEndsIsStopped(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`Alive`)
	w.Fails("timeout", "chrome_javascript", args{"code": "for (;;);", "timeoutMs": 300})
	w.Fails("timeout", "chrome_javascript",
		args{"code": "await new Promise((r) => setTimeout(r, 1500)); saw('late')", "timeoutMs": 100})
	w.Script("await new Promise((r) => setTimeout(r, 1600)); saw('after')")
	w.SawOnly(w.Site, "after")
}

func TestDiscardedAndCrashedTabs(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	other := w.Open(harness.NewSite(t, "other.test").Origin + "/done")
	address := w.Site.Page(`Back again`)
	w.Browser.OpenTab(t, address)
	w.Browser.OpenTab(t, "about:blank")
	var discarded int64
	check.Must(fmt.Sscan(w.Browser.Chrome(t,
		`(await chrome.tabs.discard((await chrome.tabs.query({ url: "*://app.test/*" }))[0].id)).id`), &discarded))
	check.Contains(t, w.Fails("tab_unresponsive", "chrome_read_page", args{"tabId": discarded}), "sleep")
	othersWork(w, other)
	w.OK("chrome_navigate", args{"tabId": discarded, "refresh": true})
	check.Contains(t, w.Outline(), "Back again")

	w.Browser.Crash(t, address)
	check.Contains(t, w.Fails("tab_unresponsive", "chrome_read_page", args{"tabId": discarded}), "crashed")
	othersWork(w, other)
	w.OK("chrome_navigate", args{"tabId": discarded, "refresh": true})
	check.Contains(t, w.Outline(), "Back again")
}

func TestPageDialogs(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	other := w.Open(harness.NewSite(t, "other.test").Origin + "/done")
	tab := w.Visit(`<button id="ask" onclick="saw('name ' + prompt('Your name?', 'Nobody'))">Ask</button>
		<button id="later" onclick="fetch('/when').then(() => setTimeout(() => saw('sure ' + confirm('Sure?')), 100))">Later</button>`)
	asked := w.Click("#ask")
	check.Equal(t, "dialog", asked.Str("dialog.type")+" "+asked.Str("dialog.message"), "prompt Your name?")
	check.Contains(t, w.Fails("dialog_open", "chrome_read_page", nil), "Your name?")
	w.Fails("dialog_open", "chrome_navigate", args{"tabId": tab, "refresh": true})
	othersWork(w, other)
	w.OK("chrome_handle_dialog", args{"action": "accept", "promptText": "Ánh", "tabId": tab})

	w.Click("#later")
	check.Eventually(t, "the timer's confirm is open", func() bool {
		return strings.HasPrefix(w.Call("chrome_screenshot", nil).Text, "dialog_open")
	})
	w.User(harness.Generous)
	w.OK("chrome_handle_dialog", args{"action": "accept"})
	check.Equal(t, "accepting a confirm asks under a grant", len(w.Asked()), 1)
	w.SawOnly(w.Site, "name Ánh", "sure true")
	w.Fails("not_found", "chrome_handle_dialog", args{"action": "dismiss"})

	greeted := w.OK("chrome_navigate", args{"url": w.Site.Page(`<script>alert("Hello")</script>After`)})
	check.Equal(t, "alert on load", greeted.Str("dialog.message"), "Hello")
	w.OK("chrome_handle_dialog", args{"action": "dismiss"})
	check.Contains(t, w.Outline(), "After")
}

func TestBeforeUnload(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	tab := w.Visit(`<input id="a"><script>onbeforeunload = (e) => e.preventDefault()</script>`)
	w.Click("#a")
	leave := args{"tabId": tab, "url": w.Site.Origin + "/done"}
	check.Contains(t, w.Fails("dialog_open", "chrome_navigate", leave), "chrome_handle_dialog")
	w.OK("chrome_handle_dialog", args{"action": "dismiss"})
	check.Equal(t, "requests after staying", len(w.Site.Seen("/done")), 0)
	w.Fails("dialog_open", "chrome_navigate", leave)
	check.Equal(t, "title after leaving", w.OK("chrome_handle_dialog", args{"action": "accept"}).Str("title"), "Done")
}

func TestTabClosedDuringACall(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	tab := w.Visit(`Waiting`)
	waiting := w.Start("chrome_computer", args{"action": "wait", "text": "Never", "timeout": 100_000})
	script := w.Start("chrome_javascript",
		args{"code": "saw('running'); await new Promise(() => {})", "timeoutMs": 100_000})
	w.Site.Sees(t, "running")
	w.Browser.Chrome(t, `chrome.tabs.remove(%d)`, tab)
	waiting().FailedWith(t, "no_such_tab")
	script().FailedWith(t, "no_such_tab")
}

func TestTwoHundredTabs(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{Flags: []string{"--renderer-process-limit=2"}})
	w.Browser.Chrome(t,
		`{ for (let i = 0; i < 200; i++) await chrome.tabs.create({ url: "about:blank#%s" + i, active: false }) }`,
		strings.Repeat("x", 200))
	check.Eventually(t, "they have loaded", func() bool {
		return w.Browser.Chrome(t, `(await chrome.tabs.query({ status: "loading" })).length`) == "0"
	})
	listed := 0
	for _, page := range w.Pages("get_windows_and_tabs", args{}) {
		listed += len(page.List("windows.0.tabs"))
	}
	check.Equal(t, "tabs", listed, 201)
	// A new tab shares its process with a hundred others, which on a busy machine can stall it.
	address := w.Site.Page(`<button id="go" onclick="saw('go')">Go</button>`)
	check.Eventually(t, "a page opens", func() bool {
		r := w.Call("chrome_navigate", args{"url": address})
		if r.Failed {
			r.FailedWith(t, "tab_unresponsive")
		}
		return !r.Failed
	})
	w.Click("#go")
	w.Site.Sees(t, "go")
	check.Equal(t, "attached tabs", w.Browser.Attached(t), "1")
}
