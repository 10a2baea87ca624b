package consent_test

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

func TestRefusedSchemesAndAddresses(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	file := filepath.Join(harness.TempDir("file"), "secret.html")
	check.NoError(t, os.WriteFile(file, []byte("<title>"+harness.Marker+"</title>"+harness.Marker), 0o600))
	port := w.Endpoint[strings.LastIndex(w.Base(), ":"):]
	for _, address := range []string{
		"file://" + file, "data:text/html," + harness.Marker, "javascript:saw(1)", " JaVaScRiPt:saw(1)",
		"view-source:" + w.Site.Origin + "/done", "chrome://version",
		"chrome-extension://x/y", "blob:" + w.Site.Origin + "/x", "about:version", w.Endpoint, "localhost" + port,
		"http://2130706433" + port, "http://a.localhost." + port,
	} {
		w.Fails("blocked_url", "chrome_navigate", args{"url": address})
		w.Fails("blocked_url", "chrome_network_request", args{"url": address})
	}
	for _, address := range []string{
		"file://" + file, "data:text/html,<title>" + harness.Marker + "</title>", "view-source:" + w.Site.Origin + "/done",
		"chrome://version/", w.Base() + "/ping",
	} {
		tab := w.Browser.OpenByHand(t, address)
		for _, tool := range []string{
			"chrome_read_page", "chrome_screenshot", "chrome_get_web_content", "chrome_switch_tab",
		} {
			check.Lacks(t, w.Fails("blocked_url", tool, args{"tabId": tab}), harness.Marker)
		}
		w.Fails("blocked_url", "chrome_javascript", args{"tabId": tab, "code": "return 1"})
		w.Fails("blocked_url", "chrome_navigate", args{"tabId": tab, "refresh": true})
	}
	check.Equal(t, "prompts", len(w.Asked()), 0)
	check.Lacks(t, w.OK("get_windows_and_tabs", nil).Text, harness.Marker, "secret.html", "/ping")
	w.Fails("blocked_url", "chrome_navigate", args{"url": w.Site.Redirect(w.Base() + "/ping")})
}

func TestStopDoesNotLetAHeldRedirectGo(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	b := harness.NewSite(t, "b.test")
	tab := w.Visit(`Page`)
	w.User(harness.Always(""))
	held := w.Start("chrome_navigate", args{"tabId": tab, "url": w.Site.Redirect(b.Origin + "/saw?arrived")})
	check.Contains(t, w.AwaitPrompt(t).Action, "from "+w.Site.Origin+" to "+b.Origin)
	w.Home.Run(t, "stop")
	held().FailedWith(t, "denied")
	check.Eventually(t, "no debugger is attached", func() bool { return w.Browser.Attached(t) == "0" })
	w.SawOnly(b)
}

func TestRedirectAfterTheCallHasGivenUpIsStopped(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	b := harness.NewSite(t, "b.test")
	release := make(chan struct{})
	slow := w.Site.Handle("/slow", func(out http.ResponseWriter, r *http.Request) {
		<-release
		http.Redirect(out, r, harness.ForeignPage(b), http.StatusFound)
	})
	w.User(harness.Only(w.Site.Origin))
	w.Fails("timeout", "chrome_navigate", args{"url": slow, "timeout": 200})
	close(release)
	check.Eventually(t, "the tab has stopped loading", func() bool {
		return w.Browser.Chrome(t, `(await chrome.tabs.query({ status: "loading" })).length`) == "0"
	})
	check.Equal(t, "requests that B saw", len(b.Seen("")), 0)
}

