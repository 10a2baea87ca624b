package record

import (
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
)

// More returns a copy of a flow with the steps of some moments after the step with a number, or else at its end.
// They go on in the page where that step has left off, and share the flow's variables. Added counts them.
func More(base *flow.Flow, after string, moments []browser.Moment) (extended convert.Imported, added int) {
	f := base.Clone()
	earlier := f.Steps
	d := newDraft(f)
	d.taken = base.Names()
	f.Steps = nil
	if len(moments) > 0 && len(earlier) > 0 {
		d.tab = moments[0].TabID
		d.tabs = []int64{d.tab}
	}
	d.takeAll(moments, flow.MaxSteps-countSteps(earlier))
	recorded := f.Steps
	if slices.ContainsFunc(recorded, func(s flow.Step) bool { return s.Kind == flow.SwitchTab }) {
		d.notes = append(d.notes, "The new steps count tabs from the one that you began to record in. Check their numbers.")
	}
	for _, s := range recorded {
		if s.SaveAs != "" && len(f.Outputs) > 0 {
			f.Outputs = append(f.Outputs, s.SaveAs)
		}
	}
	f.Steps = earlier
	if !insertAfter(&f.Steps, "", 0, after, recorded) {
		f.Steps = append(f.Steps, recorded...)
	}
	return convert.Imported{Flow: f, Notes: d.notes, Secrets: d.passwords}, len(recorded)
}

func countSteps(steps []flow.Step) (count int) {
	for range (&flow.Flow{Steps: steps}).All() {
		count++
	}
	return count
}

// insertAfter looks for a step's number among some steps and inside them. Outer and before are as for [flow.Number].
func insertAfter(steps *[]flow.Step, outer string, before int, wanted string, added []flow.Step) (found bool) {
	for i := range *steps {
		s := &(*steps)[i]
		number := flow.Number(outer, before+i)
		if number == wanted {
			*steps = slices.Insert(*steps, i+1, added...)
			return true
		}
		if insertAfter(&s.Steps, number, 0, wanted, added) || insertAfter(&s.Else, number, len(s.Steps), wanted, added) {
			return true
		}
	}
	return false
}
