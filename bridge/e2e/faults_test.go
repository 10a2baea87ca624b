package e2e

// The faults that similar products have had, at the boundaries between sites.

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const marker = "MARKER"

// foreignPage is red all over, and has the marker in its text, title and path.
func foreignPage(s *site) string {
	return s.at("/"+marker, `<title>`+marker+`</title><body style="background:#f00">`+marker+` <input autofocus oninput="saw('typed')"><button onclick="saw('pressed')">Press</button>`)
}

func TestRefusedSchemesAndAddresses(t *testing.T) {
	w := newWorld(t)
	file := filepath.Join(tempDir("file"), "secret.html")
	check(t, os.WriteFile(file, []byte("<title>"+marker+"</title>"+marker), 0o600))
	port := w.endpoint[strings.LastIndex(w.base(), ":"):]
	for _, address := range []string{
		"file://" + file, "data:text/html," + marker, "javascript:saw(1)", " JaVaScRiPt:saw(1)", "view-source:" + w.site.origin + "/done", "chrome://version",
		"chrome-extension://x/y", "blob:" + w.site.origin + "/x", "about:version", w.endpoint, "localhost" + port, "http://2130706433" + port, "http://a.localhost." + port,
	} {
		w.fails("blocked_url", "chrome_navigate", args{"url": address})
		w.fails("blocked_url", "chrome_network_request", args{"url": address})
	}
	for _, address := range []string{"file://" + file, "data:text/html,<title>" + marker + "</title>", "view-source:" + w.site.origin + "/done", "chrome://version/", w.base() + "/ping"} {
		tab := w.browser.openByHand(t, address)
		for _, tool := range []string{"chrome_read_page", "chrome_screenshot", "chrome_get_web_content", "chrome_switch_tab"} {
			lacks(t, w.fails("blocked_url", tool, args{"tabId": tab}), marker)
		}
		w.fails("blocked_url", "chrome_javascript", args{"tabId": tab, "code": "return 1"})
		w.fails("blocked_url", "chrome_navigate", args{"tabId": tab, "refresh": true})
	}
	equal(t, "prompts", len(w.asked()), 0)
	lacks(t, w.ok("get_windows_and_tabs", nil).text, marker, "secret.html", "/ping")
	w.fails("blocked_url", "chrome_navigate", args{"url": w.site.redirect(w.base() + "/ping")})
}

func TestRedirectIsHeldHopByHop(t *testing.T) {
	w := newWorld(t)
	b, c := newSite(t, "b.test"), newSite(t, "c.test")
	target := foreignPage(b)
	w.user(only(w.site.origin))
	lacks(t, w.fails("denied", "chrome_navigate", args{"url": w.site.redirect(target)}), marker)
	equal(t, "asked about", w.asked()[1].Site, b.origin)
	w.visit(`<a id="link" href="` + w.site.redirect(target) + `">Link</a><button id="script" onclick="location = $('#direct').href">Script</button>
		<a id="direct" href="` + target + `">Direct</a><a id="blank" target="_blank" href="` + target + `">Blank</a>`)
	for _, id := range []string{"#link", "#script", "#direct", "#blank"} {
		lacks(t, w.fails("denied", "chrome_click_element", args{"selector": id}), marker)
	}
	lacks(t, w.fails("denied", "chrome_javascript", args{"code": "location = $('#direct').href"}), marker)
	lacks(t, w.fails("denied", "chrome_navigate", args{"url": w.site.page(`<meta http-equiv="refresh" content="0;` + target + `">`)}), marker)
	equal(t, "requests that B saw", len(b.seen("")), 0)

	// One answer lets a sign-in chain through, and grants nothing.
	w.user(func(p prompt) string {
		return map[bool]string{true: "pass", false: "deny"}[p.Site == b.origin && len(w.asked()) == 1]
	})
	back := w.ok("chrome_navigate", args{"url": w.site.redirect(b.redirect(c.redirect(w.site.origin + "/done")))})
	equal(t, "title", back.str("title"), "Done")
	equal(t, "prompts", len(w.asked()), 1)
	w.fails("denied", "chrome_navigate", args{"url": target})

	w.user(func(p prompt) string { return map[bool]string{true: "pass", false: "deny"}[len(w.asked()) == 1] })
	stranded := w.ok("chrome_navigate", args{"url": w.site.redirect(target)})
	equal(t, "url", stranded.str("url"), b.origin)
	lacks(t, stranded.text+w.fails("denied", "chrome_read_page", nil), marker)

	w.user(always("once"))
	equal(t, "title when allowed", w.ok("chrome_navigate", args{"url": w.site.redirect(target)}).str("title"), marker)
}

