package flow

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// InSentence is the most of a text that a sentence holds.
const InSentence = 200

// Sentence says what the step does. The values that are given are filled in; with nil, the placeholders show.
func (s *Step) Sentence(values Values) string {
	quote := func(template string) string { return consent.Quote(values.Fill(template), InSentence) }
	target := values.FillTarget(s.Target).String()
	switch s.Kind {
	case Navigate:
		return "Open " + quote(s.URL)
	case OpenTab:
		return "Open " + quote(s.URL) + " in a new tab"
	case Click:
		return s.clickWords(target)
	case Hover:
		return "Point at " + target
	case Fill:
		return s.fillWords(values.Fill(s.Value), target)
	case Press:
		return either(s.Keys != "", "Press "+consent.Plain(s.Keys, InSentence), "Type "+quote(s.Value)+" key by key") + either(s.Target != nil, " in "+target, "")
	case Scroll:
		if s.Offset == nil {
			return "Scroll to " + target
		}
		return fmt.Sprintf("Scroll %s to %.0f across and %.0f down", target, s.Offset.X, s.Offset.Y)
	case Drag:
		return "Drag " + target + " to " + values.FillTarget(s.To).String()
	case Upload:
		return "Give the file " + quote(s.Value) + " to " + target
	case Dialog:
		return either(s.Dismiss, "Dismiss the page's dialog", either(s.Value == "", "Accept the page's dialog", "Answer the page's dialog with "+quote(s.Value)))
	case SwitchTab:
		return either(s.Tab > 0, fmt.Sprint("Go to tab ", s.Tab), "Go to the tab whose "+either(s.What == WhatURL, "address", "title")+" contains "+quote(s.Value))
	case Wait, Assert:
		return s.checkWords(target, quote(s.Value))
	case Extract:
		return "Read " + s.subject(target) + s.savingWords()
	case Screenshot:
		return "Take a picture of " + either(s.FullPage, "the whole page", target)
	case Script:
		return "Run the script " + consent.Quote(s.Code, 80) + s.savingWords()
	case Request:
		return "Send a " + strings.ToUpper(cmp.Or(s.Method, "GET")) + " request to " + quote(s.URL) + s.savingWords()
	case If:
		return "If " + consent.Quote(s.Condition, InSentence)
	case ForEach:
		return "For each " + consent.Plain(s.Item(), 64) + " in " + quote("{"+s.List+"}")
	case Back, Forward, Reload, CloseTab:
	}
	return map[Kind]string{Back: "Go back", Forward: "Go forward", Reload: "Reload the page", CloseTab: "Close the tab"}[s.Kind]
}

func either(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

func (s *Step) clickWords(target string) string {
	verb := cmp.Or(map[int]string{2: "Double-click", 3: "Triple-click"}[s.Count], map[string]string{"right": "Right-click", "middle": "Middle-click"}[s.Button], "Click")
	return verb + " " + target + either(s.Keys != "", " with "+s.Keys+" held", "")
}

func (s *Step) fillWords(value, target string) string {
	name, named := s.Target.Name()
	if !named && len(s.Target) > 0 {
		name = s.Target[0]
	}
	quoted := consent.Quote(value, InSentence)
	switch ticks := name.Role == "checkbox" || name.Role == "radio" || name.Role == "switch"; {
	case ticks && (value == "true" || value == "false"):
		return either(value == "true", "Tick ", "Untick ") + target
	case ticks:
		return "Set " + target + " to " + quoted
	case value == "":
		return "Clear " + target
	case name.Role == "combobox" || name.Role == "listbox":
		return "Choose " + quoted + " in " + target
	}
	return "Type " + quoted + " into " + target
}

func (s *Step) subject(target string) string {
	attribute := "the attribute " + consent.Quote(s.Attribute, 60)
	return map[What]string{
		WhatText: "the text of " + target, WhatValue: "the value of " + target, WhatAttribute: attribute + " of " + target,
		WhatChecked: "the tick of " + target, WhatCount: "the count of " + target, WhatPresent: "the count, shown or not, of " + target,
		WhatList: either(s.Attribute == "", "the text", attribute) + " of every match of " + target, WhatTable: "the table in " + target,
		WhatSelectors: "every match of " + target, WhatURL: "the page's address", WhatTitle: "the page's title",
	}[s.What]
}

func (s *Step) checkWords(target, value string) string {
	verb := either(s.Kind == Wait, "Wait until ", "Check that ")
	counts := s.What == WhatCount || s.What == WhatPresent
	switch {
	case s.Ms > 0:
		return fmt.Sprint("Wait ", time.Duration(s.Ms)*time.Millisecond)
	case s.Condition != "":
		return verb + consent.Quote(s.Condition, InSentence)
	case s.Code != "":
		return verb + "the script " + consent.Quote(s.Code, 80) + " gives true"
	case counts && s.Is == AtLeast && s.Value == "1":
		return verb + target + either(s.What == WhatCount, " is shown", " is there")
	case counts && s.Value == "0" && cmp.Or(s.Is, Equals) == Equals:
		return verb + target + " is gone"
	}
	relation := map[Comparison]string{Differs: "is not", Contains: "contains", Lacks: "does not contain", Matches: "matches", AtLeast: "is at least", AtMost: "is at most"}
	return verb + s.subject(target) + " " + cmp.Or(relation[s.Is], "is") + " " + value
}

func (s *Step) savingWords() string {
	names := s.Saves()
	return either(len(names) == 0, "", ", and save it as "+consent.Plain(strings.Join(names, ", "), InSentence))
}
