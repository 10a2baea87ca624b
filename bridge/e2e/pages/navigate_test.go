package pages_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestAddressesAreNotMangled(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	local := harness.NewSite(t, "127.0.0.1")
	for _, host := range []string{"127.0.0.1", "localhost"} {
		address := strings.Replace(local.Origin, "http://127.0.0.1", host, 1) + "/done?a=b%20c&d=é#top"
		check.Equal(t, "url", w.OK("chrome_navigate", args{"url": address}).Str("url"),
			"http://"+strings.Replace(address, "é", "%C3%A9", 1))
	}
	check.Equal(t, "query", local.Seen("/done")[0].Query, "a=b c&d=é")
	check.Equal(t, "blank", w.OK("chrome_navigate", args{"url": "about:blank"}).Str("url"), "about:blank")

	// These are only asked about, and denied: nothing is fetched.
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_navigate", args{"url": "example.com"})
	w.Fails("denied", "chrome_navigate", args{"url": "пример.рф/путь"})
	check.Contains(t, w.Asked()[0].Action, "“https://example.com/”")
	check.Equal(t, "site", w.Asked()[1].Site, "https://xn--e1afmkfd.xn--p1ai")
	w.Fails("bad_argument", "chrome_navigate", args{"url": "not an address"})
	w.Fails("bad_argument", "chrome_navigate", args{})
}

func TestFailedLoadIsAnError(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	stopped := httptest.NewServer(nil)
	stopped.Close()
	check.Contains(t, w.Fails("navigation_failed", "chrome_navigate", args{"url": stopped.URL}), "ERR_CONNECTION_REFUSED")
	check.Equal(t, "tabs left", len(w.Browser.Tabs(t)), 1)
	tab := w.Visit(`<a id="go" href="` + stopped.URL + `">Go</a>`)
	w.Fails("navigation_failed", "chrome_click_element", args{"selector": "#go"})
	w.Fails("navigation_failed", "chrome_read_page", args{})
	check.Equal(t, "title",
		w.OK("chrome_navigate", args{"url": w.Site.Origin + "/done", "tabId": tab}).Str("title"), "Done")
}

func TestTabsOfTheAgentAndOfTheUser(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	address := w.Site.Page(`<title>One</title><a id="next" href="/done">Next</a>`)
	users := w.Browser.OpenTab(t, address)
	own := w.Open(address)
	check.Equal(t, "it took the user's tab", own == users, false)
	check.Equal(t, "its own tab is reused", w.Open(address), own)
	check.Equal(t, "loads", len(w.Site.Seen("/page1")), 3)
	w.OK("chrome_navigate", args{"url": address, "refresh": true})
	check.Equal(t, "loads after a refresh", len(w.Site.Seen("/page1")), 4)

	w.Fails("navigation_failed", "chrome_navigate", args{"url": "back"})
	w.Click("#next")
	check.Equal(t, "back", w.OK("chrome_navigate", args{"url": "back"}).Str("title"), "One")
	check.Contains(t, w.Outline(), "Next")
	check.Equal(t, "forward", w.OK("chrome_go_back_or_forward", args{"isForward": true}).Str("title"), "Done")

	tabs := w.Browser.Tabs(t)
	group := tabs[slices.IndexFunc(tabs, func(tab harness.UserTab) bool { return tab.ID == own })].GroupID
	check.Equal(t, "group", w.Browser.Chrome(t, `(await chrome.tabGroups.get(%d)).title`, group), `"Test Agent"`)
	behind := w.OK("chrome_navigate", args{"url": address + "?behind", "background": true})
	check.Equal(t, "tab in front", w.Browser.Chrome(t, `(await chrome.tabs.query({ active: true }))[0].id`),
		fmt.Sprint(own))
	check.Equal(t, "same group", w.Browser.Chrome(t, `(await chrome.tabs.get(%.0f)).groupId`, behind.Num("tabId")),
		fmt.Sprint(group))

	// The user's own tab takes tabs.manage to replace, raise or close. The agent's does not.
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_navigate", args{"url": w.Site.Origin + "/done", "tabId": users})
	w.Fails("denied", "chrome_switch_tab", args{"tabId": users})
	w.Fails("denied", "chrome_close_tabs", args{"tabIds": []int64{users, own}})
	w.Fails("denied", "chrome_close_tabs", args{"url": address})
	for _, p := range w.Asked() {
		check.Equal(t, p.Action+" needs tabs.manage", p.Needs("tabs.manage", ""), true)
	}
	check.Equal(t, "closed", w.OK("chrome_close_tabs", args{}).Num("closedTabIds.0"), behind.Num("tabId"))
	w.User(harness.Generous)
	w.OK("chrome_switch_tab", args{"tabId": users})
	check.Equal(t, "tab in front", w.Browser.Chrome(t, `(await chrome.tabs.query({ active: true }))[0].id`),
		fmt.Sprint(users))
	closed := w.OK("chrome_close_tabs", args{"tabIds": []int64{own, 7}})
	check.Equal(t, "ids", fmt.Sprint(closed.Num("closedCount"), closed.List("invalidTabIds")), "1 [7]")
	check.Equal(t, "by address", w.OK("chrome_close_tabs", args{"url": w.Site.Origin + "/*"}).Num("closedCount"), 1)
	check.Equal(t, "tabs left", len(w.Browser.Tabs(t)), 1)
	w.Fails("no_such_tab", "chrome_read_page", args{"tabId": own})

	window := w.OK("chrome_navigate", args{"url": address, "width": 700, "height": 500})
	check.Equal(t, "window", w.Browser.Chrome(t, `(await chrome.windows.get(%.0f)).width`, window.Num("windowId")), "700")
	check.Equal(t, "windowCount", w.OK("get_windows_and_tabs", nil).Num("windowCount"), 2)
	check.Equal(t, "by window", w.OK("chrome_read_page", args{"windowId": window.Num("windowId")}).Str("title"), "One")
}

func TestCurrentTabStaysWhenTheUserMovesAndIsPerSession(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Browser.OpenTab(t, w.Site.Page(`First`))
	check.Contains(t, w.Outline(), "First")
	w.Browser.OpenTab(t, w.Site.Page(`Second`))
	check.Contains(t, w.Outline(), "First")
	check.Contains(t, harness.Connect(t, w.Endpoint, w.Token).Outline(), "Second")

	// If its tab goes, the agent is told, rather than moved into the user's.
	w.Browser.Chrome(t, `chrome.tabs.remove(%.0f)`, w.OK("chrome_read_page", nil).Num("tabId"))
	w.Fails("no_such_tab", "chrome_read_page", nil)
}

func TestPageThatNeverFinishesLoading(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.Handle("/silent", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	endless := w.OK("chrome_navigate",
		args{"url": w.Site.Handle("/endless", func(out http.ResponseWriter, r *http.Request) {
			harness.WritePage(out, `<button onclick="saw('early')">So far</button>`+strings.Repeat(" ", 2000))
			out.(http.Flusher).Flush()
			<-r.Context().Done()
		})})
	check.Equal(t, "loading", endless.Get("loading"), true)
	w.Click(harness.Ref(t, w.Outline(), `button "So far"`))
	w.Site.Sees(t, "early")
	w.Visit(`<img src="/silent">Text`)
	check.Contains(t, w.Outline(), "Text")
	w.Fails("timeout", "chrome_navigate", args{"url": w.Site.Origin + "/silent", "timeout": 300})
}
