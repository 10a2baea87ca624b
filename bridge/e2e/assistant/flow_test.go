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
	check.Contains(t, c.say("run flow "+slug), "kind", "Give values like this")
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
	w.SawOnly(w.Site, "order зелёный чай", "here", "order black")
}
