package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

// selectorsOf leaves out the locators that may find several elements, since the Recorder acts on the first that any selector finds.
func selectorsOf(target locator.Target) (selectors [][]string) {
	twins := slices.ContainsFunc(target, func(l locator.Locator) bool { return l.Near != "" })
	name, _ := target.Name()
	for _, l := range target {
		var selector []string
		switch {
		case l.Near != "" || isBlank(l):
		case l.By == locator.CSS:
			for part := range strings.SplitSeq(l.Value, strings.TrimSpace(shadowJoint)) {
				selector = append(selector, strings.TrimLeft(strings.TrimSuffix(part, " "), " "))
			}
		case l.By == locator.XPath:
			selector = []string{"xpath/" + l.Value}
		case l.By == locator.TestID:
			value := flow.Values{"id": l.Value}.FillTarget(locator.Target{{By: locator.CSS, Value: `="{id}"]`}})[0].Value
			selector = []string{"[" + strings.Join([]string{"data-testid", "data-test", "data-test-id", "data-qa", "data-cy"}, value+", [") + value}
		case twins || l.By == locator.Text && name.By != locator.Text:
		case l.By == locator.Text:
			selector = []string{"text/" + l.Value}
		case l.Role != "":
			selector = []string{"aria/" + l.Value + `[role="` + l.Role + `"]`}
		case name.Role == "":
			selector = []string{"aria/" + l.Value}
		}
		if selector != nil && !slices.ContainsFunc(selectors, func(other []string) bool { return slices.Equal(other, selector) }) {
			selectors = append(selectors, selector)
		}
	}
	return selectors
}

// elementIn returns JavaScript that finds a target, or "" if only the Recorder's selectors can.
func elementIn(target locator.Target) string {
	for _, l := range target {
		if l.Near == "" && l.By == locator.CSS && !strings.Contains(l.Value, ">>>") {
			return "document.querySelector(" + jsString(l.Value) + ")"
		} else if l.Near == "" && l.By == locator.XPath {
			return "document.evaluate(" + jsString(l.Value) + ", document, null, XPathResult.FIRST_ORDERED_NODE_TYPE).singleNodeValue"
		}
	}
	return ""
}

func expression(code string) recorderStep {
	return recorderStep{"type": "waitForExpression", "expression": code}
}

// check writes the steps that the Recorder can do only by waiting for something.
func (x *export) check(s *flow.Step, target locator.Target) ([]recorderStep, string) {
	switch {
	case s.Code != "":
		vars := flow.Values{}
		for _, name := range s.Uses(x.values) {
			vars[name] = x.values[name]
		}
		call := "(async (vars) => {\n" + s.Code + "\n})(" + flow.Text(map[string]any(vars)) + ")"
		if s.Kind == flow.Script {
			x.noteHere("is an expression to wait for, and saves nothing")
			call += ".then(() => true)"
		}
		return []recorderStep{expression(call)}, ""
	case s.Ms > 0:
		const margin = 5000
		var steps []recorderStep
		for left := s.Ms; left > 0; left -= longestRecorderWait - margin {
			step := expression(fmt.Sprintf("new Promise((done) => setTimeout(done, %d, true))", min(left, longestRecorderWait-margin)))
			step["timeout"], steps = min(left+margin, longestRecorderWait), append(steps, step)
		}
		return steps, ""
	case s.Condition != "":
		return nil, "the Recorder has no variables to check"
	}
	if step := x.elementCheck(s, target); step != nil {
		return []recorderStep{step}, ""
	} else if code := x.expressionCheck(s, target); code != "" {
		return []recorderStep{expression(code)}, ""
	}
	return nil, "the Recorder cannot make this check"
}

// elementCheck returns a waitForElement, if that can say the same.
func (x *export) elementCheck(s *flow.Step, target locator.Target) recorderStep {
	is, value := cmp.Or(s.Is, flow.Equals), x.values.Fill(s.Value)
	step := recorderStep{"type": "waitForElement", "selectors": selectorsOf(target)}
	operator := map[flow.Comparison]string{flow.Equals: "==", flow.Differs: "==", flow.AtLeast: ">=", flow.AtMost: "<="}[is]
	switch count, err := strconv.Atoi(value); {
	case len(target) == 0:
		return nil
	case (s.What == flow.WhatCount || s.What == flow.WhatPresent) && operator != "" && err == nil:
		if step["count"], step["operator"] = count, operator; is == flow.Differs {
			step["visible"] = false
		}
		if s.What == flow.WhatCount {
			x.noteHere("counts hidden elements too")
		}
	case is != flow.Equals:
		return nil
	case s.What == flow.WhatAttribute:
		step["attributes"] = map[string]string{s.Attribute: value}
	case s.What == flow.WhatValue:
		step["properties"] = recorderStep{"value": value}
	case s.What == flow.WhatChecked:
		step["properties"] = recorderStep{"checked": value == "true"}
	case s.What == flow.WhatText && elementIn(target) == "":
		step["properties"] = recorderStep{"innerText": value}
	default:
		return nil
	}
	return step
}

func (x *export) expressionCheck(s *flow.Step, target locator.Target) string {
	read := map[flow.What]string{flow.WhatURL: "location.href", flow.WhatTitle: "document.title", flow.WhatText: "document.body?.innerText"}[s.What]
	if element := elementIn(target); len(target) > 0 && s.What != flow.WhatURL && s.What != flow.WhatTitle {
		part := map[flow.What]string{flow.WhatText: "innerText", flow.WhatValue: "value", flow.WhatAttribute: "getAttribute(" + jsString(s.Attribute) + ")"}[s.What]
		if read = element + "?." + part; element == "" || part == "" {
			return ""
		}
	}
	if read == "" {
		return ""
	}
	spaced, wanted := read+`?.replace(/\s+/g, " ").trim()`, jsString(strings.Join(strings.Fields(x.values.Fill(s.Value)), " "))
	return map[flow.Comparison]string{
		flow.Equals: spaced + " === " + wanted, flow.Differs: spaced + " !== " + wanted,
		flow.Contains: spaced + "?.includes(" + wanted + ")", flow.Lacks: "!" + spaced + "?.includes(" + wanted + ")",
		flow.AtLeast: "Number(" + spaced + " || NaN) >= Number(" + wanted + ")", flow.AtMost: "Number(" + spaced + " || NaN) <= Number(" + wanted + ")",
		flow.Matches: read + "?.match(" + jsString(x.values.FillPattern(s.Value)) + ") != null",
	}[cmp.Or(s.Is, flow.Equals)]
}