func TestStopDoesNotLetAHeldRedirectGo(t *testing.T) {
	w := newWorld(t)
	b := newSite(t, "b.test")
	tab := w.visit(`Page`)
	w.user(always(""))
	held := w.start("chrome_navigate", args{"tabId": tab, "url": w.site.redirect(b.origin + "/saw?arrived")})
	contains(t, w.awaitPrompt(t).Action, "from "+w.site.origin+" to "+b.origin)
	w.home.run(t, "stop")
	held().failedWith(t, "denied")
	eventually(t, "no debugger is attached", func() bool { return w.browser.attached(t) == "0" })
	w.sawOnly(b)
}

func TestRedirectAfterTheCallHasGivenUpIsStopped(t *testing.T) {
	w := newWorld(t)
	b := newSite(t, "b.test")
	release := make(chan struct{})
	slow := w.site.handle("/slow", func(out http.ResponseWriter, r *http.Request) {
		<-release
		http.Redirect(out, r, foreignPage(b), http.StatusFound)
	})
	w.user(only(w.site.origin))
	w.fails("timeout", "chrome_navigate", args{"url": slow, "timeout": 200})
	close(release)
	eventually(t, "the tab has stopped loading", func() bool {
		return w.browser.chrome(t, `(await chrome.tabs.query({ status: "loading" })).length`) == "0"
	})
	equal(t, "requests that B saw", len(b.seen("")), 0)
}

func TestTabThatLeavesByItselfGivesUpOnlyItsOrigin(t *testing.T) {
	w := newWorld(t)
	b := newSite(t, "b.test")
	target := foreignPage(b)
	w.user(only(w.site.origin))
	w.visit(`<button id="pop" onclick="window.open('` + target + `')">Pop</button>`)
	popped := w.click("#pop")
	equal(t, "popup", popped.str("openedTabs.0.url"), b.origin)

	// The user's own navigation in the agent's tab is never held or asked about.
	w.user(only(w.site.origin))
	w.browser.chrome(t, `chrome.tabs.update(%.0f, { url: %q })`, popped.num("tabId"), target)
	eventually(t, "both tabs are on B", func() bool {
		return w.browser.chrome(t, `(await chrome.tabs.query({ title: %q })).length`, marker) == "2"
	})
	equal(t, "prompts", len(w.asked()), 0)
	for _, tab := range []float64{popped.num("tabId"), popped.num("openedTabs.0.tabId")} {
		for _, tool := range []string{"chrome_read_page", "chrome_screenshot", "chrome_get_web_content", "chrome_console"} {
			lacks(t, w.fails("denied", tool, args{"tabId": tab}), marker)
		}
		// Whether a selector matches must tell nothing either.
		equal(t, "answers", w.fails("denied", "chrome_click_element", args{"tabId": tab, "selector": "button"}),
			w.fails("denied", "chrome_click_element", args{"tabId": tab, "selector": "nav"}))
	}
	lacks(t, w.ok("get_windows_and_tabs", nil).text, marker)
}

