package browser

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/flowrun"
	"github.com/tabwarden/tabwarden/consent"
)

// A Rehearsal tells what a run has held back.
type Rehearsal = approval.Rehearsal

// A Trial is what [Call.TryTarget] has found.
type Trial = flowrun.Trial

// CommitOfScope says why a rehearsal stops at any use of a scope. It is empty for the scopes whose use can be judged.
func CommitOfScope(scope consent.Scope) consent.Message { return flowrun.CommitOfScope(scope) }

// Rehearse has the steps of [Call.Follow] refuse each action, and each request of a page, that would commit.
func (c *Call) Rehearse() *Rehearsal { return c.flow.Rehearse() }

// AwaitLateCommit gives the page of a rehearsal the time to send what its last input has set off.
func (c *Call) AwaitLateCommit(ctx context.Context) { c.flow.AwaitLateCommit(ctx) }

// MetSecretField reports whether the step under way was to type into a password, card or one-time-code field.
func (c *Call) MetSecretField() bool { return c.flow.Outcome.SecretField }

// TryTarget looks once for a target, as a step would, and sends no input. It is for the user alone.
func (c *Call) TryTarget(ctx context.Context, where Where, search Search, sentence consent.Message) (Trial, error) {
	return flowrun.TryTarget(ctx, c.forFlows, where, search, sentence)
}

// ShowTab brings a tab of a client's on screen. It is for the user alone.
func (h *Hub) ShowTab(ctx context.Context, client consent.Client, tabID int64) error {
	return flowrun.ShowTab(ctx, h.tasks.Session(client), tabID)
}
