package consent

import "slices"

// A PlanStep is one entry in the list that a prompt shows of a batch or a flow.
// Its messages mark the values that the caller gave; see [Message.BracketGiven].
type PlanStep struct {
	// Number is such as "3" or "3.1". It is empty for an entry that is no step, such as "Otherwise:".
	Number string
	// Depth counts the conditions and loops that the entry is inside.
	Depth    int
	Sentence Message
	// Risks say why the step would ask even under a grant.
	Risks []Message
	// Details hold what is too long for the sentence, such as code. Each may have several lines.
	Details []Message
}

// cleanedSteps returns steps without control and direction characters.
func cleanedSteps(steps []PlanStep) []PlanStep {
	cleanAll := func(messages []Message, clean func(string) string) (cleaned []Message) {
		for _, message := range messages {
			cleaned = append(cleaned, message.MapText(clean))
		}
		return cleaned
	}
	steps = slices.Clone(steps)
	for i, step := range steps {
		steps[i].Sentence = step.Sentence.MapText(spelledOut)
		steps[i].Risks = cleanAll(step.Risks, plainPart)
		steps[i].Details = cleanAll(step.Details, spelledOut)
	}
	return steps
}
