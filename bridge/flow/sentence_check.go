package flow

import (
	"cmp"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// subjects words what a step can read. The placeholders are Element and Attribute.
var subjects = map[What]consent.Message{
	WhatText:      consent.Say("subject.text", "the text of {{.Element}}"),
	WhatValue:     consent.Say("subject.value", "the value of {{.Element}}"),
	WhatAttribute: consent.Say("subject.attribute", "the attribute {{.Attribute}} of {{.Element}}"),
	WhatChecked:   consent.Say("subject.checked", "the tick of {{.Element}}"),
	WhatCount:     consent.Say("subject.count", "the count of {{.Element}}"),
	WhatPresent:   consent.Say("subject.present", "the count, shown or not, of {{.Element}}"),
	WhatList:      consent.Say("subject.texts", "the text of every match of {{.Element}}"),
	WhatTable:     consent.Say("subject.table", "the table in {{.Element}}"),
	WhatSelectors: consent.Say("subject.matches", "every match of {{.Element}}"),
	WhatURL:       consent.Say("subject.address", "the page's address"),
	WhatTitle:     consent.Say("subject.title", "the page's title"),
}

// comparisons words how a subject is compared with a value.
var comparisons = map[Comparison]consent.Message{
	Equals:   consent.Say("condition.equals", "{{.Subject}} is {{.Value}}"),
	Differs:  consent.Say("condition.differs", "{{.Subject}} is not {{.Value}}"),
	Contains: consent.Say("condition.contains", "{{.Subject}} contains {{.Value}}"),
	Lacks:    consent.Say("condition.lacks", "{{.Subject}} does not contain {{.Value}}"),
	Matches:  consent.Say("condition.matches", "{{.Subject}} matches {{.Value}}"),
	AtLeast:  consent.Say("condition.atLeast", "{{.Subject}} is at least {{.Value}}"),
	AtMost:   consent.Say("condition.atMost", "{{.Subject}} is at most {{.Value}}"),
}

// subject words what the step reads of its target.
func (s *Step) subject(target consent.Message) consent.Message {
	subject := subjects[s.What]
	if s.What == WhatList && s.Attribute != "" {
		subject = consent.Say("subject.attributes", "the attribute {{.Attribute}} of every match of {{.Element}}")
	}
	return subject.With("Element", target).With("Attribute", consent.Quote(s.Attribute, 60))
}

// checkWording words a wait or an assertion.
func (s *Step) checkWording(target consent.Message, value string) consent.Message {
	switch {
	case s.Ms > 0:
		return consent.Say("step.wait", "Wait {{.Time}}").With("Time", time.Duration(s.Ms)*time.Millisecond)
	case s.Kind == Wait:
		return consent.Say("step.waitUntil", "Wait until {{.Condition}}").With("Condition", s.condition(target, value))
	}
	return consent.Say("step.assert", "Check that {{.Condition}}").With("Condition", s.condition(target, value))
}

func (s *Step) condition(target consent.Message, value string) consent.Message {
	counts := s.What == WhatCount || s.What == WhatPresent
	atLeastOne := s.Is == AtLeast && s.Value == "1"
	switch {
	case s.Condition != "":
		return consent.Verbatim(consent.Quote(s.Condition, InSentence))
	case s.Code != "":
		script := consent.Say("condition.script", "the script {{.Code}} gives true")
		return script.With("Code", consent.Quote(s.Code, codeInSentence))
	case s.What == WhatCount && atLeastOne:
		return consent.Say("condition.shown", "{{.Element}} is shown").With("Element", target)
	case s.What == WhatPresent && atLeastOne:
		return consent.Say("condition.present", "{{.Element}} is there").With("Element", target)
	case counts && s.Value == "0" && cmp.Or(s.Is, Equals) == Equals:
		return consent.Say("condition.gone", "{{.Element}} is gone").With("Element", target)
	}
	comparison := cmp.Or(comparisons[s.Is], comparisons[Equals])
	return comparison.With("Subject", s.subject(target)).With("Value", value)
}
