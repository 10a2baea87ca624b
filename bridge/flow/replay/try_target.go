package replay

import (
	"context"
	"maps"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// A TargetTest asks whether a step would find its element now.
type TargetTest struct {
	Flow *flow.Flow
	// Step need not be one of the flow's yet.
	Step flow.Step
	// At, if set, gives the tab and the values of a run. Otherwise they are the tab in front and the defaults.
	At *Checkpoint
}

// Run looks once for the target, and sends no input.
func (t TargetTest) Run(ctx context.Context, call *browser.Call) (browser.Trial, error) {
	r := &run{state: state{values: defaults(t.Flow)}}
	var where browser.Where
	if t.At != nil {
		maps.Copy(r.values, t.At.values)
		where.TabID = t.At.TabID
	}
	target := t.Step.Locators()
	for _, name := range (&flow.Step{Target: target}).Uses(t.Flow.Names()) {
		if _, known := r.values[name]; !known {
			missing := consent.Say("test.noValue", "The target uses {{.Name}}, which has no value yet. Run to this step first.")
			return browser.Trial{}, explained(missing.With("Name", "{"+consent.Plain(name, 64)+"}"))
		}
	}
	search := r.search(&t.Step, target, purposeOf(&t.Step), 0)
	sentence := consent.Say("action.lookFor", "Look for {{.Element}}").With("Element", target.Wording())
	trial, err := call.TryTarget(ctx, where, search, sentence)
	if where.TabID != 0 && fault.CodeOf(err) == fault.NoSuchTab {
		return call.TryTarget(ctx, browser.Where{}, search, sentence)
	}
	return trial, err
}
