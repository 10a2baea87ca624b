package browser

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/input"
)

// SetValue is [Call.Fill] for any number of values, and it also chooses them in a dropdown that the page draws itself.
func (c *Call) SetValue(ctx context.Context, where Where, target Target, values ...string) (Touch, error) {
	return input.SetValue(ctx, c.call, where, target, values)
}
