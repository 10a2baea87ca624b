package action

import (
	"cmp"
	"context"
	"sync/atomic"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// decisionLife is how long an approved action covers the confirmation that it has opened.
const decisionLife = 2 * time.Minute

// A decision is an effect that the user has allowed, and whose confirmation may still be to come.
type decision struct {
	risk.Decision
	tab *driver.Tab
	// inputs is how many actions had sent input to the tab. One by another client makes the decision void.
	inputs int
	site   string
	until  time.Time
}

// openDecision holds a task's latest decision.
type openDecision struct{ atomic.Pointer[decision] }

// CoverConfirmation spares the user a second dialog, if an action only confirms what they have just allowed.
func CoverConfirmation(call *approval.Call, a *approval.Action, tab *driver.Tab) {
	open := task.Local[openDecision](call.Session).Load()
	if open == nil || open.tab != tab || open.site != a.Site || time.Now().After(open.until) {
		return
	}
	if open.inputs == inputSoFar(tab).count && open.IsConfirmedBy(a.Risk) {
		a.MarkDecided(open.Effect)
	}
}

// noteDecision keeps what a run was approved for. Any other action ends that, except typing, as of a name to confirm.
func noteDecision(r *Run) {
	slot := task.Local[openDecision](r.call.Session)
	open := slot.Load()
	judged := r.action.Risk
	writes := r.writes.snapshot()
	navigated := r.progress.outcome().navigated
	target := r.action.Target
	onlyTyped := target != nil && target.TakesText && judged.Effect == "" && !writes.wrote && !navigated
	switch {
	case onlyTyped && open != nil && open.tab == r.Tab:
		kept := *open
		kept.inputs++
		slot.Store(&kept)
	case judged.Effect == "" || judged.Confirms || writes.refusal != nil:
		slot.Store(nil)
	default:
		slot.Store(&decision{
			Decision: risk.Decision{Effect: judged.Effect, Amount: judged.Amount, Wrote: writes.wrote, Navigated: navigated},
			tab:      r.Tab,
			inputs:   inputSoFar(r.Tab).count,
			site:     r.action.Site,
			until:    time.Now().Add(decisionLife),
		})
	}
}

// judgeWeakWord asks about a word such as "Submit" beforehand, if the page could send by a way that cannot be held.
func judgeWeakWord(ctx context.Context, a *approval.Action) {
	if a.Risk.Effect != "" || a.Risk.Weak == "" || a.Target.Doc == nil {
		return
	}
	if MaySendUnheld(ctx, a.Target) {
		judgement := a.Risk
		judgement.Effect = judgement.Weak
		a.Judge(judgement)
	}
}

// JudgeFormInNewTab counts the press of a button as a change, if its form's request cannot be held and the user has
// limited changes on the site.
func JudgeFormInNewTab(call *approval.Call, a *approval.Action) {
	if a.Target.Role == "button" && postsToNewTab(a.Target) && call.Gate.SiteMode(a.Site) != consent.ModeNormal {
		a.Judge(risk.Judgement{Effect: cmp.Or(a.Risk.Weak, consent.EffectChange)})
	}
}

func postsToNewTab(el *driver.Element) bool {
	form := el.Surroundings.Form
	return form != nil && form.NewTab && risk.MayWrite(form.Method)
}