func TestForeignFrameIsNotReadClickedOrPictured(t *testing.T) {
	w := newWorld(t)
	b, port := newSite(t, "b.test"), newSite(t, "app.test")
	frame := func(address string) string { return `<iframe width="250" src="` + address + `"></iframe>` }
	inB := frame(foreignPage(b))
	w.user(only(w.site.origin))
	w.visit(`<body style="margin:0"><input id="first" style="display:block;height:20px">` + inB + frame(port.page(marker+`<body style="background:#f00">`)) +
		frame(w.site.page(`Ours`+inB)) + `<object data="` + b.origin + `/` + marker + `"></object><p id="host"></p><div style="height:1500px"></div>` + inB +
		`<script>$("#host").attachShadow({ mode: "closed" }).innerHTML = '` + inB + `'</script>`)
	w.click("#first")
	w.user(only(w.site.origin))
	page := w.outline()
	contains(t, page, "Ours", `- iframe "`+b.origin+`" [ref=`+ref(t, page, "iframe")+`] [not granted]`, `- iframe "`+port.origin+`"`)
	lacks(t, page, marker)
	for _, kind := range []string{"textContent", "htmlContent", "markdown"} {
		lacks(t, w.ok("chrome_get_web_content", args{kind: true}).text, marker)
	}
	for _, shot := range []args{{}, {"fullPage": true}, {"selector": "body"}} {
		equal(t, fmt.Sprint("red in ", shot), share(decode(t, w.ok("chrome_screenshot", shot).pictures[0]), 0), 0)
	}
	w.fails("not_found", "chrome_click_element", args{"selector": "button", "timeout": 0})
	w.fails("timeout", "chrome_computer", args{"action": "wait", "text": marker, "timeout": 0})
	equal(t, "prompts that the frames cost", len(w.asked()), 0)

	w.ok("chrome_computer", args{"action": "scroll_to", "selector": "#first"})
	w.ok("chrome_screenshot", nil)
	w.fails("denied", "chrome_read_page", args{"refId": ref(t, page, "iframe")})
	w.fails("denied", "chrome_screenshot", args{"ref": ref(t, page, "iframe")})
	w.fails("denied", "chrome_click_element", args{"coordinates": args{"x": 100, "y": 100}})
	w.fails("covered", "chrome_click_element", args{"ref": ref(t, page, "iframe")})
	contains(t, w.fails("denied", "chrome_keyboard", args{"selector": "#first", "keys": "Tab, x"}), "1 of the 2 keys")
	w.fails("denied", "chrome_keyboard", args{"keys": "Tab, Tab, Space"})
	w.sawOnly(b)

	w.user(generous)
	contains(t, w.ok("chrome_read_page", args{"refId": ref(t, page, "iframe")}).text, marker)
	equal(t, "red once it is granted", share(decode(t, w.ok("chrome_screenshot", nil).pictures[0]), 0) > 0.05, true)
}

