package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

func indent(number string) string { return strings.Repeat("  ", strings.Count(number, ".")) }

// show writes a step into the prompt, with all that it sends.
func (p *plan) show(s *flow.Step, number string, known flow.Values) {
	warnings := s.Warnings(known)
	for _, warning := range warnings {
		p.warn(warning)
	}
	shown := *s
	if s.Value != "" && s.Kind != flow.Upload && slices.Contains(warnings, consent.WarnSecret) {
		shown.Value = consent.Dots
	}
	fmt.Fprintf(&p.detail, "%s%s. %s", indent(number), number, shown.Sentence(known))
	if len(warnings) > 0 {
		p.detail.WriteString("  (!) " + strings.Join(warnings, " "))
	}
	p.detail.WriteString("\n")
	if p.Listed[number] = warnings; secretsOf(p.flow, s, p.names) != nil {
		p.Listed[number] = append(warnings, consent.WarnSecret)
	}
	whole := []string{s.Code, known.Fill(s.Body)}
	for _, pairs := range []map[string]string{s.Headers, s.Form} {
		for _, name := range slices.Sorted(maps.Keys(pairs)) {
			whole = append(whole, consent.Redact(name+": "+known.Fill(pairs[name])))
		}
	}
	list, _ := known.Lookup(s.List)
	for _, text := range []string{known.Fill(s.URL), known.Fill(shown.Value), flow.Text(list), s.Condition, s.Keys} {
		if consent.Plain(text, flow.InSentence) != text {
			whole = append(whole, text)
		}
	}
	for _, name := range s.Uses(p.names) {
		if value, given := known[name]; given && s.Code != "" {
			whole = append(whole, "vars."+name+" = "+flow.Text(value))
		}
	}
	for _, text := range slices.DeleteFunc(whole, func(text string) bool { return text == "" }) {
		p.showWhole(number, text)
	}
}

// showWhole writes a text behind a margin, so that no line of it passes for a step.
func (p *plan) showWhole(number, text string) {
	margin := indent(number) + "   | "
	p.detail.WriteString(margin + strings.ReplaceAll(text, "\n", "\n"+margin) + "\n")
}
