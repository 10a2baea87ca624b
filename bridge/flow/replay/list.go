package replay

import (
	"maps"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// This file draws up the list of steps that a dialog shows. It says what the plan's detail says, with the caller's values marked.

// givenNames returns the variables to which the caller gave other values than the flow's own.
func givenNames(f *flow.Flow, values flow.Values) map[string]bool {
	own := defaults(f)
	given := map[string]bool{}
	for name, value := range values {
		if flow.Text(value) != flow.Text(own[name]) {
			given[name] = true
		}
	}
	return given
}

func depthOf(number string) int { return strings.Count(number, ".") }

// listStep adds a step to the list. Shown is the step without the value that it types, if that is a secret.
func (p *plan) listStep(shown *flow.Step, number string, known flow.Values, risks []consent.Message) {
	bare := maps.Clone(known)
	maps.DeleteFunc(bare, func(name string, _ any) bool { return p.given[name] })
	step := consent.PlanStep{
		Number:   number,
		Depth:    depthOf(number),
		Sentence: shown.Wording(known).MarkChanges(shown.Wording(bare)),
		Risks:    risks,
	}
	own := map[string]bool{}
	for _, text := range p.wholeTexts(shown, bare) {
		own[text] = true
	}
	for _, text := range p.wholeTexts(shown, known) {
		step.Details = append(step.Details, givenIf(!own[text], text))
	}
	p.Steps = append(p.Steps, step)
}

func givenIf(given bool, text string) consent.Message {
	if given {
		return consent.Given(consent.Verbatim(text))
	}
	return consent.Verbatim(text)
}

// markStartURL marks the address of the first step, which the caller has replaced.
func (p *plan) markStartURL() {
	for i := range p.Steps {
		step := &p.Steps[i]
		if step.Number == "" {
			continue
		}
		step.Sentence = step.Sentence.MarkGiven(func(_, placeholder string) bool { return placeholder == "Address" })
		for j, detail := range step.Details {
			step.Details[j] = consent.Given(detail)
		}
		return
	}
}
