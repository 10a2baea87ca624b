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
		return func() error { return r.steps(ctx, s.Steps, number, 0) }, nil
	}
	r.entry.remark(consent.Say("run.doesNotHold", "It does not hold."))
	return func() error { return r.steps(ctx, s.Else, number, len(s.Steps)) }, nil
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
	return func() (err error) {
		outer, shadows := r.values[s.Item()]
		for i := 0; i < len(items) && err == nil; i++ {
			r.values[s.Item()] = items[i]
			err = r.steps(ctx, s.Steps, number, 0)
		}
		if delete(r.values, s.Item()); shadows {
			r.values[s.Item()] = outer
		}
		return err
	}, nil
}
