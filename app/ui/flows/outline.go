package flows

import (
	"slices"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

// A mark says what a line is.
type mark int

const (
	aStep     mark = iota
	otherwise      // parts the two branches of an If
	theEnd         // closes an If or a ForEach
)

// A line is a row of the editor: a step without those inside it, or a mark of the step that it belongs to.
type line struct {
	mark   mark
	step   flow.Step
	number string
	depth  int
	// off is set if the step, or one around it, is disabled.
	off bool
}

// An outline is a flow's steps as lines. Moving a step past one line at a time leads it into and out of blocks.
type outline []line

func isBlock(s flow.Step) bool { return s.Kind == flow.If || s.Kind == flow.ForEach }

func alone(s flow.Step) flow.Step {
	s.Steps, s.Else = nil, nil
	return s
}

func outlineOf(steps ...flow.Step) outline { return outline(nil).with(steps, line{depth: -1}, 0) }

func (o outline) with(steps []flow.Step, outer line, before int) outline {
	for i, s := range steps {
		l := line{step: alone(s), number: flow.Number(outer.number, before+i), depth: outer.depth + 1, off: outer.off || s.Disabled}
		if o = append(o, l).with(s.Steps, l, 0); s.Kind == flow.If {
			l.mark = otherwise
			o = append(o, l).with(s.Else, l, len(s.Steps))
		}
		if l.mark = theEnd; isBlock(s) {
			o = append(o, l)
		}
	}
	return o
}

// steps reads steps up to the next mark of an outer block, and returns the lines after that.
func (o outline) steps() (steps []flow.Step, rest outline) {
	for len(o) > 0 && o[0].mark == aStep {
		s := o[0].step
		if o = o[1:]; isBlock(s) {
			s.Steps, o = o.steps()
		}
		if s.Kind == flow.If {
			s.Else, o = o.steps()
		}
		steps = append(steps, s)
	}
	return steps, o[min(1, len(o)):]
}

// end returns the index after the last line of the step at i.
func (o outline) end(i int) int {
	if !isBlock(o[i].step) {
		return i + 1
	}
	return i + 1 + slices.IndexFunc(o[i:], func(l line) bool { return l.mark == theEnd && l.depth == o[i].depth })
}

// moved returns the outline with the step at i some lines further down, or up if that is negative, and where it is then.
func (o outline) moved(i, by int) (outline, int) {
	rest := o.without(i)
	to := max(0, min(i+by, len(rest)))
	return slices.Insert(rest, to, o[i:o.end(i)]...), to
}

// movedBefore returns the outline with the step at i put before another line, or at the end, and where it is then.
// A block cannot go inside itself, and stays.
func (o outline) movedBefore(i, before int) (outline, int) {
	if before > i {
		before = max(i, before-(o.end(i)-i))
	}
	return o.moved(i, before-i)
}

func (o outline) without(i int) outline { return slices.Concat(o[:i], o[o.end(i):]) }

func (o outline) inserted(at int, lines outline) outline { return slices.Concat(o[:at], lines, o[at:]) }
