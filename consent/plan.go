package consent

import "slices"

// A Plan marks a request as a whole flow, whose Binding holds a hash of its steps and values.
// No grant covers a plan: only an answer to the very same one does, for the task, and only if it has no warning.
type Plan struct {
	// Listed holds the warnings that the prompt shows for each step.
	Listed map[string][]string
	// Hash covers the steps and values. A [Permit] knows its runs by it.
	Hash string
	// Series is set if the user is asked about many runs at once.
	Series *Series
}

func (g *Gate) isNewPlan(r Request) bool {
	if r.Plan == nil {
		return false
	}
	t := g.liveTask(r.Client)
	return t == nil || !t.plans[r.identity()]
}

// plan returns the approved plan that r is a step of, or nil.
func (r Request) plan() *Request {
	for p := r.Within; p != nil; p = p.request.Within {
		if p.request.Plan != nil && p.ctx.Err() == nil && p.request.Client.Key() == r.Client.Key() {
			return &p.request
		}
	}
	return nil
}

// warns reports whether r has a warning that the user has not seen in its plan.
func (r Request) warns() bool {
	var listed []string
	if plan := r.plan(); plan != nil && r.Step != "" {
		listed = plan.Plan.Listed[r.Step]
	}
	return slices.ContainsFunc(r.Warnings, func(warning string) bool { return !slices.Contains(listed, warning) })
}

// planJoins reports whether r's plan showed both sites of a crossing.
func (r Request) planJoins(c crossing) bool {
	plan := r.plan()
	return plan != nil && slices.Contains(plan.origins(), c.from) && slices.Contains(plan.origins(), c.to)
}
