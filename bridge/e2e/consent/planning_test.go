package consent_test

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/client/transport"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestKeysOnAWrapperAreJudgedByWhatHasTheFocus(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	b := harness.NewSite(t, "b.test")
	w.Visit(`<div id="wrap"><input id="first"><button type="button" onclick="saw('paid')">Pay now</button><input type="password" oninput="saw('typed')">
		<iframe src="` + harness.ForeignPage(b) + `"></iframe></div>`)
	w.Click("#first")
	w.User(harness.Always("deny"))
	for _, keys := range []string{"Enter", "hunter2", "abc"} {
		w.Keys("Tab")
		for _, wrapper := range []string{"body", "#wrap"} {
			w.Fails("denied", "chrome_keyboard", args{"selector": wrapper, "keys": keys})
		}
	}
	w.SawOnly(w.Site)
	w.SawOnly(b)
	check.Lacks(t, w.Home.Run(t, "activity"), "hunter2")
}

func TestFailuresTellNothingBeforeAPrompt(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Browser.OpenTab(t,
		w.Site.Page(`<p>The code is 4711</p><object></object><a href="`+w.Base()+`">Ours</a><iframe src="data:,x"></iframe>`))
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
		w.User(harness.Always("deny"))
		w.Fails("denied", call.tool, call.args)
		check.Equal(t, fmt.Sprint("prompts of ", call), len(w.Asked()), 1)
	}
}

func TestReloadAsksBeforeItSendsAFormAgain(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<form method="post" action="/done"><button>Pay now</button></form>`)
	w.Click("button")
	w.User(harness.Always("deny"))
	w.Fails("denied", "chrome_navigate", args{"refresh": true})
	check.Contains(t, fmt.Sprint(w.Asked()[0].Warnings), "sends the form again")
	check.Equal(t, "payments", len(w.Site.Seen("/done")), 1)

	w.User(harness.Generous)
	users := w.Browser.OpenTab(t, w.Site.Page(`The user's own`))
	w.OK("chrome_console", args{"tabId": users})
	w.User(harness.Always("deny"))
	w.Fails("denied", "performance_start_trace", args{"reload": true})
	check.Equal(t, "loads of the user's tab", len(w.Site.Seen("/page2")), 1)
}

func TestBatchApprovalIsForTheElementThatItNamed(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<button id="a" onclick="$('#b').textContent = 'Make public'">First</button><button id="b" onclick="saw('public')">Show help</button>`)
	w.User(func(p harness.Prompt) string {
		if p.Tool == "chrome_batch" {
			return "once"
		}
		return "deny"
	})
	w.Fails("partly_done", "chrome_batch", args{"steps": []args{
		{"tool": "chrome_click_element", "arguments": args{"selector": "#a"}},
		{"tool": "chrome_click_element", "arguments": args{"selector": "#b"}},
	}})
	check.Contains(t, w.Asked()[0].Detail, "Show help")
	check.Contains(t, w.Asked()[1].Action, "Make public")
	w.SawOnly(w.Site)
}

func TestNothingIsDroppedIntoAFrame(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	b := harness.NewSite(t, "b.test")
	w.Visit(`<p draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'x')">Card</p><div id="wrap" style="display:inline-block">
		<iframe src="` + b.Page(`<html style="height:100%" ondragover="event.preventDefault()" ondrop="saw('drop')" onmouseup="saw('up')">`) + `"></iframe></div>`)
	card := harness.Ref(t, w.Outline(), `paragraph "Card"`)
	w.Fails("unsupported", "chrome_computer", args{"action": "left_click_drag", "startRef": card, "selector": "iframe"})
	w.Fails("covered", "chrome_computer", args{"action": "left_click_drag", "startRef": card, "selector": "#wrap"})
	w.SawOnly(b)
}

func TestAllowAfterAnSSEClientHasGoneRunsNothing(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	gone := harness.Initialize(t,
		check.Must(client.NewSSEMCPClient(w.Base()+"/sse",
			transport.WithHeaders(map[string]string{"Authorization": "Bearer " + w.Home.Run(t, "client", "add",
				"Over SSE")}))), "2024-11-05")
	defer w.Home.Run(t, "client", "remove", "Over SSE")
	w.User(harness.Always(""))
	call := gone.Start("chrome_navigate", args{"url": w.Site.Origin + "/saw?late"})
	p := w.AwaitPrompt(t)
	check.NoError(t, gone.Client.Close())
	call()
	check.Eventually(t, "the app knows", func() bool {
		return !strings.Contains(fmt.Sprint(w.Home.Status().Clients), "Over SSE")
	})
	w.Answer(p, "once")
	check.Eventually(t, "the answer is in the log", func() bool {
		return w.Home.Run(t, "activity", "--client", "Over SSE", "--outcome", "not_run") != ""
	})
	w.SawOnly(w.Site)
}

func TestFieldsThatOnlyTheirLabelMarksAsSecret(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<label>Card number <input value="4111111111111111"></label><input aria-label="Пароль" value="тайна"><label>Security code <input id="c"></label>
		<label>Note <textarea>about my password</textarea></label>`)
	all := w.Fill("#c", "98765").Text + w.Outline()
	check.Lacks(t, all, "4111", "тайна", "98765")
	check.Contains(t, all, "about my password")
}

func TestCommonLayoutsAndHabits(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<style>html, body { height: 100%; overflow-x: hidden }</style><p style="height:3000px">Top</p><p>Below the fold</p>
		<div style="height:60px;overflow:auto"><div style="transform:translateY(0);height:9000px"><p style="position:absolute;top:8000px">Far row</p></div></div>
		<button onclick="saw('button')"><span id="inner" style="pointer-events:none">Go</span></button><input id="a" onchange="saw(this.value)"><input id="r" readonly>`)
	check.Contains(t, w.Outline(), "Below the fold", "Far row")
	w.Click("#inner")
	w.Fill("#a", "changed")
	w.Site.Sees(t, "button", "changed")
	w.Fails("disabled", "chrome_keyboard", args{"selector": "#r", "keys": "x"})
	check.Equal(t, "all that match", w.OK("chrome_get_interactive_elements", args{"selector": "input"}).Num("count"), 2)

	next := w.Site.Page(`<button id="late" onclick="saw('late')">Go</button>`)
	release := make(chan struct{})
	w.Site.Handle("/when", func(http.ResponseWriter, *http.Request) { <-release })
	w.Visit(`<script>onload = () => setTimeout(() => fetch("/when").then(() => location = "` + next + `"), 50)</script>`)
	click := w.Start("chrome_click_element", args{"selector": "#late", "timeout": 30_000})
	check.Eventually(t, "it waits", func() bool { return w.Home.Status().Working > 0 })
	close(release)
	check.Equal(t, "failed", click().Failed, false)
	w.Site.Sees(t, "late")
}
