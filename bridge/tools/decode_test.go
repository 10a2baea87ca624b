package tools

import (
	"slices"
	"strings"
	"testing"
)

func TestANumberThatWouldLoseDigitsIsRefused(t *testing.T) {
	all := All()
	named := func(name string) Tool {
		if tool, isFlow := FlowTool(nil, name); isFlow {
			return tool
		}
		return all[slices.IndexFunc(all, func(t Tool) bool { return t.about.name == name })]
	}
	for name, shape := range map[string]string{
		"chrome_fill_or_select":  `{"ref":"ref_1","value":NUMBER}`,
		"chrome_batch":           `{"steps":[{"tool":"chrome_fill_or_select","arguments":{"ref":"ref_1","value":NUMBER}}]}`,
		"record_replay_flow_run": `{"flowId":"pay","args":{"account":NUMBER}}`,
		"flow.pay":               `{"account":NUMBER}`,
	} {
		for number, kept := range map[string]bool{"40817810099910004312": false, "9007199254740993": false, `"40817810099910004312"`: true, "4111111111111111": true} {
			canonical, err := named(name).Check([]byte(strings.Replace(shape, "NUMBER", number, 1)))
			if kept && !strings.Contains(string(canonical), number) || !kept && (err == nil || !strings.Contains(err.Error(), "as a string")) {
				t.Errorf("%s with %s: %s, %v", name, number, canonical, err)
			}
		}
	}
}
