package convert

import (
	"cmp"
	"errors"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

// waits makes a step for each thing that a waitForElement checks.
func (r *recording) waits(config fields) (steps []flow.Step) {
	target, wanted := r.target(config), config.flag("visible", true)
	count, operator := config.number(1, "count"), cmp.Or(config.text("operator"), ">=")
	attributes, properties := config.object("attributes"), config.object("properties")
	is := map[bool]flow.Comparison{false: flow.Differs}[wanted]
	for _, name := range attributes.keys() {
		steps = append(steps, flow.Step{Kind: flow.Wait, Target: target, What: flow.WhatAttribute, Attribute: name, Is: is, Value: attributes.text(name)})
	}
	for _, name := range properties.keys() {
		what := map[string]flow.What{"value": flow.WhatValue, "checked": flow.WhatChecked, "innerText": flow.WhatText, "textContent": flow.WhatText}[name]
		if value := properties.take(name); what != "" {
			steps = append(steps, flow.Step{Kind: flow.Wait, Target: target, What: what, Is: is, Value: flow.Text(value)})
		} else {
			r.noteHere("no longer checks the property %s", quote(name))
		}
	}
	if len(steps) > 0 && count == 1 && (wanted || len(steps) == 1) {
		return steps
	} else if len(steps) > 0 {
		r.cannot("it checks several elements, or waits for one of several things to change")
	}
	// With visible false, the Recorder waits for the opposite.
	s := flow.Step{Kind: flow.Wait, Target: target, What: flow.WhatCount}
	switch {
	case operator == "==":
		s.Is = is
	case operator != ">=" && operator != "<=":
		r.refuse(errors.New("“operator” must be >=, == or <="))
	case wanted:
		s.Is = map[string]flow.Comparison{">=": flow.AtLeast, "<=": flow.AtMost}[operator]
	case operator == "<=":
		s.Is, count = flow.AtLeast, count+1
	case count == 1:
		count = 0
	default:
		s.Is, count = flow.AtMost, count-1
	}
	s.Value = flow.Text(count)
	return append([]flow.Step{s}, steps...)
}
