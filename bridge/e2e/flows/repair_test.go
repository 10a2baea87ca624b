package flows_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/consent"
)

func TestRehearsalPlacesNoOrder(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	w.Site.Handle("/step3", func(w http.ResponseWriter, _ *http.Request) { harness.WritePage(w, "Thank you") })
	const send = `fetch('/step3', {method: 'POST'})`
	processing := w.Site.Page(`<script>setTimeout(() => fetch('/orders', {method: 'POST'}), 1500)</script>`)
	cases := []struct{ button, name, says string }{
		{`<button onclick="` + send + `">Place order</button><script>` + send + `</script>`, "Place order", consent.WarnPay},
		{`<form method="post" action="/step3"><button>Next</button></form>`, "Next", "POST"},
		{`<form method="post" action="/step3" target="_blank"><button>Next</button></form>`, "Next", "could not be held back"},
		{`<button onclick="location = '` + processing + `'">Next</button>`, "Next", "/orders"},
		{`<button onclick="` + send + `">Next</button>`, "Next", "/step3"},
	}
	var slug string
	for i, c := range cases {
		page := w.Site.Page(fmt.Sprintf(`<button onclick="fetch('/saw?chosen%d')">Choose</button>%s`, i, c.button))
		slug = strings.TrimPrefix(w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s},
			{"do": "click", "target": %s, "retries": 1}]`, page, harness.Named("button", "Choose"), harness.Named("button", c.name)), "flow.")
		var result struct {
			Success bool
			Stopped replay.Stop
		}
		check.NoError(t, json.Unmarshal([]byte(w.Home.Run(t, "flow", "run", slug, "--rehearse")), &result))
		check.Equal(t, "the result for "+c.button, fmt.Sprint(result.Success, " ", result.Stopped.Step), "true 3")
		check.Contains(t, result.Stopped.Message, "would commit", c.says)
		check.Contains(t, w.Asked()[0].Action, "Rehearse the flow")
		check.Equal(t, "prompts", len(w.Asked()), 1)
	}
	w.SawOnly(w.Site, "chosen0", "chosen1", "chosen2", "chosen3", "chosen4")
	check.Equal(t, "orders", len(w.Site.Seen("/step3"))+len(w.Site.Seen("/orders")), 0)

	w.Home.Run(t, "flow", "run", slug)
	check.Equal(t, "orders of a real run", len(w.Site.Seen("/step3")), 1)
}

type allowingOnce struct{}

func (allowingOnce) Ask(context.Context, consent.Prompt) (consent.Answer, error) {
	return consent.Once, nil
}

// The window calls the library as this test does, so the app runs in the test's own process.
func TestAgentsFailedRunIsMendedInADraftAndGoesOnWithoutRepeating(t *testing.T) {
	t.Parallel()
	h := harness.NewHome()
	app := check.Must(bridge.Start(bridge.Options{Home: home.Dir(h), Mode: bridge.ModeTray, Prompter: allowingOnce{}}))
	defer app.Close()
	browser := harness.StartChromium(t, h, harness.ChromiumOptions{})
	defer browser.Kill()
	h.AwaitBrowsers(t, 1)
	check.NoError(t, app.SetAccess(true))
	agent := harness.Connect(t, app.Status().Endpoint, check.Must(app.Pair("Editor", "")).Value)
	site := harness.NewSite(t, "shop.test")
	page := site.Page(`<script>saw('loaded')</script><b>Ticket 41</b><input id="a" type="password"><input id="note">
		<button id="begin" onclick="saw('begun ' + $('#note').value)">Begin</button>
		<button id="finish" onclick="saw('finished ' + $('#note').value); this.id = 'complete'">Finish</button>`)
	flows := app.Flows()
	f := check.Must(flows.Add(true, check.Must(convert.Import(fmt.Appendf(nil, `{"tabwardenFlow": 1, "name": "Tickets",
		"variables": [{"name": "parts", "type": "array"}, {"name": "a"}], "steps": [{"do": "navigate", "url": %q},
		{"do": "extract", "what": "text", "target": %s, "saveAs": "ticket"}, {"do": "fill", "target": %s, "value": "{a}"},
		{"do": "forEach", "list": "parts", "steps": [{"do": "fill", "target": %s, "value": "{ticket} {item}"},
			{"do": "click", "target": %s}, {"do": "click", "target": %s, "timeoutMs": 300}]}]}`,
		page, harness.CSS("b"), harness.CSS("#a"), harness.CSS("#note"), harness.CSS("#begin"), harness.CSS("#finish"))))...))[0]
	sawOnly := func(events ...string) {
		t.Helper()
		check.Eventually(t, "the site sees "+fmt.Sprint(events), func() bool { return len(site.Events()) >= len(events) })
		sorted := func(events []string) string { return fmt.Sprint(slices.Sorted(slices.Values(events))) }
		check.Equal(t, "what the site saw", sorted(site.Events()), sorted(events))
	}
	asUser := func(request library.Request) (*library.Outcome, error) {
		request.Client = consent.InPerson("test")
		request.Flow = check.Must(flows.Get(f.ID))
		request.Attended = true
		return flows.Run(t.Context(), request)
	}

	check.Contains(t, agent.Call("flow.tickets", args{"parts": []string{"x", "y", "z"}, "a": "hunter2!"}).Text, "flow_failed: step 4.3")
	done := []string{"loaded", "begun Ticket 41 x", "finished Ticket 41 x", "begun Ticket 41 y"}
	halt := flows.Halt(f.ID)
	past := check.Must(flows.History(f.ID))[0]
	check.Equal(t, "the failed step, and its picture", fmt.Sprint(past.FailedStep, " ", halt.Picture != nil), "4.3 true")
	check.Contains(t, past.Details, "Ticket 41", `[\"x\",\"y\",\"z\"]`)
	check.Lacks(t, past.Details, "hunter2!")
	check.NoError(t, flows.ShowTab(t.Context(), halt.Checkpoint.TabID))

	// The user mends the step, and tests it.
	draft := f.Clone()
	draft.Description = "Mended"
	mended := &draft.Steps[3].Steps[2]
	mended.Target = append(mended.Target, locator.Locator{By: locator.Role, Role: "button", Value: "Finish"})
	trial := check.Must(flows.TestTarget(t.Context(), replay.TargetTest{Flow: draft, Step: *mended, At: halt.Checkpoint}))
	check.Equal(t, "the test", fmt.Sprint(trial.Element, trial.By, trial.Matches, trial.Picture != nil), "button “Finish” 1 [0 1] true")
	sawOnly(done...)
	check.Must(flows.SaveDraft(f.ID, draft))

	check.Must(asUser(library.Request{From: halt.Checkpoint}))
	done = append(done, "finished Ticket 41 y", "begun Ticket 41 z", "finished Ticket 41 z")
	_, err := asUser(library.Request{From: halt.Checkpoint})
	check.Contains(t, fmt.Sprint(err), "has run again")
	sawOnly(done...)
	check.Lacks(t, check.Must(flows.History(f.ID))[0].Details, "hunter2!")

	stopped := check.Must(asUser(library.Request{Arguments: args{"parts": "u"}, Until: "4.3"}))
	check.Equal(t, "where a run to a step stops", stopped.Stop.Step, "4.3")
	done = append(done, "loaded", "begun Ticket 41 u")
	sawOnly(done...)

	// Agents fail as before, until the draft is published.
	listed := func() string {
		return fmt.Sprint(check.Must(agent.Client.ListTools(t.Context(), mcp.ListToolsRequest{})).Tools)
	}
	check.Lacks(t, listed(), "Mended")
	check.Equal(t, "who sees which name", fmt.Sprint(check.Must(app.FlowToolPrefixes())), "map[flow.:[Editor]]")
	check.Contains(t, agent.Call("flow.tickets", args{"parts": []string{"p", "q"}}).Text, "flow_failed: step 4.3")
	check.Must(flows.Publish(f.ID, true))
	check.Contains(t, listed(), "Mended")
	agent.OK("flow.tickets", args{"parts": []string{"p", "q"}})
	again := []string{"loaded", "begun Ticket 41 p", "finished Ticket 41 p", "begun Ticket 41 q"}
	sawOnly(slices.Concat(done, again, again, []string{"finished Ticket 41 q"})...)
}
