package consent

import "testing"

func TestGivenValuesAreFoundAgainAndCannotBeForged(t *testing.T) {
	typing := Say("action.type", "Type {{.Text}} into {{.Element}}").With("Element", "a \x1ffield\x1f")
	marked := typing.With("Text", "Tea").MarkChanges(typing.With("Text", "{article}"))
	if got := marked.String(); got != typing.With("Text", "Tea").String() {
		t.Errorf("marking changed the sentence to %q", got)
	}
	shown := cleanedSteps([]PlanStep{{Sentence: marked}})[0].Sentence.BracketGiven("<", ">").String()
	if shown != `Type <Tea> into a \u{1F}field\u{1F}` {
		t.Errorf("the step reads %q", shown)
	}
}
