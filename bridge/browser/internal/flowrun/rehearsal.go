package flowrun

import (
	"context"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/consent"
)

// Rehearse makes the run a rehearsal: from here on it refuses each action, and each request of a page, that would commit.
// It returns the means to learn of that.
func (r *Run) Rehearse() *approval.Rehearsal {
	r.rehearsal = approval.NewRehearsal(r.Pass.Done())
	return r.rehearsal
}

// AwaitLateCommit gives the page of a rehearsal the time to send what its last input has set off.
func (r *Run) AwaitLateCommit(ctx context.Context) {
	action.AwaitLateWrite(ctx, r.rehearsal, r.lastInput)
}

// refuseCommit returns the refusal of an action that a rehearsal must not take, or nil.
func (r *Run) refuseCommit(ctx context.Context, a approval.Action) error {
	if r.rehearsal == nil {
		return nil
	}
	if !r.rehearsal.Reason().Empty() {
		return approval.ErrRehearsal
	}
	if reason := r.commitIn(ctx, a); !reason.Empty() {
		return r.rehearsal.Stop(reason)
	}
	return nil
}

// commitIn says why an action counts as a commit before its input is sent.
// It is empty if whatever the action sends can still be held and judged.
func (r *Run) commitIn(ctx context.Context, a approval.Action) consent.Message {
	for _, need := range a.Needs {
		if reason := CommitOfScope(need.Scope); !reason.Empty() {
			return reason
		}
	}
	// To type a secret commits nothing by itself.
	warnings := slices.DeleteFunc(slices.Clone(a.Warnings), func(warning consent.Message) bool {
		return warning.String() == consent.WarnSecret
	})
	switch {
	case len(warnings) > 0:
		return consent.Join(" ", warnings...)
	case a.Risk.Effect != "":
		return consent.Join(" ", consent.Warnings(a.Risk.Effect.Warning())...)
	case r.step.Presses && a.Target != nil && !a.Target.Surroundings.IsLink && action.MaySendUnheld(ctx, a.Target):
		return consent.Say("rehearsal.unheld",
			"What it sends could not be held back, since the page has a live connection or its form opens a new tab.")
	}
	return consent.Message{}
}

// CommitOfScope says why any use of a scope counts as a commit. It is empty for the scopes whose use can be judged.
func CommitOfScope(scope consent.Scope) consent.Message {
	switch scope {
	case consent.PageScript:
		return consent.Say("rehearsal.script", "It runs a script, which could send anything.")
	case consent.NetworkSend:
		return consent.Say("rehearsal.request", "It sends a request of its own.")
	case consent.FilesUpload:
		return consent.Say("rehearsal.upload", "It uploads a file.")
	default:
		return consent.Message{}
	}
}
