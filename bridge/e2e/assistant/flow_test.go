package assistant_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestAssistantRunsFlows(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	const form = `<input id="kind"><button onclick="saw('order ' + $('#kind').value)">Order</button>`
	order := w.Publish(`"variables": [{"name": "kind", "required": true}], "steps": [{"do": "navigate", "url": %q},
		{"do": "fill", "target": %s, "value": "{kind}"}, {"do": "click", "target": %s}]`, w.Site.Page(form),
		harness.CSS("#kind"), harness.CSS("button"))
	slug := strings.TrimPrefix(order, "flow.")
	c := openChat(w, t)

	check.Contains(t, c.say("list flows"), slug)
	c.value(fmt.Sprintf(`[...document.querySelectorAll(".choices li")].find((li) => li.textContent.includes(%q)).firstChild.click()`, slug))
	c.reply()
	c.value(`document.querySelector(".flow [name=kind]").value = "oolong"`)
	c.press("Run")
	check.Contains(t, c.reply(), "Ran “")
	check.Contains(t, c.say("запусти сценарий "+slug+" с kind=зелёный чай"), "Ran “", "kind: зелёный чай")
	check.Contains(t, c.say("read the page"), "says:\nзелёный чай Order")

	w.Home.Run(t, "stop")
	here := w.Publish(`"steps": [{"do": "click", "target": %s}]`, harness.CSS("button"))
	w.Browser.OpenTab(t, w.Site.Page(`<title>Mine</title><button onclick="saw('here')">Here</button>`))
	check.Contains(t, c.say("chạy quy trình "+strings.TrimPrefix(here, "flow.")), "pick that tab")
	c.press("Mine")
	check.Contains(t, c.reply(), "Ran “")

	model := useModel(w, t)
	c = openChat(w, t)
	model.will(modelCalls("flow_"+slug, args{"kind": "black", "tabTarget": "new"}), modelSays("Ordered."))
	c.say("order black tea")
	check.Contains(t, fmt.Sprint(model.lastHeard(t).Tools), "flow_"+slug)
	w.SawOnly(w.Site, "order oolong", "order зелёный чай", "here", "order black")
}

func TestAssistantSaysHowFarARefusedFlowGot(t *testing.T) {
	t.Parallel()
	w := harness.NewWorld(t)
	const page = `<button id="first" onclick="saw('first')">Next</button>
		<button id="second" onclick="fetch('/account/delete', { method: 'POST' })">On</button>`
	flow := w.Publish(`"steps": [{"do": "navigate", "url": %q}, {"do": "click", "target": %s}, {"do": "click", "target": %s}]`,
		w.Site.Page(page), harness.CSS("#first"), harness.CSS("#second"))
	c := openChat(w, t)
	w.User(func(prompt harness.Prompt) string {
		if len(w.Site.Events()) > 0 {
			return "deny"
		}
		return harness.Generous(prompt)
	})
	check.Contains(t, c.say("run flow "+strings.TrimPrefix(flow, "flow.")), "You said no", "had already done some steps")
	check.Equal(t, "deletions", len(w.Site.Seen("/account/delete")), 0)
}
