package recorder

import (
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
)

func TestActionThatAStepCannotHoldIsDisabled(t *testing.T) {
	goal := &driver.Element{CSS: "#goal"}
	for _, c := range []struct {
		kind     approval.Kind
		disabled bool
	}{
		{input.DragKind{To: goal}, false},
		{input.DragKind{To: goal, Via: []geometry.Point{{X: 1, Y: 2}}}, true},
		{input.FillKind{Value: "a"}, false},
		{input.SelectKind{Values: []string{"a", "b"}}, true},
	} {
		steps := stepsFor(approval.Action{Kind: c.kind})
		if len(steps) != 1 || steps[0].Disabled != c.disabled {
			t.Errorf("%#v gives %+v", c.kind, steps)
		}
	}
}
