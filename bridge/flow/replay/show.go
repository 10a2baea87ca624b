package replay

import (
	"maps"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

func indent(number string) string { return strings.Repeat("  ", depthOf(number)) }

// show writes a step into the prompt, with all that it sends.
func (p *plan) show(s *flow.Step, number string, known flow.Values) {
	warnings := s.Warnings(known)
	messages := consent.Warnings(warnings...)
	for _, warning := range messages {
		p.warn(warning)
	}
	shown := *s
	if s.Value != "" && s.Kind != flow.Upload && slices.Contains(warnings, consent.WarnSecret) {
		shown.Value = consent.Dots
	}
	p.addLine(indent(number)+number+". ", consent.Join("  (!) ", shown.Wording(known), consent.Join(" ", messages...)))
	p.Listed[number] = warnings
	if secretsOf(p.flow, s, p.names) != nil {
		p.Listed[number] = append(warnings, consent.WarnSecret)
	}
	for _, text := range p.wholeTexts(&shown, known) {
		p.showWhole(number, text)
	}
	if len(messages) == 0 { // a secret is a risk in whatever field it goes
		messages = consent.Warnings(p.Listed[number]...)
	}
	p.listStep(&shown, number, known, messages)
}

// wholeTexts returns what a step sends that its sentence does not hold in full.
func (p *plan) wholeTexts(s *flow.Step, known flow.Values) []string {
	whole := []string{s.Code, known.Fill(s.Body)}
	for _, pairs := range []map[string]string{s.Headers, s.Form} {
		for _, name := range slices.Sorted(maps.Keys(pairs)) {
			whole = append(whole, consent.Redact(name+": "+known.Fill(pairs[name])))
		}
	}
	list, _ := known.Lookup(s.List)
	for _, text := range []string{known.Fill(s.URL), known.Fill(s.Value), flow.Text(list), s.Condition, s.Keys} {
		if consent.Plain(text, flow.InSentence) != text {
			whole = append(whole, text)
		}
	}
	for _, name := range s.Uses(p.names) {
		if value, given := known[name]; given && s.Code != "" {
			whole = append(whole, "vars."+name+" = "+flow.Text(value))
		}
	}
	return slices.DeleteFunc(whole, func(text string) bool { return text == "" })
}

// showFirstValue writes the value that a variable has until a step saves over it.
func (p *plan) showFirstValue(name, value string) {
	sentence := consent.Say("plan.firstValue", "At first {{.Name}} is:").With("Name", "{"+consent.Plain(name, 64)+"}")
	p.addLine("", sentence)
	p.showWhole("", value)
	p.Steps = append(p.Steps, consent.PlanStep{Sentence: sentence, Details: []consent.Message{givenIf(p.given[name], value)}})
}

// showOtherwise writes the line between the two branches of a condition.
func (p *plan) showOtherwise(number string) {
	sentence := consent.Say("plan.otherwise", "Otherwise:")
	p.addLine(indent(number), sentence)
	p.Steps = append(p.Steps, consent.PlanStep{Depth: depthOf(number), Sentence: sentence})
}

// showWhole writes a text behind a margin, so that no line of it passes for a step.
func (p *plan) showWhole(number, text string) {
	margin := indent(number) + "   | "
	p.addLine(margin, consent.Verbatim(strings.ReplaceAll(text, "\n", "\n"+margin)))
}

// addLine adds a line to the detail.
func (p *plan) addLine(margin string, text consent.Message) {
	p.lines = append(p.lines, line(margin, text))
}

func line(margin string, text consent.Message) consent.Message {
	return consent.Join("", consent.Verbatim(margin), text, consent.Verbatim("\n"))
}

// setDetail sets the plan's detail, as a message and in English.
func (p *plan) setDetail(lines ...consent.Message) {
	p.Wording.Detail = consent.Join("", lines...)
	p.Detail = p.Wording.Detail.String()
}

// setAction sets the plan's action, as a message and in English.
func (p *plan) setAction() {
	action := consent.Say("plan.run", "Run the flow {{.Name}}, of {{.Count}} steps").With("Count", len(p.Listed))
	if len(p.Listed) == 1 {
		action = consent.Say("plan.runOne", "Run the flow {{.Name}}, of 1 step")
	}
	p.Wording.Action = action.With("Name", consent.Quote(p.flow.Name, 100))
	p.Action = p.Wording.Action.String()
}

// secretWarning says where a step uses a secret. The site is empty if only the run can tell.
func secretWarning(secret *flow.Variable, site string) consent.Message {
	warning := consent.Say("plan.secretOnSite", "It uses your secret {{.Name}} on {{.Site}}.").With("Site", site)
	if site == "" {
		warning = consent.Say("plan.secretOnUnknownSite", "It uses your secret {{.Name}} on a site that it finds as it runs.")
	}
	return warning.With("Name", consent.Quote(secret.Title(), 60))
}
