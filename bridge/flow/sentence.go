package flow

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// InSentence is the most of a text that a sentence holds.
const InSentence = 200

// codeInSentence is the most of a script that a sentence holds.
const codeInSentence = 80

// Sentence says in English what the step does. The values that are given are filled in; with nil, the placeholders show.
func (s *Step) Sentence(values Values) string { return s.Wording(values).String() }

// Wording is [Step.Sentence] as a message.
func (s *Step) Wording(values Values) consent.Message {
	quote := func(template string) string { return consent.Quote(values.Fill(template), InSentence) }
	target := values.FillTarget(s.Locators()).Wording()
	switch s.Kind {
	case Navigate:
		return phrase.Open(quote(s.URL))
	case OpenTab:
		return phrase.OpenInNewTab(quote(s.URL))
	case Back:
		return consent.Say("step.back", "Go back")
	case Forward:
		return consent.Say("step.forward", "Go forward")
	case Reload:
		return consent.Say("step.reload", "Reload the page")
	case CloseTab:
		return consent.Say("step.closeTab", "Close the tab")
	case SwitchTab:
		return s.switchTabWording(quote(s.Value))
	case Click:
		return phrase.Click(target, s.Button, s.Count, s.Keys)
	case Hover:
		return phrase.Hover(target)
	case Fill:
		return s.fillWording(values.Fill(s.Value), target)
	case Press:
		return s.pressWording(quote(s.Value), target)
	case Scroll:
		return s.scrollWording(target)
	case Drag:
		return phrase.Drag(target, values.FillTarget(s.To).Wording())
	case Upload:
		return phrase.Upload(phrase.File(quote(s.Value)), target)
	case Dialog:
		return s.dialogWording(quote(s.Value))
	case Wait, Assert:
		return s.checkWording(target, quote(s.Value))
	case Extract:
		return s.withSaving(phrase.Read().With("Subject", s.subject(target)))
	case Screenshot:
		if s.FullPage {
			target = consent.Say("step.wholePage", "the whole page")
		}
		return phrase.Screenshot().With("Subject", target)
	case Script:
		script := consent.Say("step.script", "Run the script {{.Code}}")
		return s.withSaving(script.With("Code", consent.Quote(s.Code, codeInSentence)))
	case Request:
		return s.withSaving(phrase.Request(strings.ToUpper(cmp.Or(s.Method, "GET")), quote(s.URL)))
	case HandOver:
		return consent.Say("step.handOver", "Hand the tab over to you: {{.Message}}").With("Message", quote(s.Value))
	case If:
		return consent.Say("step.if", "If {{.Condition}}").With("Condition", consent.Quote(s.Condition, InSentence))
	case ForEach:
		return consent.Say("step.forEach", "For each {{.Item}} in {{.List}}").
			With("Item", consent.Plain(s.Item(), 64)).With("List", quote("{"+s.List+"}"))
	}
	return consent.Message{}
}

func (s *Step) switchTabWording(text string) consent.Message {
	switch {
	case s.Tab > 0:
		return consent.Say("step.switchTab", "Go to tab {{.Number}}").With("Number", s.Tab)
	case s.What == WhatURL:
		return consent.Say("step.switchTabByAddress", "Go to the tab whose address contains {{.Text}}").With("Text", text)
	}
	return consent.Say("step.switchTabByTitle", "Go to the tab whose title contains {{.Text}}").With("Text", text)
}

func (s *Step) fillWording(value string, target consent.Message) consent.Message {
	name, named := s.Target.Name()
	if !named && len(s.Target) > 0 {
		name = s.Target[0]
	}
	quoted := consent.Quote(value, InSentence)
	ticks := name.Role == "checkbox" || name.Role == "radio" || name.Role == "switch"
	switch {
	case ticks && (value == "true" || value == "false"):
		return phrase.Tick(target, value == "true")
	case ticks:
		return consent.Say("step.set", "Set {{.Element}} to {{.Text}}").With("Element", target).With("Text", quoted)
	case value == "":
		return phrase.Clear(target)
	case name.Role == "combobox" || name.Role == "listbox":
		return phrase.Choose(quoted, target)
	}
	return phrase.Type(quoted, target)
}

func (s *Step) pressWording(text string, target consent.Message) consent.Message {
	keys := consent.Say("step.typeKeys", "Type {{.Text}} key by key").With("Text", text)
	if s.Keys != "" {
		keys = consent.Say("step.press", "Press {{.Keys}}").With("Keys", consent.Plain(s.Keys, InSentence))
	}
	if s.Target == nil {
		return keys
	}
	return consent.Say("step.keysIn", "{{.Keys}} in {{.Element}}").With("Keys", keys).With("Element", target)
}

func (s *Step) scrollWording(target consent.Message) consent.Message {
	if s.Offset == nil {
		return phrase.ScrollTo(target)
	}
	return consent.Say("step.scroll", "Scroll {{.Element}} to {{.X}} across and {{.Y}} down").
		With("Element", target).With("X", fmt.Sprintf("%.0f", s.Offset.X)).With("Y", fmt.Sprintf("%.0f", s.Offset.Y))
}

func (s *Step) dialogWording(answer string) consent.Message {
	switch {
	case s.Dismiss:
		return consent.Say("step.dismissDialog", "Dismiss the page's dialog")
	case s.Value == "":
		return consent.Say("step.acceptDialog", "Accept the page's dialog")
	}
	return consent.Say("step.answerDialog", "Answer the page's dialog with {{.Text}}").With("Text", answer)
}

// withSaving adds the names that the step saves its result under, if there are any.
func (s *Step) withSaving(action consent.Message) consent.Message {
	names := s.Saves()
	if len(names) == 0 {
		return action
	}
	return consent.Say("step.saveAs", "{{.Action}}, and save it as {{.Names}}").
		With("Action", action).With("Names", consent.Plain(strings.Join(names, ", "), InSentence))
}
