package replay

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
)

func keptOf(t *testing.T, f *flow.Flow, values flow.Values, typed map[string]bool, outputs map[string]any) Kept {
	t.Helper()
	j := Job{Flow: f, Values: values}
	r := j.newRun(nil, planOf(t, j, inShop), browser.Start{})
	r.typed = typed
	r.result.Outputs = outputs
	return r.kept()
}

func TestHistoryKeepsNoValueThatIsOrMayBeASecret(t *testing.T) {
	fill := func(name string) string { return `{"do": "fill", "value": "{` + name + `}", ` + field + `},` }
	f := parse(t, `"variables": [{"name": "city"}, {"name": "key", "secret": true}, {"name": "password"}, {"name": "a"},
			{"name": "b"}, {"name": "late"}, {"name": "usual", "default": "Tea"}, {"name": "codes", "type": "array"}],
		"steps": [`+fill("city")+fill("a")+fill("late")+fill("usual")+`
			{"do": "fill", "value": "{b}", "target": [{"by": "label", "value": "Card number"}]},
			{"do": "forEach", "list": "codes", "steps": [{"do": "fill", "value": "{item}", "risks": ["secret"], `+field+`}]},
			{"do": "extract", "what": "text", "saveAs": "echo"}, {"do": "extract", "what": "text", "saveAs": "otp"}]`)
	values := flow.Values{"city": "Hanoi", "key": "s-1", "password": "s-2", "a": "s-3", "b": "s-4", "late": "s-5",
		"usual": "Tea", "codes": []any{"s-6"}}
	outputs := map[string]any{"city": "Hanoi", "echo": "You typed s-3. /next?token=s-7", "otp": "s-8"}
	kept := keptOf(t, f, values, map[string]bool{"city": false, "a": true}, outputs)
	if text := fmt.Sprint(kept); strings.Contains(text, "s-") {
		t.Errorf("a secret is in %s", text)
	}
	expect(t, "a plain value, a default, and one whose field was not reached",
		[]any{kept.Values[0].Text, kept.Values[6].Text, kept.Values[5].Withheld}, "[Hanoi Tea true]")
	expect(t, "the outputs", kept.Outputs, "[{echo You typed ••••••. /next?token=•••••• false false} {otp •••••• false false}]")
}

func TestHistoryKeepsOnlyTheStartOfHugeOutputs(t *testing.T) {
	var steps []string
	outputs := map[string]any{}
	for i := range 20 {
		steps = append(steps, fmt.Sprintf(`{"do": "extract", "what": "text", "saveAs": "o%d"}`, i))
		outputs[fmt.Sprint("o", i)] = strings.Repeat("語", 100_000)
	}
	kept := keptOf(t, parse(t, `"steps": [`+strings.Join(steps, ",")+`]`), flow.Values{}, nil, outputs)
	total := 0
	for _, output := range kept.Outputs {
		total += len(output.Text)
		expect(t, "it says that it is cut, between two characters", output.Cut && strings.Trim(output.Text, "語") == "", "true")
	}
	expect(t, "outputs, and whether they fit", []any{len(kept.Outputs), total > 0 && total <= maxKeptValues}, "[20 true]")
}
