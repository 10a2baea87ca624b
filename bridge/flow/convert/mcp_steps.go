package convert

import (
	"cmp"
	"errors"
	"regexp"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// convert makes the steps for a node that holds no others. It may change the last of the steps before it.
func (u *unfolding) convert(kind string, config fields, before []flow.Step) []flow.Step {
	config.take("before") // every step waits for its element and scrolls to it
	after := config.object("after")
	after.take("waitForNetworkIdle") // and waits for the requests that it set off
	var s flow.Step
	switch kind {
	case "navigate":
		s = flow.Step{Kind: flow.Navigate, URL: u.value(config, "url")}
		u.checkScheme(s.URL)
	case "openTab":
		s = flow.Step{Kind: flow.OpenTab, URL: cmp.Or(u.value(config, "url"), consent.Blank)}
		u.checkScheme(s.URL)
	case "click", "dblclick":
		s = flow.Step{Kind: flow.Click, Target: u.target(config, "target"), Count: map[string]int{"dblclick": 2}[kind]}
	case "fill":
		s = u.fill(config)
	case "key":
		s = u.press(config)
	case "scroll":
		s = u.scroll(config)
	case "drag":
		s = flow.Step{Kind: flow.Drag, Target: u.target(config, "start"), To: u.target(config, "end")}
		if says(config.take("path")) && (s.Target == nil || s.To == nil) {
			u.cannot("it drags between points, and a flow drags between elements")
		}
	case "delay":
		s = u.pause(config.number(1000, "sleep", "ms"))
	case "wait":
		return u.wait(config, before)
	case "assert":
		s = u.assert(config)
	case "extract":
		s = u.extract(config)
	case "script":
		config.take("world", "when")
		s = u.saving(flow.Step{Kind: flow.Script, Code: u.code(config.text("code"))}, config)
	case "http":
		s = u.saving(u.request(config), config)
	case "screenshot":
		s = flow.Step{Kind: flow.Screenshot, Target: u.selector(config), FullPage: config.flag("fullPage", false)}
	case "triggerEvent", "setAttribute":
		return u.scripted(kind, config)
	case "switchTab", "closeTab":
		return u.tab(kind, config)
	case "switchFrame":
		frame := config.take("frame", "target")
		u.switched = flow.Part(frame, "index") != nil && textAt(frame, "kind") != "top" || textAt(frame, "urlContains")+textAt(frame, "value") != ""
		if u.switched {
			u.cannot("the steps after it look for their elements in every frame; scripts run in the top page")
		}
		u.cannot("the steps after it look for their elements in the top page first")
	case "handleDownload":
		u.cannot("a flow does not wait for downloads")
	default:
		u.cannot("Tabwarden has no such step")
	}
	if s.Kind == "" {
		return nil
	}
	u.switched = u.switched && s.Kind != flow.Navigate && s.Kind != flow.OpenTab
	s.Navigates = after.flag("waitForNavigation", false) && acts(s.Kind)
	return []flow.Step{s}
}

func (u *unfolding) fill(config fields) flow.Step {
	s := flow.Step{Kind: flow.Fill, Target: u.target(config, "target")}
	_, isText := config.values["value"].(string)
	if text := flow.Text(config.values["value"]); isText && text != "" && looksSecret(s.Target) && !placeholder.MatchString(text) {
		label, name := labelOf(s.Target)
		name = u.freeName(cmp.Or(name, "password"))
		u.declare(flow.Variable{Name: name, Label: label, Default: config.take("value"), Secret: true})
		s.Value = "{" + name + "}"
	} else {
		s.Value = u.value(config, "value")
	}
	return s
}

func (u *unfolding) press(config fields) flow.Step {
	s := flow.Step{Kind: flow.Press, Target: u.target(config, "target"), Keys: u.value(config, "keys")}
	if u.known.In(s.Keys) != nil {
		s.Keys, s.Value = "", s.Keys
		u.noteHere("types its value as text, even if that names a key")
	} else if _, err := browser.ParseKeys(s.Keys); err != nil {
		u.cannot("a flow cannot press %s", quote(s.Keys))
	}
	return s
}

func (u *unfolding) scroll(config fields) flow.Step {
	mode, offset := config.text("mode"), config.object("offset")
	s := flow.Step{Kind: flow.Scroll, Target: u.target(config, "target"), Offset: &flow.Offset{X: offset.number(0, "x"), Y: offset.number(0, "y")}}
	if mode == "offset" {
		s.Target = nil
	} else if mode == "element" || mode == "" && s.Target != nil && offset.values == nil {
		s.Offset = nil
	}
	return s
}

func (u *unfolding) pause(ms float64) flow.Step {
	return flow.Step{Kind: flow.Wait, Ms: max(1, u.bounded(ms, flow.MaxMs, "pause in ms"))}
}

// kindOf returns which of several shapes an object has: V3 says so, and the others have a field of that name.
func kindOf(object fields, kinds ...string) string {
	kind := object.text("kind")
	for _, key := range kinds {
		if kind == "" && object.has(key) && object.values[key] != false {
			kind = key
		}
	}
	return kind
}

func counting(kind flow.Kind, what flow.What, target locator.Target, some bool) flow.Step {
	if some {
		return flow.Step{Kind: kind, Target: target, What: what, Is: flow.AtLeast, Value: "1"}
	}
	return flow.Step{Kind: kind, Target: target, What: what, Value: "0"}
}

func (u *unfolding) wait(config fields, before []flow.Step) []flow.Step {
	condition := config.object("condition")
	switch kind := kindOf(condition, "selector", "text", "navigation", "networkIdle", "sleep"); kind {
	case "selector":
		return []flow.Step{counting(flow.Wait, flow.WhatCount, u.selector(condition), condition.flag("visible", true))}
	case "text":
		is := map[bool]flow.Comparison{true: flow.Contains, false: flow.Lacks}[condition.flag("appear", true)]
		return []flow.Step{{Kind: flow.Wait, What: flow.WhatText, Is: is, Value: u.value(condition, "text")}}
	case "sleep":
		return []flow.Step{u.pause(condition.number(0, "sleep", "ms"))}
	case "navigation":
		if last := len(before) - 1; last >= 0 && acts(before[last].Kind) {
			before[last].Navigates = true
			u.cannot("the step before it now waits for the next page")
		}
		u.cannot("every step waits for the page to load")
	case "networkIdle":
		u.cannot("every action waits for the requests that it set off")
	case "":
		u.refuse(errors.New("it needs a condition: selector, text, navigation, networkIdle or sleep"))
	default:
		u.cannot("a flow cannot wait for %s", quote(kind))
	}
	return nil
}

func (u *unfolding) assert(config fields) (s flow.Step) {
	claim := config.object("assert")
	switch kind := kindOf(claim, "exists", "visible", "textPresent", "attribute"); kind {
	case "exists", "visible":
		what := map[string]flow.What{"exists": flow.WhatPresent, "visible": flow.WhatCount}[kind]
		s = counting(flow.Assert, what, withLocator(nil, u.css(u.value(claim, kind, "selector"))), true)
	case "textPresent":
		s = flow.Step{Kind: flow.Assert, What: flow.WhatText, Is: flow.Contains, Value: u.value(claim, kind, "text")}
	case "attribute":
		if claim.has(kind) {
			claim = claim.object(kind)
		}
		// With nothing to compare with, the empty pattern checks that the attribute is there.
		s = flow.Step{Kind: flow.Assert, What: flow.WhatAttribute, Target: u.selector(claim), Attribute: claim.text("name"), Is: flow.Matches}
		if claim.has("equals") && (says(claim.values["equals"]) || !says(claim.values["matches"])) {
			s.Is, s.Value = "", u.value(claim, "equals")
		} else if _, err := regexp.Compile(flow.Text(claim.values["matches"])); err != nil {
			u.cannot("its pattern %s is not one of RE2", quote(claim.text("matches")))
			return flow.Step{}
		} else {
			s.Value = claim.text("matches")
		}
	case "":
		u.refuse(errors.New("it needs something to assert: exists, visible, textPresent or attribute"))
	default:
		u.cannot("a flow cannot assert %s", quote(kind))
	}
	s.Optional = config.text("failStrategy") == "warn"
	return s
}

func (u *unfolding) extract(config fields) flow.Step {
	s := flow.Step{Kind: flow.Extract, What: flow.WhatText, Target: u.selector(config), SaveAs: u.name(config.text("saveAs"))}
	mode, code, attribute := config.text("mode"), config.text("js", "code"), config.text("attr")
	config.take("world")
	switch {
	case code != "" && mode != "selector":
		return flow.Step{Kind: flow.Script, Code: u.code(code), SaveAs: s.SaveAs}
	case s.Target == nil:
		u.cannot("it names nothing to read")
	case s.SaveAs == "":
		u.cannot("it saves what it reads under no name")
	case attribute != "" && attribute != "text" && attribute != "textContent":
		s.What, s.Attribute = flow.WhatAttribute, attribute
	}
	return s
}

func (u *unfolding) tab(kind string, config fields) []flow.Step {
	s := flow.Step{Kind: flow.SwitchTab, What: flow.WhatURL, Value: u.value(config, "urlContains", "url")}
	if s.Value == "" {
		s.What, s.Value = flow.WhatTitle, u.value(config, "titleContains")
	}
	if says(config.take("tabId", "tabIds")) && s.Value == "" {
		u.cannot("it names a tab by a number that ended with the recording, so the steps after it may act on another tab")
		return nil
	}
	switch {
	case kind == "switchTab":
		return []flow.Step{s}
	case s.Value == "":
		return []flow.Step{{Kind: flow.CloseTab}}
	}
	u.noteHere("goes to the tab before closing it, and only to one that the run has")
	return []flow.Step{s, {Kind: flow.CloseTab}}
}
