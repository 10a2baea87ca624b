package pages_test

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestTabsOnOtherRoutes(t *testing.T) {
	t.Parallel()
	tests := []func(*testing.T){TestShownAddressIsLoadedAgain, TestSignInAndCertificateAreNamed}
	harness.RunOnRoute(t, harness.PortRoute, tests...)
	harness.RunOnRoute(t, harness.CleanRoute, tests...)
}

func TestShownAddressIsLoadedAgain(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	var down atomic.Bool
	var loads atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		if down.Load() {
			panic(http.ErrAbortHandler)
		}
		loads.Add(1)
		out.Header().Set("Cache-Control", "max-age=600")
		harness.WritePage(out, `<title>Up</title>`)
	}))
	defer server.Close()
	for _, address := range []string{server.URL + "/plain", server.URL + "/page#part"} {
		tab := w.Open(address)
		for _, again := range []args{{"url": address}, {"url": address, "tabId": tab}} {
			before := loads.Load()
			check.Equal(t, "tab", int64(w.OK("chrome_navigate", again).Num("tabId")), tab)
			check.Equal(t, "loads of "+address, loads.Load(), before+1)
		}
		down.Store(true)
		w.Fails("navigation_failed", "chrome_navigate", args{"url": address})
		w.Fails("navigation_failed", "chrome_get_web_content", args{"url": address}) // from the error page
		down.Store(false)
		check.Equal(t, "title", w.OK("chrome_navigate", args{"url": address}).Str("title"), "Up")
	}
}

func TestLoadingAgainSendsNoFormUnasked(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	posts := func() (count int) {
		for _, request := range w.Site.Seen("/done") {
			if request.Method == http.MethodPost {
				count++
			}
		}
		return count
	}
	w.Visit(`<form method="post" action="/done"><button>Next</button></form>`)
	w.Click("button")
	w.OK("chrome_navigate", args{"url": w.Site.Origin + "/done"})
	check.Equal(t, "requests", len(w.Site.Seen("/done")), 2)
	check.Equal(t, "posts", posts(), 1)

	w.Visit(`<form method="post" action="/done#receipt"><button>Next</button></form>`)
	w.Click("button")
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_navigate", args{"url": w.Site.Origin + "/done#receipt"})
	check.Contains(t, w.Asked()[0].Action, "the answer to a form")
	check.Equal(t, "posts", posts(), 2)
}

func TestLoadingAgainLosesNoInput(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	const filledByPage = `<input id="own"><select><option>A<option>B</select><script>$("#own").value = "x"</script>`
	untouched := w.Site.Page(filledByPage)
	check.Equal(t, "tab", w.Open(untouched), w.Open(untouched))

	for field, value := range map[string]string{
		`<textarea id="f"></textarea>`:                            "Draft",
		`<input id="f" oninput="this.defaultValue = this.value">`: "Draft",
		`<div id="f" contenteditable></div>`:                      "Draft",
		`<select id="f"><option>Tea<option>Coffee</select>`:       "Coffee",
		`<input id="f" type="date">`:                              "2031-02-03",
	} {
		address := w.Site.Page(field)
		tab := w.Open(address)
		w.Fill("#f", value)
		check.Contains(t, w.Fails("navigation_failed", "chrome_navigate", args{"url": address}), "unsaved")
		check.Equal(t, field, w.Script(`return $("#f").value ?? $("#f").innerText`), value)
		w.OK("chrome_navigate", args{"url": address, "tabId": tab})
		check.Lacks(t, w.Script(`return $("#f").value ?? $("#f").innerText`), value)
	}

	asking := w.Site.Page(`<button onclick="onbeforeunload = (e) => e.preventDefault(); this.append('n')">Draw</button>`)
	w.Open(asking)
	w.Click("button")
	w.Fails("dialog_open", "chrome_navigate", args{"url": asking})
	w.OK("chrome_handle_dialog", args{"action": "dismiss"})
	check.Contains(t, w.Outline(), "Drawn")
	w.Script(`onbeforeunload = null`)
}

func TestSignInAndCertificateAreNamed(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	for address, name := range map[string]string{
		harness.BehindSignIn(w.Site): "HTTP authentication",
		harness.BehindWarning(t):     "certificate warning",
	} {
		check.Contains(t, w.Fails("navigation_failed", "chrome_navigate", args{"url": address}), name, "chrome_ask_user", "stays open")
		check.Contains(t, w.Fails("navigation_failed", "chrome_read_page", nil), name, "chrome_ask_user")
		check.Contains(t, w.Fails("navigation_failed", "chrome_navigate", args{"url": address}), name)

		tab := w.Visit(`<a href="` + address + `">In</a>`)
		check.Contains(t, w.Fails("navigation_failed", "chrome_click_element", args{"selector": "a"}), name, "chrome_ask_user")
		away := w.OK("chrome_navigate", args{"url": w.Site.Origin + "/done", "tabId": tab})
		check.Equal(t, "title", away.Str("title"), "Done")
	}
}

func TestUserGetsPastAWarningAfterTheAppHasGone(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	address := harness.BehindWarning(t)
	w.Fails("navigation_failed", "chrome_navigate", args{"url": address})
	w.Quit()
	check.Eventually(t, "the warning has a way on", func() bool {
		return w.Browser.Evaluate(t, address, `Boolean(document.querySelector("#proceed-link"))`) == "true"
	})
	w.Browser.Evaluate(t, address, `document.querySelector("#proceed-link").click()`)
	check.Eventually(t, "the page has loaded", func() bool {
		return w.Browser.Chrome(t, `(await chrome.tabs.query({ title: "Router" })).length`) == "1"
	})
}