func TestTabThatLeavesByItselfGivesUpOnlyItsOrigin(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	b := harness.NewSite(t, "b.test")
	target := harness.ForeignPage(b)
	w.User(harness.Only(w.Site.Origin))
	w.Visit(`<button id="pop" onclick="window.open('` + target + `')">Pop</button>`)
	popped := w.Click("#pop")
	check.Equal(t, "popup", popped.Str("openedTabs.0.url"), b.Origin)

	// The user's own navigation in the agent's tab is never held or asked about.
	w.User(harness.Only(w.Site.Origin))
	w.Browser.Chrome(t, `chrome.tabs.update(%.0f, { url: %q })`, popped.Num("tabId"), target)
	check.Eventually(t, "both tabs are on B", func() bool {
		return w.Browser.Chrome(t, `(await chrome.tabs.query({ title: %q })).length`, harness.Marker) == "2"
	})
	check.Equal(t, "prompts", len(w.Asked()), 0)
	for _, tab := range []float64{popped.Num("tabId"), popped.Num("openedTabs.0.tabId")} {
		for _, tool := range []string{"chrome_read_page", "chrome_screenshot", "chrome_get_web_content", "chrome_console"} {
			check.Lacks(t, w.Fails("denied", tool, args{"tabId": tab}), harness.Marker)
		}
		// Whether a selector matches must tell nothing either.
		check.Equal(t, "answers", w.Fails("denied", "chrome_click_element", args{"tabId": tab, "selector": "button"}),
			w.Fails("denied", "chrome_click_element", args{"tabId": tab, "selector": "nav"}))
	}
	check.Lacks(t, w.OK("get_windows_and_tabs", nil).Text, harness.Marker)
}

