package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// othersWork checks that a tab which was opened earlier still answers.
func (w *world) othersWork(tab int64) {
	w.t.Helper()
	contains(w.t, w.ok("chrome_read_page", args{"tabId": tab}).str("pageContent"), "Thank you")
}

func TestBusyLoop(t *testing.T) {
	w := newWorld(t)
	other := w.open(newSite(t, "other.test").origin + "/done")
	busy := w.visit(`<button id="go" onclick="for (;;);">Go</button>`)
	contains(t, w.fails("tab_unresponsive", "chrome_click_element", args{"selector": "#go"}), "does not answer")
	read := w.start("chrome_read_page", args{"tabId": busy})
	script := w.start("chrome_javascript", args{"tabId": busy, "code": "return 1"})
	w.othersWork(other)
	read().failedWith(t, "tab_unresponsive")
	script().failedWith(t, "tab_unresponsive")
	w.home.run(t, "stop") // and when it hung before we attached
	w.fails("tab_unresponsive", "chrome_screenshot", args{"tabId": busy})
	w.ok("chrome_close_tabs", args{"tabIds": []int64{busy}})
}

func TestScriptThatNeverEndsIsStopped(t *testing.T) {
	w := newWorld(t)
	w.visit(`Alive`)
	w.fails("timeout", "chrome_javascript", args{"code": "for (;;);", "timeoutMs": 300})
	w.fails("timeout", "chrome_javascript", args{"code": "await new Promise((r) => setTimeout(r, 1500)); saw('late')", "timeoutMs": 100})
	w.script("await new Promise((r) => setTimeout(r, 1600)); saw('after')")
	w.sawOnly(w.site, "after")
}

func TestDiscardedAndCrashedTabs(t *testing.T) {
	w := newWorld(t)
	other := w.open(newSite(t, "other.test").origin + "/done")
	address := w.site.page(`Back again`)
	w.browser.openTab(t, address)
	w.browser.openTab(t, "about:blank")
	var discarded int64
	must(fmt.Sscan(w.browser.chrome(t, `(await chrome.tabs.discard((await chrome.tabs.query({ url: "*://app.test/*" }))[0].id)).id`), &discarded))
	contains(t, w.fails("tab_unresponsive", "chrome_read_page", args{"tabId": discarded}), "sleep")
	w.othersWork(other)
	w.ok("chrome_navigate", args{"tabId": discarded, "refresh": true})
	contains(t, w.outline(), "Back again")

	w.browser.crash(t, address)
	contains(t, w.fails("tab_unresponsive", "chrome_read_page", args{"tabId": discarded}), "crashed")
	w.othersWork(other)
	w.ok("chrome_navigate", args{"tabId": discarded, "refresh": true})
	contains(t, w.outline(), "Back again")
}

func TestPageDialogs(t *testing.T) {
	w := newWorld(t)
	other := w.open(newSite(t, "other.test").origin + "/done")
	tab := w.visit(`<button id="ask" onclick="saw('name ' + prompt('Your name?', 'Nobody'))">Ask</button>
		<button id="later" onclick="fetch('/when').then(() => setTimeout(() => saw('sure ' + confirm('Sure?')), 100))">Later</button>`)
	asked := w.click("#ask")
	equal(t, "dialog", asked.str("dialog.type")+" "+asked.str("dialog.message"), "prompt Your name?")
	contains(t, w.fails("dialog_open", "chrome_read_page", nil), "Your name?")
	w.fails("dialog_open", "chrome_navigate", args{"tabId": tab, "refresh": true})
	w.othersWork(other)
	w.ok("chrome_handle_dialog", args{"action": "accept", "promptText": "Ánh", "tabId": tab})

	w.click("#later")
	eventually(t, "the timer's confirm is open", func() bool { return strings.HasPrefix(w.call("chrome_screenshot", nil).text, "dialog_open") })
	w.user(generous)
	w.ok("chrome_handle_dialog", args{"action": "accept"})
	equal(t, "accepting a confirm asks under a grant", len(w.asked()), 1)
	w.sawOnly(w.site, "name Ánh", "sure true")
	w.fails("not_found", "chrome_handle_dialog", args{"action": "dismiss"})

	greeted := w.ok("chrome_navigate", args{"url": w.site.page(`<script>alert("Hello")</script>After`)})
	equal(t, "alert on load", greeted.str("dialog.message"), "Hello")
	w.ok("chrome_handle_dialog", args{"action": "dismiss"})
	contains(t, w.outline(), "After")
}

func TestBeforeUnload(t *testing.T) {
	w := newWorld(t)
	tab := w.visit(`<input id="a"><script>onbeforeunload = (e) => e.preventDefault()</script>`)
	w.click("#a")
	leave := args{"tabId": tab, "url": w.site.origin + "/done"}
	contains(t, w.fails("dialog_open", "chrome_navigate", leave), "chrome_handle_dialog")
	w.ok("chrome_handle_dialog", args{"action": "dismiss"})
	equal(t, "requests after staying", len(w.site.seen("/done")), 0)
	w.fails("dialog_open", "chrome_navigate", leave)
	equal(t, "title after leaving", w.ok("chrome_handle_dialog", args{"action": "accept"}).str("title"), "Done")
}

func TestTabClosedDuringACall(t *testing.T) {
	w := newWorld(t)
	tab := w.visit(`Waiting`)
	waiting := w.start("chrome_computer", args{"action": "wait", "text": "Never", "timeout": 100_000})
	script := w.start("chrome_javascript", args{"code": "saw('running'); await new Promise(() => {})", "timeoutMs": 100_000})
	w.site.sees(t, "running")
	w.browser.chrome(t, `chrome.tabs.remove(%d)`, tab)
	waiting().failedWith(t, "no_such_tab")
	script().failedWith(t, "no_such_tab")
}

func TestTwoHundredTabs(t *testing.T) {
	w := ownWorld(t, chromiumOptions{flags: []string{"--renderer-process-limit=2"}})
	w.browser.chrome(t, `{ for (let i = 0; i < 200; i++) await chrome.tabs.create({ url: "about:blank#%s" + i, active: false }) }`, strings.Repeat("x", 200))
	eventually(t, "they have loaded", func() bool {
		return w.browser.chrome(t, `(await chrome.tabs.query({ status: "loading" })).length`) == "0"
	})
	listed := 0
	for _, page := range w.pages("get_windows_and_tabs", args{}) {
		listed += len(page.list("windows.0.tabs"))
	}
	equal(t, "tabs", listed, 201)
	// A new tab shares its process with a hundred others, which on a busy machine can stall it.
	address := w.site.page(`<button id="go" onclick="saw('go')">Go</button>`)
	eventually(t, "a page opens", func() bool {
		r := w.call("chrome_navigate", args{"url": address})
		if r.failed {
			r.failedWith(t, "tab_unresponsive")
		}
		return !r.failed
	})
	w.click("#go")
	w.site.sees(t, "go")
	equal(t, "attached tabs", w.browser.attached(t), "1")
}
