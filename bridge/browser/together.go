package browser

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// A rehearsal collects what some steps would ask for, while none of them runs.
type rehearsal struct {
	requests []consent.Request
	// opened is the page that an earlier step will have loaded in the tab that where names.
	opened scene
	where  Where
}

// opens returns the page that where will name once the earlier steps have run, if one of them loads it. R may be nil.
func (r *rehearsal) opens(where Where) (s scene, later bool) {
	if r == nil || r.opened.profile == nil || where != (Where{}) && where != r.where {
		return s, false
	}
	return r.opened, true
}

// Together puts several steps under one prompt. It calls steps first in a rehearsal, in which nothing happens
// and results are empty, and then for real. Each step still passes the gate, so a risky one asks by itself.
func (c *Call) Together(ctx context.Context, steps func(ctx context.Context) error) error {
	if c.rehearsal != nil || c.within != nil {
		return steps(ctx)
	}
	r, err := c.rehearse(ctx, steps)
	if err != nil {
		return err
	}
	return c.approved(ctx, r, func(ctx context.Context, pass *consent.Pass) error {
		if asked(pass) {
			if again, err := c.rehearse(ctx, steps); err != nil || again.Binding != r.Binding {
				return errChanged
			}
		}
		c.within = pass
		// A cursor to the whole result needs what any step needed.
		defer func() { c.within, c.last.Action, c.last.Needs = nil, r.Action, c.touched }()
		c.touched = slices.Clone(r.Needs)
		return steps(ctx)
	})
}

// Rehearsing reports whether the steps of [Call.Together] are only being described.
func (c *Call) Rehearsing() bool { return c.rehearsal != nil }

// rehearse returns one request for all that the steps would ask for.
func (c *Call) rehearse(ctx context.Context, steps func(context.Context) error) (plan consent.Request, err error) {
	tool, arguments := c.tool, c.arguments
	c.rehearsal, c.named = &rehearsal{}, map[string][]string{}
	err = steps(ctx)
	requests := c.rehearsal.requests
	c.rehearsal, c.tool, c.arguments = nil, tool, arguments
	if err != nil {
		return plan, err
	} else if len(requests) == 0 {
		return plan, fault.New(fault.BadArgument, "there are no steps. Give at least one.")
	}
	plan = requests[0]
	// Each step has its own entry in the log. Until a step is reached, a field's being secret may not be known.
	plan.Tool, plan.Binding, plan.Needs, plan.Warnings, plan.Locators, plan.Unlogged = tool, arguments, nil, nil, nil, true
	var detail strings.Builder
	for i, r := range requests {
		if r.Profile.ID != plan.Profile.ID {
			return plan, fault.New(fault.BadArgument, "the steps are in different browser profiles. Make one call for each.")
		}
		plan.Binding += " " + r.Binding
		plan.Needs = withNeeds(plan.Needs, r.Needs)
		if fmt.Fprintf(&detail, "%d. %s\n", i+1, r.Action); r.Detail != "" {
			detail.WriteString("   " + strings.ReplaceAll(r.Detail, "\n", "\n   ") + "\n")
		}
	}
	plan.Verb, plan.Action, plan.Detail = "do several things in your browser", fmt.Sprintf("Do these %d steps in order", len(requests)), detail.String()
	if len(requests) == 1 {
		plan.Action = "Do this step"
	}
	return plan, nil
}

// StepFailed words the failure of a later step, after earlier ones have had their effect.
func (c *Call) StepFailed(err error, step, total int) error {
	if step == 1 || c.rehearsal != nil {
		return fault.Prefix(err, "no step was done, since step %d of %d failed: ", step, total)
	}
	return partly(err, fmt.Sprintf("%d of %d steps were done", step-1, total), fmt.Sprintf("go on from step %d", step))
}
