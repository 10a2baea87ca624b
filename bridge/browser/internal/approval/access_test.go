package approval_test

import (
	"context"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

func TestAskingToCarryNamesTheSites(t *testing.T) {
	carry := func(sites ...string) func(context.Context, *approval.Call) error {
		return func(ctx context.Context, call *approval.Call) error {
			_, err := approval.RequestAccessToCarry(ctx, call, sites, []consent.Scope{consent.PageAct}, "")
			return err
		}
	}
	inMail(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.ForTask)
		outcome(t, w.Call(carry("a.test", "a.test/other")), fault.BadArgument)
		outcome(t, w.Call(carry("a.test", "b.test/form")), "")
		outcome(t, w.Call(carry("b.test", "a.test")), "")
		prompts := w.Prompts()
		equal(t, "prompts", len(prompts), 1)
		equal(t, "warnings", prompts[0].Warnings,
			[]string{"In this task it may copy what it reads on any of these sites to the others: a.test, b.test"})
	})
}
