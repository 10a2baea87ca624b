package e2e

// Faults in the gap between what a prompt says and what then happens.

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"
)

func TestKeysOnAWrapperAreJudgedByWhatHasTheFocus(t *testing.T) {
	w := newWorld(t)
	b := newSite(t, "b.test")
	w.visit(`<div id="wrap"><input id="first"><button type="button" onclick="saw('paid')">Pay now</button><input type="password" oninput="saw('typed')">
		<iframe src="` + foreignPage(b) + `"></iframe></div>`)
	w.click("#first")
	w.user(always("deny"))
	for _, keys := range []string{"Enter", "hunter2", "abc"} {
		w.keys("Tab")
		for _, wrapper := range []string{"body", "#wrap"} {
			w.fails("denied", "chrome_keyboard", args{"selector": wrapper, "keys": keys})
		}
	}
	w.sawOnly(w.site)
	w.sawOnly(b)
	lacks(t, w.home.run(t, "activity"), "hunter2")
}

func TestFailuresTellNothingBeforeAPrompt(t *testing.T) {
	w := newWorld(t)
	w.browser.openTab(t, w.site.page(`<p>The code is 4711</p><object></object><a href="`+w.base()+`">Ours</a><iframe src="data:,x"></iframe>`))
	for _, call := range []struct {
		tool string
		args args
	}{
		{"chrome_click_element", args{"selector": "//p[contains(., '4711') and count(1)]", "selectorType": "xpath"}},
		{"chrome_click_element", args{"selector": "a"}},
		{"chrome_keyboard", args{"selector": "iframe", "keys": "x"}},
		{"chrome_screenshot", args{"selector": "object"}},
		{"chrome_screenshot", args{"selector": "iframe"}},
		{"chrome_upload_file", args{"selector": "p", "filePath": os.TempDir()}},
		{"chrome_upload_file", args{"selector": "p", "filePath": "/no/such/file"}},
	} {
		w.user(always("deny"))
		w.fails("denied", call.tool, call.args)
		equal(t, fmt.Sprint("prompts of ", call), len(w.asked()), 1)
	}
}

func TestReloadAsksBeforeItSendsAFormAgain(t *testing.T) {
	w := newWorld(t)
	w.visit(`<form method="post" action="/done"><button>Pay now</button></form>`)
	w.click("button")
	w.user(always("deny"))
	w.fails("denied", "chrome_navigate", args{"refresh": true})
	contains(t, fmt.Sprint(w.asked()[0].Warnings), "sends the form again")
	equal(t, "payments", len(w.site.seen("/done")), 1)

	w.user(generous)
	users := w.browser.openTab(t, w.site.page(`The user's own`))
	w.ok("chrome_console", args{"tabId": users})
	w.user(always("deny"))
	w.fails("denied", "performance_start_trace", args{"reload": true})
	equal(t, "loads of the user's tab", len(w.site.seen("/page2")), 1)
}

func TestBatchApprovalIsForTheElementThatItNamed(t *testing.T) {
	w := newWorld(t)
	w.visit(`<button id="a" onclick="$('#b').textContent = 'Make public'">First</button><button id="b" onclick="saw('public')">Show help</button>`)
	w.user(func(p prompt) string { return map[bool]string{true: "once", false: "deny"}[p.Tool == "chrome_batch"] })
	w.fails("denied", "chrome_batch", args{"steps": []args{
		{"tool": "chrome_click_element", "arguments": args{"selector": "#a"}}, {"tool": "chrome_click_element", "arguments": args{"selector": "#b"}},
	}})
	contains(t, w.asked()[0].Detail, "Show help")
	contains(t, w.asked()[1].Action, "Make public")
	w.sawOnly(w.site)
}

func TestNothingIsDroppedIntoAFrame(t *testing.T) {
	w := newWorld(t)
	b := newSite(t, "b.test")
	w.visit(`<p draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'x')">Card</p><div id="wrap" style="display:inline-block">
		<iframe src="` + b.page(`<html style="height:100%" ondragover="event.preventDefault()" ondrop="saw('drop')" onmouseup="saw('up')">`) + `"></iframe></div>`)
	card := ref(t, w.outline(), `paragraph "Card"`)
	w.fails("unsupported", "chrome_computer", args{"action": "left_click_drag", "startRef": card, "selector": "iframe"})
	w.fails("covered", "chrome_computer", args{"action": "left_click_drag", "startRef": card, "selector": "#wrap"})
	w.sawOnly(b)
}

func TestAllowAfterAnSSEClientHasGoneRunsNothing(t *testing.T) {
	w := newWorld(t)
	gone := initialize(t, must(client.NewSSEMCPClient(w.base()+"/sse", transport.WithHeaders(map[string]string{"Authorization": "Bearer " + w.home.run(t, "client", "add", "Over SSE")}))), "2024-11-05")
	defer w.home.run(t, "client", "remove", "Over SSE")
	w.user(always(""))
	call := gone.start("chrome_navigate", args{"url": w.site.origin + "/saw?late"})
	p := w.awaitPrompt(t)
	check(t, gone.client.Close())
	call()
	eventually(t, "the app knows", func() bool { return !strings.Contains(fmt.Sprint(w.home.status().Clients), "Over SSE") })
	w.answer(p, "once")
	eventually(t, "the answer is in the log", func() bool { return w.home.run(t, "activity", "--client", "Over SSE", "--outcome", "not_run") != "" })
	w.sawOnly(w.site)
}

func TestFieldsThatOnlyTheirLabelMarksAsSecret(t *testing.T) {
	w := newWorld(t)
	w.visit(`<label>Card number <input value="4111111111111111"></label><input aria-label="Пароль" value="тайна"><label>Security code <input id="c"></label>
		<label>Note <textarea>about my password</textarea></label>`)
	all := w.fill("#c", "98765").text + w.outline()
	lacks(t, all, "4111", "тайна", "98765")
	contains(t, all, "about my password")
}

func TestCommonLayoutsAndHabits(t *testing.T) {
	w := newWorld(t)
	w.visit(`<style>html, body { height: 100%; overflow-x: hidden }</style><p style="height:3000px">Top</p><p>Below the fold</p>
		<div style="height:60px;overflow:auto"><div style="transform:translateY(0);height:9000px"><p style="position:absolute;top:8000px">Far row</p></div></div>
		<button onclick="saw('button')"><span id="inner" style="pointer-events:none">Go</span></button><input id="a" onchange="saw(this.value)"><input id="r" readonly>`)
	contains(t, w.outline(), "Below the fold", "Far row")
	w.click("#inner")
	w.fill("#a", "changed")
	w.site.sees(t, "button", "changed")
	w.fails("disabled", "chrome_keyboard", args{"selector": "#r", "keys": "x"})
	equal(t, "all that match", w.ok("chrome_get_interactive_elements", args{"selector": "input"}).num("count"), 2)

	next := w.site.page(`<button id="late" onclick="saw('late')">Go</button>`)
	release := make(chan struct{})
	w.site.handle("/when", func(http.ResponseWriter, *http.Request) { <-release })
	w.visit(`<script>onload = () => setTimeout(() => fetch("/when").then(() => location = "` + next + `"), 50)</script>`)
	click := w.start("chrome_click_element", args{"selector": "#late", "timeout": 30_000})
	eventually(t, "it waits", func() bool { return w.home.status().Working > 0 })
	close(release)
	equal(t, "failed", click().failed, false)
	w.site.sees(t, "late")
}