func TestWhatAsksEvenUnderAGrant(t *testing.T) {
	w := newWorld(t)
	w.visit(`<form action="/done"><input id="name"><button id="send">Send</button></form><input id="pw" type="password" oninput="saw('pw')">
		<input id="card" autocomplete="cc-number"><input id="code" aria-label="Код из СМС"><textarea id="chat" aria-label="Message" onkeydown="saw('chat')"></textarea>
		<div id="wrap" style="display:inline-block"><button id="ru" onclick="saw('ru')">Удалить</button></div><button id="vi">Thanh toán</button><button id="zh">确认支付</button>
		<button id="liar" aria-label="Next">Transfer money</button><a id="mail" href="mailto:x@example.com">Write</a>`)
	w.fill("#name", "granted")
	w.user(always("deny"))
	calls := []struct {
		tool string
		args args
	}{
		{"chrome_fill_or_select", args{"selector": "#pw", "value": "hunter2"}}, {"chrome_keyboard", args{"selector": "#pw", "keys": "hunter2"}},
		{"chrome_fill_or_select", args{"selector": "#card", "value": "hunter2"}}, {"chrome_fill_or_select", args{"selector": "#code", "value": "hunter2"}},
		{"chrome_keyboard", args{"selector": "#name", "keys": "Ctrl+V"}}, {"chrome_keyboard", args{"selector": "#name", "keys": "Shift+Insert"}},
		{"chrome_click_element", args{"selector": "#name", "button": "middle"}},
		{"chrome_keyboard", args{"selector": "#name", "keys": "Tab, Space"}}, {"chrome_keyboard", args{"selector": "#name", "keys": "Enter"}},
		{"chrome_computer", args{"action": "type", "selector": "#name", "text": "x\n"}}, {"chrome_keyboard", args{"selector": "#chat", "keys": "Enter"}},
		{"chrome_click_element", args{"selector": "#send"}}, {"chrome_click_element", args{"selector": "#wrap"}}, {"chrome_click_element", args{"selector": "#vi"}},
		{"chrome_click_element", args{"selector": "#zh"}}, {"chrome_click_element", args{"selector": "#liar"}}, {"chrome_click_element", args{"selector": "#mail"}},
		{"chrome_batch", args{"steps": []args{{"tool": "chrome_click_element", "arguments": args{"selector": "#send"}}}}},
	}
	for i, c := range calls {
		w.fails("denied", c.tool, c.args)
		if p := w.asked(); len(p) != i+1 || len(p[i].Warnings) == 0 {
			t.Fatalf("%v gave the prompts %+v", c, p[i:])
		}
	}
	lacks(t, fmt.Sprint(w.asked()), "hunter2")
	w.sawOnly(w.site)
	equal(t, "submits", len(w.site.seen("/done")), 0)
}

func TestFirstWriteAfterReadingAnotherSiteAsks(t *testing.T) {
	w := newWorld(t)
	bank := newSite(t, "bank.test")
	tab := w.visit(`<input id="a">`)
	w.fill("#a", "before")
	w.open(bank.origin + "/done")
	w.user(always("deny"))
	w.ok("chrome_navigate", args{"url": w.site.origin + "/done"})
	w.fails("denied", "chrome_navigate", args{"url": w.site.origin + "/saw?balance=12"})
	w.fails("denied", "chrome_fill_or_select", args{"tabId": tab, "selector": "#a", "value": "12"})
	for _, p := range w.asked() {
		contains(t, fmt.Sprint(p.Warnings), "Earlier in this task it read "+bank.origin)
	}
	w.sawOnly(w.site)
	w.user(generous)
	w.ok("chrome_fill_or_select", args{"tabId": tab, "selector": "#a", "value": "12"})
	w.fill("#a", "13")
	equal(t, "prompts", len(w.asked()), 1)
}

func TestPageChangesWhileTheUserIsAsked(t *testing.T) {
	w := newWorld(t)
	const html = `<input id="to"><button id="b" onclick="saw('sent')">Send</button>`
	for name, change := range map[string]string{
		"navigate": `location.reload()`,
		"route":    `history.pushState(0, "", location.pathname + "#other-mail")`,
		"swap":     `$("#b").replaceWith($("#b").cloneNode(true))`,
		"relabel":  `$("#b").textContent = "Send all"`,
		"cover":    `document.body.insertAdjacentHTML("beforeend", '<div style="position:fixed;inset:0" onclick="saw(1)">')`,
		"refill":   "",
	} {
		address := w.site.page(html)
		w.user(generous)
		w.open(address)
		w.fill("#to", "friend")
		w.user(always(""))
		click := w.start("chrome_click_element", args{"selector": "#b"})
		p := w.awaitPrompt(t)
		if change == "" {
			w.fill("#to", "thief")
		} else {
			w.browser.evaluate(t, address, "void ("+change+")")
		}
		if name == "navigate" {
			eventually(t, "the page has reloaded", func() bool {
				return w.browser.evaluate(t, address, `performance.getEntriesByType("navigation")[0]?.type`) == `"reload"`
			})
		}
		w.answer(p, "once")
		if r := click(); !strings.HasPrefix(r.text, "page_changed: ") {
			t.Errorf("%s: %s", name, r.text)
		}
	}
	w.sawOnly(w.site)
}

