package flows

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

// A way is one of the alternatives that some kinds of step have.
type way int

const (
	onlyWay way = iota
	byKeys
	byTyping
	toTarget
	toOffset
	byTabNumber
	byTabAddress
	byTabTitle
	onPage
	onCondition
	onScript
	onTime
)

func wayOf(s *flow.Step) way {
	switch checks := s.Kind == flow.Wait || s.Kind == flow.Assert; {
	case s.Kind == flow.Press:
		return either(s.Value == "", byKeys, byTyping)
	case s.Kind == flow.Scroll:
		return either(s.Offset == nil, toTarget, toOffset)
	case s.Kind == flow.SwitchTab && (s.Tab > 0 || s.What == ""):
		return byTabNumber
	case s.Kind == flow.SwitchTab:
		return either(s.What == flow.WhatURL, byTabAddress, byTabTitle)
	case !checks:
		return onlyWay
	case s.Ms > 0:
		return onTime
	case s.Condition != "":
		return onCondition
	}
	return either(s.Code != "", onScript, onPage)
}

// keepIn clears the fields of the other ways.
func (w way) keepIn(s *flow.Step) {
	switch w {
	case byKeys:
		s.Value = ""
	case byTyping:
		s.Keys = ""
	case toTarget:
		s.Offset = nil
	case byTabNumber:
		s.What, s.Value = "", ""
	case byTabAddress, byTabTitle:
		s.Tab, s.What = 0, either(w == byTabAddress, flow.WhatURL, flow.WhatTitle)
	case onPage:
		s.Condition, s.Code, s.Ms = "", "", 0
	case onCondition, onScript, onTime:
		s.What, s.Is, s.Value, s.Attribute, s.Target = "", "", "", "", nil
		s.Condition, s.Code, s.Ms = either(w == onCondition, s.Condition, ""), either(w == onScript, s.Code, ""), either(w == onTime, s.Ms, 0)
	case onlyWay, toOffset:
	}
}

// alternatives asks for the way, and for its fields.
func (f *stepForm) alternatives() fields {
	checks := []option[way]{{onPage, lang.L("Something in the page")}, {onCondition, lang.L("A condition on the variables")}, {onScript, lang.L("A script that gives true")}}
	ways := map[flow.Kind][]option[way]{
		flow.Press:     {{byKeys, lang.L("Press a key, or several together")}, {byTyping, lang.L("Type a text key by key")}},
		flow.Scroll:    {{toTarget, lang.L("Until the target is in view")}, {toOffset, lang.L("To a position")}},
		flow.SwitchTab: {{byTabNumber, lang.L("By its number")}, {byTabAddress, lang.L("By a part of its address")}, {byTabTitle, lang.L("By a part of its title")}},
		flow.Assert:    checks,
		flow.Wait:      append(checks, option[way]{onTime, lang.L("A fixed time")}),
	}
	return append(fields{choice(&f.way, func() { clear(f.unread); f.show() }, ways[f.s.Kind]...)}, f.fieldsOfWay()...)
}

func (f *stepForm) fieldsOfWay() fields {
	s := f.s
	switch f.way {
	case byKeys:
		return fields{f.text(lang.L("Keys"), "Ctrl+Enter", &s.Keys), f.target()}
	case byTyping:
		return fields{f.template(lang.L("Text"), "", &s.Value), f.target()}
	case toOffset:
		s.Offset = cmp.Or(s.Offset, &flow.Offset{})
		return fields{beside(f.pixels(lang.L("Pixels across"), &s.Offset.X), f.pixels(lang.L("Pixels down"), &s.Offset.Y)), f.target()}
	case byTabNumber:
		return fields{f.number(lang.L("The tab's number, in the order in which the run opened them"), "2", &s.Tab)}
	case byTabAddress, byTabTitle:
		return fields{f.template(lang.L("Text"), "", &s.Value)}
	case onPage:
		s.What = cmp.Or(s.What, flow.WhatText)
		is := labelled(lang.L("Comparison"), choice(&s.Is, nil, []option[flow.Comparison]{
			{flow.Equals, lang.L("is")}, {flow.Differs, lang.L("is not")}, {flow.Contains, lang.L("contains")}, {flow.Lacks, lang.L("does not contain")},
			{flow.Matches, lang.L("matches the regular expression")}, {flow.AtLeast, lang.L("is at least")}, {flow.AtMost, lang.L("is at most")},
		}...))
		comparison := beside(is, f.template(lang.L("Value"), "", &s.Value))
		return slices.Insert(f.reading(), 1, comparison)
	case onCondition:
		return fields{f.condition()}
	case onScript:
		return fields{f.code()}
	case onTime:
		return fields{f.number(lang.L("Time, in ms"), "500", &s.Ms)}
	case toTarget, onlyWay:
	}
	return fields{f.target()}
}

func (f *form) pixels(label string, value *float64) fyne.CanvasObject {
	return f.parsed(label, "0", flow.Text(*value), 1, func(text string) bool {
		whole, err := strconv.Atoi(cmp.Or(strings.TrimSpace(text), "0"))
		*value = float64(whole)
		return err == nil
	})
}
