package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

func TestAddressesAreNotMangled(t *testing.T) {
	w := newWorld(t)
	local := newSite(t, "127.0.0.1")
	for _, host := range []string{"127.0.0.1", "localhost"} {
		address := strings.Replace(local.origin, "http://127.0.0.1", host, 1) + "/done?a=b%20c&d=é#top"
		equal(t, "url", w.ok("chrome_navigate", args{"url": address}).str("url"), "http://"+strings.Replace(address, "é", "%C3%A9", 1))
	}
	equal(t, "query", local.seen("/done")[0].Query, "a=b c&d=é")
	equal(t, "blank", w.ok("chrome_navigate", args{"url": "about:blank"}).str("url"), "about:blank")

	// These are only asked about, and denied: nothing is fetched.
	w.user(always("deny"))
	w.fails("denied", "chrome_navigate", args{"url": "example.com"})
	w.fails("denied", "chrome_navigate", args{"url": "пример.рф/путь"})
	contains(t, w.asked()[0].Action, "“https://example.com/”")
	equal(t, "site", w.asked()[1].Site, "https://xn--e1afmkfd.xn--p1ai")
	w.fails("bad_argument", "chrome_navigate", args{"url": "not an address"})
	w.fails("bad_argument", "chrome_navigate", args{})
}

func TestFailedLoadIsAnError(t *testing.T) {
	w := newWorld(t)
	stopped := httptest.NewServer(nil)
	stopped.Close()
	contains(t, w.fails("navigation_failed", "chrome_navigate", args{"url": stopped.URL}), "ERR_CONNECTION_REFUSED")
	equal(t, "tabs left", len(w.browser.tabs(t)), 1)
	tab := w.visit(`<a id="go" href="` + stopped.URL + `">Go</a>`)
	w.fails("navigation_failed", "chrome_click_element", args{"selector": "#go"})
	w.fails("navigation_failed", "chrome_read_page", args{})
	equal(t, "title", w.ok("chrome_navigate", args{"url": w.site.origin + "/done", "tabId": tab}).str("title"), "Done")
}

func TestTabsOfTheAgentAndOfTheUser(t *testing.T) {
	w := newWorld(t)
	address := w.site.page(`<title>One</title><a id="next" href="/done">Next</a>`)
	users := w.browser.openTab(t, address)
	own := w.open(address)
	equal(t, "it took the user's tab", own == users, false)
	equal(t, "its own tab is reused", w.open(address), own)
	equal(t, "loads", len(w.site.seen("/page1")), 2)
	w.ok("chrome_navigate", args{"url": address, "refresh": true})
	equal(t, "loads after a refresh", len(w.site.seen("/page1")), 3)

	w.fails("navigation_failed", "chrome_navigate", args{"url": "back"})
	w.click("#next")
	equal(t, "back", w.ok("chrome_navigate", args{"url": "back"}).str("title"), "One")
	contains(t, w.outline(), "Next")
	equal(t, "forward", w.ok("chrome_go_back_or_forward", args{"isForward": true}).str("title"), "Done")

	tabs := w.browser.tabs(t)
	group := tabs[slices.IndexFunc(tabs, func(tab userTab) bool { return tab.ID == own })].GroupID
	equal(t, "group", w.browser.chrome(t, `(await chrome.tabGroups.get(%d)).title`, group), `"Test Agent"`)
	behind := w.ok("chrome_navigate", args{"url": address + "?behind", "background": true})
	equal(t, "tab in front", w.browser.chrome(t, `(await chrome.tabs.query({ active: true }))[0].id`), fmt.Sprint(own))
	equal(t, "same group", w.browser.chrome(t, `(await chrome.tabs.get(%.0f)).groupId`, behind.num("tabId")), fmt.Sprint(group))

	// The user's own tab takes tabs.manage to replace, raise or close. The agent's does not.
	w.user(always("deny"))
	w.fails("denied", "chrome_navigate", args{"url": w.site.origin + "/done", "tabId": users})
	w.fails("denied", "chrome_switch_tab", args{"tabId": users})
	w.fails("denied", "chrome_close_tabs", args{"tabIds": []int64{users, own}})
	w.fails("denied", "chrome_close_tabs", args{"url": address})
	for _, p := range w.asked() {
		equal(t, p.Action+" needs tabs.manage", p.needs("tabs.manage", ""), true)
	}
	equal(t, "closed", w.ok("chrome_close_tabs", args{}).num("closedTabIds.0"), behind.num("tabId"))
	w.user(generous)
	w.ok("chrome_switch_tab", args{"tabId": users})
	equal(t, "tab in front", w.browser.chrome(t, `(await chrome.tabs.query({ active: true }))[0].id`), fmt.Sprint(users))
	closed := w.ok("chrome_close_tabs", args{"tabIds": []int64{own, 7}})
	equal(t, "ids", fmt.Sprint(closed.num("closedCount"), closed.list("invalidTabIds")), "1 [7]")
	equal(t, "by address", w.ok("chrome_close_tabs", args{"url": w.site.origin + "/*"}).num("closedCount"), 1)
	equal(t, "tabs left", len(w.browser.tabs(t)), 1)
	w.fails("no_such_tab", "chrome_read_page", args{"tabId": own})

	window := w.ok("chrome_navigate", args{"url": address, "width": 700, "height": 500})
	equal(t, "window", w.browser.chrome(t, `(await chrome.windows.get(%.0f)).width`, window.num("windowId")), "700")
	equal(t, "windowCount", w.ok("get_windows_and_tabs", nil).num("windowCount"), 2)
	equal(t, "by window", w.ok("chrome_read_page", args{"windowId": window.num("windowId")}).str("title"), "One")
}

func TestCurrentTabStaysWhenTheUserMovesAndIsPerSession(t *testing.T) {
	w := newWorld(t)
	w.browser.openTab(t, w.site.page(`First`))
	contains(t, w.outline(), "First")
	w.browser.openTab(t, w.site.page(`Second`))
	contains(t, w.outline(), "First")
	contains(t, connect(t, w.endpoint, w.token).outline(), "Second")

	// If its tab goes, the agent is told, rather than moved into the user's.
	w.browser.chrome(t, `chrome.tabs.remove(%.0f)`, w.ok("chrome_read_page", nil).num("tabId"))
	w.fails("no_such_tab", "chrome_read_page", nil)
}

func TestPageThatNeverFinishesLoading(t *testing.T) {
	w := newWorld(t)
	w.site.handle("/silent", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	endless := w.ok("chrome_navigate", args{"url": w.site.handle("/endless", func(out http.ResponseWriter, r *http.Request) {
		writePage(out, `<button onclick="saw('early')">So far</button>`+strings.Repeat(" ", 2000))
		out.(http.Flusher).Flush()
		<-r.Context().Done()
	})})
	equal(t, "loading", endless.get("loading"), true)
	w.click(ref(t, w.outline(), `button "So far"`))
	w.site.sees(t, "early")
	w.visit(`<img src="/silent">Text`)
	contains(t, w.outline(), "Text")
	w.fails("timeout", "chrome_navigate", args{"url": w.site.origin + "/silent", "timeout": 300})
}
