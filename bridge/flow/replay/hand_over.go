package replay

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// handOver waits until the user has done their part. No client waits for a step, so it never gives up before they do.
func (r *run) handOver(ctx context.Context, s *flow.Step) error {
	message := consent.Plain(r.hide(r.values.Fill(s.Value)), flow.MaxMessageLength)
	for {
		_, err := r.call.AskUser(ctx, browser.Where{}, message)
		if fault.CodeOf(err) != fault.ApprovalPending {
			return err
		}
	}
}