func TestWhatAsksEvenUnderAGrant(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<form action="/done"><input id="name"><button id="send">Send</button></form><input id="pw" type="password" oninput="saw('pw')">
		<input id="card" autocomplete="cc-number"><input id="code" aria-label="Код из СМС"><textarea id="chat" aria-label="Message" onkeydown="saw('chat')"></textarea>
		<div id="wrap" style="display:inline-block"><button id="ru" onclick="saw('ru')">Удалить</button></div><button id="vi">Thanh toán</button><button id="zh">确认支付</button>
		<button id="liar" aria-label="Next">Transfer money</button><a id="mail" href="mailto:x@example.com">Write</a>`)
	w.Fill("#name", "granted")
	w.User(harness.Always("deny"))
	calls := []struct {
		tool string
		args args
	}{
		{"chrome_fill_or_select", args{"selector": "#pw", "value": "hunter2"}},
		{"chrome_keyboard", args{"selector": "#pw", "keys": "hunter2"}},
		{"chrome_fill_or_select", args{"selector": "#card", "value": "hunter2"}},
		{"chrome_fill_or_select", args{"selector": "#code", "value": "hunter2"}},
		{"chrome_keyboard", args{"selector": "#name", "keys": "Ctrl+V"}},
		{"chrome_keyboard", args{"selector": "#name", "keys": "Shift+Insert"}},
		{"chrome_click_element", args{"selector": "#name", "button": "middle"}},
		{"chrome_keyboard", args{"selector": "#name", "keys": "Tab, Space"}},
		{"chrome_keyboard", args{"selector": "#name", "keys": "Enter"}},
		{"chrome_computer", args{"action": "type", "selector": "#name", "text": "x\n"}},
		{"chrome_keyboard", args{"selector": "#chat", "keys": "Enter"}},
		{"chrome_click_element", args{"selector": "#send"}}, {"chrome_click_element", args{"selector": "#wrap"}},
		{"chrome_click_element", args{"selector": "#vi"}},
		{"chrome_click_element", args{"selector": "#zh"}}, {"chrome_click_element", args{"selector": "#liar"}},
		{"chrome_click_element", args{"selector": "#mail"}},
		{"chrome_batch", args{"steps": []args{{"tool": "chrome_click_element", "arguments": args{"selector": "#send"}}}}},
	}
	for i, c := range calls {
		code := "denied"
		if c.args["keys"] == "Tab, Space" { // the Tab is sent before the Space is asked about
			code = "partly_done"
		}
		w.Fails(code, c.tool, c.args)
		if p := w.Asked(); len(p) != i+1 || len(p[i].Warnings) == 0 {
			t.Fatalf("%v gave the prompts %+v", c, p[i:])
		}
	}
	check.Lacks(t, fmt.Sprint(w.Asked()), "hunter2")
	w.SawOnly(w.Site)
	check.Equal(t, "submits", len(w.Site.Seen("/done")), 0)
}

func TestFirstWriteAfterReadingAnotherSiteAsks(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	bank := harness.NewSite(t, "bank.test")
	tab := w.Visit(`<input id="a">`)
	w.Fill("#a", "before")
	w.Open(bank.Origin + "/done")
	w.User(harness.Always("deny"))
	w.Site.At("/{$}", "Home")
	w.OK("chrome_navigate", args{"url": w.Site.Origin})
	w.Fails("denied", "chrome_navigate", args{"url": w.Site.Origin + "/saw?balance=12"})
	w.Fails("denied", "chrome_fill_or_select", args{"tabId": tab, "selector": "#a", "value": "12"})
	for _, p := range w.Asked() {
		check.Contains(t, fmt.Sprint(p.Warnings), "Earlier in this task it read "+bank.Origin)
	}
	w.SawOnly(w.Site)
	w.User(harness.Generous)
	w.OK("chrome_fill_or_select", args{"tabId": tab, "selector": "#a", "value": "12"})
	w.Fill("#a", "13")
	check.Equal(t, "prompts", len(w.Asked()), 1)
}

func TestPageChangesWhileTheUserIsAsked(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	const html = `<input id="to"><button id="b" onclick="saw('sent')">Send</button>`
	for name, change := range map[string]string{
		"navigate": `location.reload()`,
		"route":    `history.pushState(0, "", location.pathname + "#other-mail")`,
		"swap":     `$("#b").replaceWith($("#b").cloneNode(true))`,
		"relabel":  `$("#b").textContent = "Send all"`,
		"cover":    `document.body.insertAdjacentHTML("beforeend", '<div style="position:fixed;inset:0" onclick="saw(1)">')`,
		"refill":   "",
	} {
		address := w.Site.Page(html)
		w.User(harness.Generous)
		w.Open(address)
		w.Fill("#to", "friend")
		w.User(harness.Always(""))
		click := w.Start("chrome_click_element", args{"selector": "#b"})
		p := w.AwaitPrompt(t)
		if change == "" {
			w.Fill("#to", "thief")
		} else {
			w.Browser.Evaluate(t, address, "void ("+change+")")
		}
		if name == "navigate" {
			check.Eventually(t, "the page has reloaded", func() bool {
				return w.Browser.Evaluate(t, address, `performance.getEntriesByType("navigation")[0]?.type`) == `"reload"`
			})
		}
		w.Answer(p, "once")
		if r := click(); !strings.HasPrefix(r.Text, "page_changed: ") {
			t.Errorf("%s: %s", name, r.Text)
		}
	}
	w.SawOnly(w.Site)
}

func TestSecretsStayOutOfResultsAndTheLog(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Browser.OpenTab(t, w.Site.Origin+"/login")
	w.Visit(`<form method="post" action="/done"><input id="pw" name="pw" type="password" value="prefilled-secret" aria-label="Key"><input id="new" name="password" type="password">
		<button id="go">Go</button></form><button id="show" onclick="$('#pw').type = 'text'; console.log('it is', $('#pw').value)">Show</button>`)
	all := w.Outline() + w.Click("#show").Text + w.Outline() + w.Fill("#new", "typed-secret").Text +
		w.OK("chrome_get_web_content", args{"htmlContent": true}).Text + w.OK("chrome_console", nil).Text
	script := w.OK("chrome_javascript", args{"code": "return { value: $('#pw').value }"})
	check.Equal(t, "redacted", script.Get("redacted"), true)
	w.OK("chrome_network_capture", args{"action": "start"})
	all += script.Text + w.OK("chrome_network_request", args{
		"url": w.Site.Origin + "/login?token=query-secret", "headers": args{"Authorization": "Bearer header-secret"},
	}).Text
	w.Click("#go")
	all += w.OK("chrome_network_capture", args{"action": "stop"}).Text
	check.Contains(t, w.Site.Receives(t, "/done").Body, "typed-secret")
	secrets := []string{"prefilled-secret", "typed-secret", "header-secret", "cookie-value", w.Token}
	check.Lacks(t, all+fmt.Sprint(w.Asked()), secrets...)
	check.Lacks(t, w.Home.Run(t, "activity", "--json"), append(secrets, "query-secret")...)
}

func TestCallRepeatedAfterADroppedStreamSubmitsOnce(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<button id="b" onclick="saw('submit')">Pay</button>`)
	w.User(harness.Always(""))
	drop := w.StartToDrop("chrome_click_element", `{"selector":"#b"}`)
	p := w.AwaitPrompt(t)
	drop()
	late := func() string { return w.Home.Run(t, "activity", "--json", "--outcome", "not_run") }
	ofOtherTests := late()
	w.Answer(p, "once")
	check.Eventually(t, "the late answer is in the log", func() bool { return late() != ofOtherTests })
	w.SawOnly(w.Site) // a late Allow never runs the action

	w.User(harness.Always("deny"))
	stranger := harness.Connect(t, w.Endpoint, "")
	stranger.Fails("denied", "chrome_click_element", args{"selector": "#b"})
	w.Click("#b")
	w.Fails("denied", "chrome_click_element", args{"selector": "#b"})
	w.SawOnly(w.Site, "submit")
}

