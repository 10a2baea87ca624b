package flow

import (
	"slices"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

func TestWhatIsReadIsNotFoundByItsOwnText(t *testing.T) {
	text := locator.Locator{By: locator.Text, Value: "INV-003"}
	link := locator.Locator{By: locator.Role, Role: "link", Value: "INV-003"}
	field := locator.Locator{By: locator.Role, Role: "textbox", Value: "Number"}
	given := locator.Locator{By: locator.Text, Value: "{number}"}
	path := locator.Locator{By: locator.CSS, Value: "p > b:nth-child(1)"}
	for name, c := range map[string]struct {
		kind         Kind
		what         What
		stored, used locator.Target
	}{
		"a text":                {Extract, WhatText, locator.Target{text, path}, locator.Target{path}},
		"a link that's checked": {Assert, WhatText, locator.Target{link, text, path}, locator.Target{path}},
		"a field has its label": {Extract, WhatValue, locator.Target{field, path}, locator.Target{field, path}},
		"the caller's text":     {Wait, WhatText, locator.Target{given, path}, locator.Target{given, path}},
		"the only way":          {Extract, WhatText, locator.Target{text}, locator.Target{text}},
		"a count of a text":     {Assert, WhatCount, locator.Target{text, path}, locator.Target{text, path}},
		"a click":               {Click, "", locator.Target{link, path}, locator.Target{link, path}},
	} {
		step := Step{Kind: c.kind, What: c.what, Target: c.stored}
		if got := step.Locators(); !slices.Equal(got, c.used) {
			t.Errorf("%s: got %#v", name, got)
		}
	}
}
