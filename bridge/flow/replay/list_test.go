package replay

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

func TestTheListMarksOnlyTheCallersValuesAndHidesSecrets(t *testing.T) {
	f := parse(t, `"variables": [{"name": "a", "default": "own"}, {"name": "b", "default": "own"}, {"name": "long"},
		{"name": "pw", "secret": true}], "steps": [
		{"do": "fill", `+field+`, "value": "{a}"}, {"do": "fill", `+field+`, "value": "{b}"},
		{"do": "fill", `+field+`, "value": "{long}"}, {"do": "fill", `+field+`, "value": "{pw}"}]`)
	long := strings.Repeat("x", 2*flow.InSentence)
	p := draw(f, flow.Values{"a": "own", "b": "given", "long": long, "pw": "hunter2"}, browser.Start{Origin: "https://a.test"})
	var got []string
	for _, step := range p.Steps {
		shown := consent.Join(" ", step.Sentence, consent.Join(" ", step.Details...)).BracketGiven("<", ">").String()
		got = append(got, fmt.Sprint(step.Number, " ", strings.Count(shown, "<"), " ", len(step.Risks)))
		if strings.Contains(shown, "hunter2") || step.Number == "3" && !strings.Contains(shown, "<"+long+">") {
			t.Errorf("step %s reads %s", step.Number, shown)
		}
	}
	if want := []string{"1 0 0", "2 1 0", "3 2 0", "4 1 1"}; !slices.Equal(got, want) {
		t.Errorf("numbers, marks and risks are %q, want %q", got, want)
	}
}
