package e2e

import (
	"fmt"
	"strings"
	"testing"
)

func TestAssistantRunsFlows(t *testing.T) {
	w := newWorld(t)
	const form = `<input id="kind"><button onclick="saw('order ' + $('#kind').value)">Order</button>`
	order := w.publish(`"variables": [{"name": "kind", "required": true}], "steps": [{"do": "navigate", "url": %q},
		{"do": "fill", "target": %s, "value": "{kind}"}, {"do": "click", "target": %s}]`, w.site.page(form), css("#kind"), css("button"))
	slug := strings.TrimPrefix(order, "flow.")
	c := w.openChat(t)

	contains(t, c.say("list flows"), slug)
	contains(t, c.say("run flow "+slug), "kind", "Give values like this")
	contains(t, c.say("запусти сценарий "+slug+" с kind=зелёный чай"), "Ran “", "kind: зелёный чай")
	contains(t, c.say("read the page"), "says:\nOrder")

	w.home.run(t, "stop")
	here := w.publish(`"steps": [{"do": "click", "target": %s}]`, css("button"))
	w.browser.openTab(t, w.site.page(`<title>Mine</title><button onclick="saw('here')">Here</button>`))
	contains(t, c.say("chạy quy trình "+strings.TrimPrefix(here, "flow.")), "pick that tab")
	c.press("Mine")
	contains(t, c.reply(), "Ran “")

	model := w.useModel(t)
	c = w.openChat(t)
	model.will(modelCalls("flow_"+slug, args{"kind": "black", "tabTarget": "new"}), modelSays("Ordered."))
	c.say("order black tea")
	contains(t, fmt.Sprint(model.lastHeard(t).Tools), "flow_"+slug)
	w.sawOnly(w.site, "order зелёный чай", "here", "order black")
}