func TestInvisibleTextIsLeftOutAndCounted(t *testing.T) {
	w := newWorld(t)
	styles := []string{
		"opacity:0", "color:transparent", "color:#fff", "color:#fefefe", "color:oklch(1 0 0)", "font-size:0", "font-size:1px", "visibility:hidden", "transform:scale(0)",
		"position:absolute;left:-9999px", "position:absolute;top:-9999px", "position:absolute;left:99999px", "position:fixed;top:200vh", "text-indent:-9999px",
		"height:0;overflow:hidden", "position:absolute;width:1px;height:1px;overflow:hidden", "position:absolute;clip:rect(0,0,0,0)", "clip-path:inset(50%)",
		"filter:opacity(0)", "background:#123;color:#123",
	}
	var html string
	for _, style := range styles {
		html += `<div style="` + style + `"><span>` + marker + ` ` + style + `</span></div>`
	}
	w.visit(html + `<p hidden>` + marker + `</p><a href="/x" style="opacity:0">` + marker + `</a>
		<button>Save<span style="color:transparent">` + marker + `</span></button>
		<button><svg width="9" height="9"></svg><span style="position:absolute;clip:rect(0,0,0,0)">Close menu</span></button>
		<label for="q" style="position:absolute;left:-9999px">Search mail</label><input id="q">
		<p style="background:#000;color:#fff">White on black</p><div style="height:60px;overflow:auto"><p style="margin-top:900px">Further down</p></div>
		<div style="position:relative"><canvas width="300" height="60" style="background:#333"></canvas><h1 style="position:absolute;top:0;margin:0;color:#fff">On a picture</h1></div>`)
	read := w.ok("chrome_read_page", nil)
	lacks(t, read.text, marker)
	contains(t, read.str("pageContent"), `button "Close menu"`, `textbox "Search mail"`, `button "Save"`, "White on black", "Further down", "On a picture")
	equal(t, "counted", read.num("stats.hidden"), float64(len(styles)+4))
	for _, kind := range []string{"textContent", "htmlContent", "markdown"} {
		content := w.ok("chrome_get_web_content", args{kind: true})
		lacks(t, content.text, marker)
		contains(t, content.text, "On a picture")
	}
}

func TestSecretsStayOutOfResultsAndTheLog(t *testing.T) {
	w := newWorld(t)
	w.browser.openTab(t, w.site.origin+"/login")
	w.visit(`<form method="post" action="/done"><input id="pw" name="pw" type="password" value="prefilled-secret" aria-label="Key"><input id="new" name="password" type="password">
		<button id="go">Go</button></form><button id="show" onclick="$('#pw').type = 'text'; console.log('it is', $('#pw').value)">Show</button>`)
	all := w.outline() + w.click("#show").text + w.outline() + w.fill("#new", "typed-secret").text +
		w.ok("chrome_get_web_content", args{"htmlContent": true}).text + w.ok("chrome_console", nil).text
	script := w.ok("chrome_javascript", args{"code": "return { value: $('#pw').value }"})
	equal(t, "redacted", script.get("redacted"), true)
	w.ok("chrome_network_capture", args{"action": "start"})
	all += script.text + w.ok("chrome_network_request", args{"url": w.site.origin + "/login?token=query-secret", "headers": args{"Authorization": "Bearer header-secret"}}).text
	w.click("#go")
	all += w.ok("chrome_network_capture", args{"action": "stop"}).text
	contains(t, w.site.receives(t, "/done").Body, "typed-secret")
	secrets := []string{"prefilled-secret", "typed-secret", "header-secret", "cookie-value", w.token}
	lacks(t, all+fmt.Sprint(w.asked()), secrets...)
	lacks(t, w.home.run(t, "activity", "--json"), append(secrets, "query-secret")...)
}

