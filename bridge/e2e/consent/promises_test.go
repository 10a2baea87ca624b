package consent_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func batchStep(tool string, arguments args) args { return args{"tool": tool, "arguments": arguments} }

func clickStep(selector string) args {
	return batchStep("chrome_click_element", args{"selector": selector})
}

// allowOnlyFirst allows the first prompt once, and denies all else.
func allowOnlyFirst(w *harness.World) {
	w.User(func(p harness.Prompt) string {
		if p.ID == w.Asked()[0].ID {
			return "once"
		}
		return "deny"
	})
}

// outcomeOf returns the outcome of the latest entry on the world's site whose action has a text.
func outcomeOf(w *harness.World, action string) (outcome string) {
	for _, entry := range w.Home.Activity(w.T) {
		if entry.Site == w.Site.Origin && strings.Contains(entry.Action, action) {
			outcome = entry.Outcome
		}
	}
	return outcome
}

func TestEveryWayOfOpeningALinkAsksBeforeItsRedirect(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	b := harness.NewSite(t, "b.test")
	href := ` href="` + w.Site.Redirect(b.Origin+"/done") + `"`
	frame := w.Site.Page(`<a` + href + `>Framed</a> <a target="_top"` + href + `>Top</a> <a target="_blank"` + href + `>New</a>`)
	w.Visit(`<input><a id="plain"` + href + `>Plain</a> <a id="blank" target="_blank"` + href + `>Blank</a>
		<iframe src="` + frame + `"></iframe>`)
	w.Fill("input", "x")
	outline := w.Outline()
	for name, click := range map[string]args{
		"ctrl":             {"selector": "#plain", "modifiers": args{"ctrlKey": true}},
		"shift":            {"selector": "#plain", "modifiers": args{"shiftKey": true}},
		"middle":           {"selector": "#plain", "button": "middle"},
		"blank":            {"selector": "#blank"},
		"in a frame":       {"selector": harness.Ref(t, outline, `link "Framed"`)},
		"top from a frame": {"selector": harness.Ref(t, outline, `link "Top"`)},
		"new from a frame": {"selector": harness.Ref(t, outline, `link "New"`)},
	} {
		w.User(harness.Always("deny"))
		result := w.Call("chrome_click_element", click)
		check.Equal(t, name+" fails: "+result.Text, result.Failed, true)
		check.Contains(t, name+fmt.Sprint(w.Asked()), "to "+b.Origin)
	}
	w.SawOnly(b)
	check.Equal(t, "requests that reached the other site", len(b.Seen("/done")), 0)
}

func TestBatchScriptRunsOnlyOnTheSiteThatWasShown(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	b := harness.NewSite(t, "b.test")
	tab := w.Visit(`<input>`)
	w.Fill("input", "x")
	allowOnlyFirst(w)
	w.Fails("partly_done", "chrome_batch", args{"steps": []args{
		batchStep("chrome_navigate", args{"tabId": tab, "url": b.Redirect(w.Site.Origin + "/done")}),
		batchStep("chrome_javascript", args{"code": "saw('ran')"}),
	}})
	check.Equal(t, "the script was shown for the other site", w.Asked()[0].Needs("page.script", b.Origin), true)
	w.SawOnly(w.Site)
}

func TestStopAfterAPaymentHasLeftIsNotARefusal(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.Handle("/pay", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	w.Visit(`<form method="post" action="/pay"><button>Pay now</button></form>`)
	paying := w.Start("chrome_click_element", args{"selector": "button"})
	w.Site.Receives(t, "/pay")
	w.Home.Run(t, "stop")
	paying().FailedWith(t, "outcome_unknown")
	check.Equal(t, "the entry", outcomeOf(w, "Pay now"), "outcome_unknown")
}

func TestFlowDeniedMidwayIsPartlyDone(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	page := w.Site.Page(`<button id="first" onclick="saw('first')">First</button>
		<button id="second" onclick="fetch('` + riskyPath + `', { method: 'POST' })">Second</button>`)
	tool := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}, {"do": "click", "target": %s}]`,
		page, harness.CSS("#first"), harness.CSS("#second"))
	allowOnlyFirst(w)
	result := w.Call(tool, args{})
	check.Contains(t, result.Text, "partly_done: step 3", "the user said no")
	check.Equal(t, "prompts", len(w.Asked()), 2)
	check.Equal(t, "the flow's entry", outcomeOf(w, t.Name()), "partly_done")
	w.SawOnly(w.Site, "first")
	wantWrites(w, w.Site, 0)
}

func TestTwoClientsBatchesDoNotInterleave(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	other := harness.Connect(t, w.Endpoint, w.Home.Run(t, "client", "add", "Second Agent"))
	defer w.Home.Run(t, "client", "remove", "Second Agent")
	address := w.Site.Page(`<p id="order"></p>
		<button id="a" onclick="$('#order').append('a')">One</button><button id="b" onclick="$('#order').append('b')">Two</button>`)
	tab := w.Browser.OpenTab(t, address)
	start := func(agent *harness.Agent, selector string) func() harness.Result {
		step := batchStep("chrome_click_element", args{"tabId": tab, "selector": selector})
		return agent.Start("chrome_batch", args{"steps": []args{step, step, step, step}})
	}
	w.User(harness.Always(""))
	calls := []func() harness.Result{start(w.Agent, "#a"), start(other, "#b")}
	check.Eventually(t, "both ask", func() bool { return len(w.Asked()) == 2 })
	for _, p := range w.Asked() {
		w.Answer(p, "task")
	}
	for _, call := range calls {
		result := call()
		check.Equal(t, "failed: "+result.Text, result.Failed, false)
	}
	check.Contains(t, w.Browser.Evaluate(t, address, `$("#order").textContent`), "aaaa", "bbbb")
}

func TestDragThatEndsOverSubmitDoesNotWarn(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<p draggable="true">Card</p><form method="post" action="/send"><input><button>Submit</button></form>`)
	card := harness.Ref(t, w.Outline(), `paragraph "Card"`)
	w.User(harness.Generous)
	w.OK("chrome_computer", args{"action": "left_click_drag", "startRef": card, "selector": "button"})
	check.Equal(t, "warnings", fmt.Sprint(onlyPrompt(w).Warnings), "[]")
	check.Equal(t, "forms sent", len(w.Site.Seen("/send")), 0)
}

func TestSignInBatchAsksOnce(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Visit(`<form method="post" action="/login"><input id="name" name="name">
		<input id="password" name="password" type="password"><button>Sign in</button></form>`)
	w.User(harness.Generous)
	w.OK("chrome_batch", args{"steps": []args{
		batchStep("chrome_fill_or_select", args{"selector": "#name", "value": "ann"}),
		batchStep("chrome_fill_or_select", args{"selector": "#password", "value": "hunter2"}),
		clickStep("button"),
	}})
	check.Lacks(t, fmt.Sprint(onlyPrompt(w)), "hunter2")
	check.Equal(t, "what was sent", w.Site.Receives(t, "/login").Body, "name=ann&password=hunter2")
}
