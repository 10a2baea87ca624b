package replay

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

func TestSecretIsHiddenAsABrowserSpellsIt(t *testing.T) {
	f := parse(t, `"variables": [{"name": "pw", "secret": true}, {"name": "code", "secret": true}], "steps": []`)
	hide := hider(f, flow.Values{"pw": `a*!~ "<@é`, "code": "4711"})
	for way, value := range map[string]any{
		"a form":             "a*%21%7E+%22%3C%40%C3%A9",
		"encodeURIComponent": "a*!~%20%22%3C%40%C3%A9",
		"a query":            "a*!~%20%22%3C@%C3%A9",
		"a step's address":   "a%2A%21~%20%22%3C%40%C3%A9",
		"JSON.stringify":     `a*!~ \"<@é`,
		"a number":           4711.0,
	} {
		if got := hidden(value, hide); got != consent.Dots {
			t.Errorf("%s: %v", way, got)
		}
	}
}
