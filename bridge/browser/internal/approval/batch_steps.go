package approval

import (
	"context"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// batch is the [Approver] for the steps of an approved batch.
type batch struct {
	gate    *consent.Gate
	planned []plannedStep
	// asked is set if the user was shown the steps.
	asked bool
	// call is the one whose steps these are. It knows which step is under way.
	call *Call
}

func (b *batch) Approve(ctx context.Context, a Action, r consent.Request) (*consent.Pass, error) {
	r.Step = b.StepOf(a).Number
	if !b.showedTarget(a) {
		r.Within = nil
	}
	if b.asked && b.isElsewhere(a) {
		r.Within = nil
		wording := r.Wording
		wording.Warnings = append(slices.Clip(wording.Warnings),
			consent.Say("warning.batchElsewhere", "This step is not on the site that you were shown for it."))
		r.SetWording(wording)
	}
	return b.gate.Authorize(ctx, r)
}

// StepOf implements [Planner].
func (b *batch) StepOf(a Action) Step {
	isShown := func(step plannedStep) bool {
		return step.key == b.call.stepKey() && step.action.Site == a.Site && step.action.Risk.Amount == a.Risk.Amount
	}
	if !b.asked || !b.showedTarget(a) || !slices.ContainsFunc(b.planned, isShown) {
		return Step{}
	}
	step := Step{Number: b.call.stepKey()}
	// The user has read "Submit" in the list, which covers the sending that it turns out to do.
	if a.Risk.Weak == consent.EffectSend {
		step.Effect = a.Risk.Weak
	}
	return step
}

// isElsewhere reports whether a step would do more than read, on a site that was not shown for it.
func (b *batch) isElsewhere(a Action) bool {
	writes := slices.ContainsFunc(a.Needs, func(need consent.Need) bool {
		return need.Origin == a.Site && need.Scope != consent.PageRead
	})
	return writes && !slices.ContainsFunc(b.planned, func(step plannedStep) bool {
		return step.key == b.call.stepKey() && step.action.Site == a.Site
	})
}

// showedTarget is false if the prompt named an element for this step, and another has come to stand in its place.
func (b *batch) showedTarget(a Action) bool {
	if a.Target == nil || a.Target.Doc == nil {
		return true
	}
	namedAnother := false
	for _, step := range b.planned {
		shown := step.action.Target
		if step.key != b.call.stepKey() || shown == nil {
			continue
		}
		if shown.Doc == nil {
			namedAnother = namedAnother || shown.Placeholder.Empty() && hasMoreWords(a.Target, shown.Name)
			continue
		}
		if shown.Role == a.Target.Role && consent.Plain(shown.Name, 200) == consent.Plain(a.Target.Name, 200) {
			return true
		}
		namedAnother = true
	}
	return !namedAnother
}

// hasMoreWords reports whether a control was found by only a part of its name, as "Don't save" is by "Save".
// A field's name may have more, such as a star or a hint, since what is typed into it was shown.
func hasMoreWords(el *driver.Element, spelledName string) bool {
	wasSpelled := len(el.Candidates) > 0
	return wasSpelled && !el.TakesText && !strings.EqualFold(el.Name, spelledName)
}

// stepKey is the same for a step in the dry run and for that step when it runs.
func (c *Call) stepKey() string { return c.tool + " " + c.argumentsHash }

// heldTurns are the turns that a batch has taken. It keeps them, so that no other call comes between its steps.
type heldTurns map[*driver.Tab]func()

func (turns heldTurns) release() {
	for _, endTurn := range turns {
		endTurn()
	}
}

// TakeTurn is [driver.Tab.TakeTurn], except that the turn of a batch's step lasts until the batch ends.
func (c *Call) TakeTurn(pass driver.Pass, tab *driver.Tab) (done func(), err error) {
	if c.turns == nil {
		return tab.TakeTurn(pass)
	}
	if c.turns[tab] == nil {
		endTurn, err := tab.TakeTurn(pass)
		if err != nil {
			return nil, err
		}
		c.turns[tab] = endTurn
	}
	return func() {}, nil
}
