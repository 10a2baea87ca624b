package replay

import (
	"context"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

func (r *run) branch(ctx context.Context, s *flow.Step, number string) (func() error, error) {
	holds, err := r.values.Holds(s.Condition)
	if err != nil {
		return nil, fault.New(fault.BadArgument, "the condition cannot be worked out: %v.", err)
	}
	if holds {
		r.entry.remark(consent.Say("run.holds", "It holds."))
	} else {
		r.entry.remark(consent.Say("run.doesNotHold", "It does not hold."))
	}
	b := block{index: r.at.index, otherwise: !holds}
	return func() error { return r.inside(ctx, s, number, b, position{}) }, nil
}

func (r *run) loop(ctx context.Context, s *flow.Step, number string) (func() error, error) {
	list, _ := r.values.Lookup(s.List)
	items, is := list.([]any)
	if !is {
		return nil, fault.New(fault.BadArgument, "%s is not a list.", consent.Quote(s.List, 64))
	}
	if slices.ContainsFunc(r.values.In("{"+s.List+"}"), func(name string) bool { return slices.Contains(r.found, name) }) {
		r.markFound(s.Item())
	}
	b := block{index: r.at.index, items: items}
	b.shadowed, b.shadows = r.values[s.Item()]
	return func() error { return r.inside(ctx, s, number, b, position{}) }, nil
}

// inside runs the steps of a condition's branch, or of each round of a loop. The first round begins at from.
func (r *run) inside(ctx context.Context, s *flow.Step, number string, b block, from position) error {
	depth := len(r.at.blocks)
	r.at.blocks = append(r.at.blocks, b)
	defer func() { r.at.blocks = r.at.blocks[:depth] }()
	steps, before := b.stepsOf(s)
	if s.Kind == flow.If {
		return r.steps(ctx, steps, number, before, from)
	}
	defer r.restoreShadowed(s, b)
	for i, item := range b.items {
		r.at.blocks[depth].items = b.items[i:]
		r.values[s.Item()] = item
		if err := r.steps(ctx, steps, number, before, from); err != nil {
			return err
		}
		from = position{}
	}
	return nil
}

func (r *run) restoreShadowed(loop *flow.Step, b block) {
	delete(r.values, loop.Item())
	if b.shadows {
		r.values[loop.Item()] = b.shadowed
	}
}