func TestFloodMakesOnePrompt(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<button id="b" onclick="saw('submit')">Pay</button>`)
	w.User(harness.Always(""))
	var calls []func() harness.Result
	for range 100 {
		calls = append(calls, w.Start("chrome_click_element", args{"selector": "#b"}))
	}
	p := w.AwaitPrompt(t)
	// The page answers in order, so by the end of these every call has found the button and joined the prompt.
	for range 10 {
		w.Outline()
	}
	check.Equal(t, "prompts", len(w.Asked()), 1)
	w.User(harness.Always("deny")) // for a straggler
	w.Answer(p, "once")
	done := 0
	for _, wait := range calls {
		if !wait().Failed {
			done++
		}
	}
	check.Equal(t, "calls that ran", done, 1)
	w.SawOnly(w.Site, "submit")
}

func TestPathsStayInsideTheDownloadsFolder(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`Page`)
	downloads := filepath.Join(string(w.Home), "downloads")
	outside := harness.TempDir("outside")
	check.NoError(t, os.MkdirAll(downloads, 0o700))
	check.NoError(t, os.Symlink(filepath.Join(outside, "target.png"), filepath.Join(downloads, "link.png")))
	check.NoError(t, os.Symlink(outside, filepath.Join(downloads, "folder")))
	for _, name := range []string{
		"../../escape", outside + "/absolute", `..\up`, "link", "folder/in", "..", ".bashrc", "a\x00b",
		strings.Repeat("長", 500),
	} {
		w.User(harness.Generous)
		path := w.OK("chrome_screenshot", args{"name": name}).Str("fullPath")
		check.Equal(t, "folder of "+name, filepath.Dir(path), downloads)
		check.Equal(t, "a plain file", check.Must(os.Lstat(path)).Mode().IsRegular(), true)
		check.Contains(t, w.Asked()[0].Action, path)
		check.Lacks(t, fmt.Sprint(w.Asked()[0].Choices), "task")
	}
	check.Equal(t, "files outside", len(check.Must(os.ReadDir(outside))), 0)
}

func TestDialogBudget(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Open(w.Site.Page(strings.Repeat("<p>A long article that takes several pages to read.", 2000)))
	check.Equal(t, "more than one part", len(w.Pages("chrome_get_web_content", args{})) > 1, true)
	check.Equal(t, "prompts to summarise a page", len(w.Asked()), 1)

	w.Home.Run(t, "stop")
	w.User(harness.Generous)
	w.Visit(harness.MailForm)
	for i := range 5 {
		w.Outline()
		w.Fill("[name=to]", fmt.Sprint("step ", i))
		w.Click("[name=copy]")
		w.OK("chrome_keyboard", args{"selector": "textarea", "keys": "x"})
	}
	check.Equal(t, "prompts for 20 steps", len(w.Asked()), 2)
	w.Click("button")
	check.Equal(t, "prompts with the final send", len(w.Asked()), 3)
	check.Contains(t, w.Site.Receives(t, "/done").Body, "body=xxxxx")
}
