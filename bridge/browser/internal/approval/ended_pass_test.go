package approval_test

import (
	"context"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/browsertest"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

func TestEndedPassNeitherWakesNorWatchesATab(t *testing.T) {
	inMail(t, func(t *testing.T, w *browsertest.World) {
		w.Answer(consent.Once)
		outcome(t, w.Call(func(ctx context.Context, call *approval.Call) error {
			page, err := approval.FindPage(ctx, call, task.Where{})
			if err != nil {
				return err
			}
			look := approval.Description{Verb: approval.VerbRead, Sentence: consent.Verbatim("Look")}
			return call.Run(ctx, approval.InPage(look, page, consent.PageRead), func(pass driver.Pass) error {
				before := w.Chrome.Enabled(1)
				ended, end := pass.WithCancel()
				end()
				page.Tab.Wake(ended)
				page.Top.Session.ReportRequests(ended)
				equal(t, "enabled by the ended pass", w.Chrome.Enabled(1), before)

				page.Tab.Wake(pass)
				page.Top.Session.ReportRequests(pass)
				equal(t, "enabled by the live pass", w.Chrome.Enabled(1) != before, true)
				return nil
			})
		}), "")
	})
}
