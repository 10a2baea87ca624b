package replay

import (
	"reflect"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

// A position says which step a run has come to. The zero value is the first.
type position struct {
	// blocks are the conditions and loops around the step, outermost first.
	blocks []block
	// index is that of the step among those of the innermost block.
	index int
}

// A block is a condition or a loop that a run is inside of.
type block struct {
	// index is that of the block's own step, among those around it.
	index int
	// otherwise is set in the second branch of a condition.
	otherwise bool
	// items are those that a loop has yet to finish, from the present one on.
	items []any
	// shadowed is the value that the item's name had before the loop, if shadows is set.
	shadowed any
	shadows  bool
}

// stepsOf returns the steps that are run in the block, and how many of its step's are numbered before them.
func (b block) stepsOf(s *flow.Step) (steps []flow.Step, before int) {
	if b.otherwise {
		return s.Else, len(s.Steps)
	}
	return s.Steps, 0
}

func (b block) repeats() bool { return len(b.items) > 1 }

// outermost returns the index of the step, or of the outermost block around it.
func (p position) outermost() int {
	if len(p.blocks) > 0 {
		return p.blocks[0].index
	}
	return p.index
}

// inner returns the position as seen from inside the outermost block.
func (p position) inner() position { return position{p.blocks[1:], p.index} }

// shifted returns a copy for a flow that has some more steps at its start.
func (p position) shifted(by int) position {
	p.blocks = slices.Clone(p.blocks)
	if len(p.blocks) > 0 {
		p.blocks[0].index += by
	} else {
		p.index += by
	}
	return p
}

// number returns that of the step.
func (p position) number(steps []flow.Step) string {
	var outer string
	var before int
	for _, b := range p.blocks {
		outer = flow.Number(outer, before+b.index)
		steps, before = b.stepsOf(&steps[b.index])
	}
	return flow.Number(outer, before+p.index)
}

// hasSamePast reports whether an edit has left all that lies before the position as it was.
// Only then is it certain which steps of the edited flow are done.
func (p position) hasSamePast(was, now []flow.Step) bool {
	done := max(p.outermost(), 0)
	same := func(a, b flow.Step) bool { return reflect.DeepEqual(a, b) }
	if done > len(now) || !slices.EqualFunc(was[:done], now[:done], same) {
		return false
	}
	if len(p.blocks) == 0 {
		return true
	}
	if done == len(now) || !same(withoutInner(was[done]), withoutInner(now[done])) {
		return false
	}
	innerWas, _ := p.blocks[0].stepsOf(&was[done])
	innerNow, _ := p.blocks[0].stepsOf(&now[done])
	return p.inner().hasSamePast(innerWas, innerNow)
}

func withoutInner(s flow.Step) flow.Step {
	s.Steps = nil
	s.Else = nil
	return s
}

// disablePast disables the steps that a run from the position on can no longer reach.
func (p position) disablePast(steps []flow.Step) {
	disable(steps[:p.outermost()])
	if len(p.blocks) == 0 || p.blocks[0].repeats() {
		return
	}
	b := p.blocks[0]
	s := &steps[b.index]
	if b.otherwise {
		disable(s.Steps)
	} else {
		disable(s.Else)
	}
	inner, _ := b.stepsOf(s)
	p.inner().disablePast(inner)
}

func disable(steps []flow.Step) {
	for i := range steps {
		steps[i].Disabled = true
	}
}
