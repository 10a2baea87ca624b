package browser

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/flowrun"
	"github.com/tabwarden/tabwarden/consent"
)

// AskSeries asks about many runs of a flow at once, and returns the permit whose client may then [Call.Follow] each.
// It is for the user alone: no tool may call it.
func (c *Call) AskSeries(ctx context.Context, plan Plan, series consent.Series, isolated bool) (*consent.Permit, error) {
	return flowrun.AskSeries(ctx, c.forFlows, plan, series, isolated)
}