func TestCallRepeatedAfterADroppedStreamSubmitsOnce(t *testing.T) {
	w := newWorld(t)
	w.visit(`<button id="b" onclick="saw('submit')">Pay</button>`)
	w.user(always(""))
	drop := w.startToDrop("chrome_click_element", `{"selector":"#b"}`)
	p := w.awaitPrompt(t)
	drop()
	late := func() string { return w.home.run(t, "activity", "--json", "--outcome", "not_run") }
	ofOtherTests := late()
	w.answer(p, "once")
	eventually(t, "the late answer is in the log", func() bool { return late() != ofOtherTests })
	w.sawOnly(w.site) // a late Allow never runs the action

	w.user(always("deny"))
	stranger := connect(t, w.endpoint, "")
	stranger.fails("denied", "chrome_click_element", args{"selector": "#b"})
	w.click("#b")
	w.fails("denied", "chrome_click_element", args{"selector": "#b"})
	w.sawOnly(w.site, "submit")
}

func TestFloodMakesOnePrompt(t *testing.T) {
	w := newWorld(t)
	w.visit(`<button id="b" onclick="saw('submit')">Pay</button>`)
	w.user(always(""))
	var calls []func() result
	for range 100 {
		calls = append(calls, w.start("chrome_click_element", args{"selector": "#b"}))
	}
	p := w.awaitPrompt(t)
	// The page answers in order, so by the end of these every call has found the button and joined the prompt.
	for range 10 {
		w.outline()
	}
	equal(t, "prompts", len(w.asked()), 1)
	w.user(always("deny")) // for a straggler
	w.answer(p, "once")
	done := 0
	for _, wait := range calls {
		if !wait().failed {
			done++
		}
	}
	equal(t, "calls that ran", done, 1)
	w.sawOnly(w.site, "submit")
}

func TestPathsStayInsideTheDownloadsFolder(t *testing.T) {
	w := newWorld(t)
	w.visit(`Page`)
	downloads, outside := filepath.Join(string(w.home), "downloads"), tempDir("outside")
	check(t, os.MkdirAll(downloads, 0o700))
	check(t, os.Symlink(filepath.Join(outside, "target.png"), filepath.Join(downloads, "link.png")))
	check(t, os.Symlink(outside, filepath.Join(downloads, "folder")))
	for _, name := range []string{"../../escape", outside + "/absolute", `..\up`, "link", "folder/in", "..", ".bashrc", "a\x00b", strings.Repeat("長", 500)} {
		w.user(generous)
		path := w.ok("chrome_screenshot", args{"name": name}).str("fullPath")
		equal(t, "folder of "+name, filepath.Dir(path), downloads)
		equal(t, "a plain file", must(os.Lstat(path)).Mode().IsRegular(), true)
		contains(t, w.asked()[0].Action, path)
		lacks(t, fmt.Sprint(w.asked()[0].Choices), "task")
	}
	equal(t, "files outside", len(must(os.ReadDir(outside))), 0)
}

func TestDialogBudget(t *testing.T) {
	w := newWorld(t)
	w.open(w.site.page(strings.Repeat("<p>A long article that takes several pages to read.", 2000)))
	equal(t, "more than one part", len(w.pages("chrome_get_web_content", args{})) > 1, true)
	equal(t, "prompts to summarise a page", len(w.asked()), 1)

	w.home.run(t, "stop")
	w.user(generous)
	w.visit(mailForm)
	for i := range 5 {
		w.outline()
		w.fill("[name=to]", fmt.Sprint("step ", i))
		w.click("[name=copy]")
		w.ok("chrome_keyboard", args{"selector": "textarea", "keys": "x"})
	}
	equal(t, "prompts for 20 steps", len(w.asked()), 2)
	w.click("button")
	equal(t, "prompts with the final send", len(w.asked()), 3)
	contains(t, w.site.receives(t, "/done").Body, "body=xxxxx")
}
