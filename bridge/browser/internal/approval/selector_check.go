package approval

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// RefuseBadSelector fails, before anyone is asked, if a CSS selector that an action will use is not one.
func RefuseBadSelector(ctx context.Context, c *Call, page PageContext, selector string) error {
	if selector == "" || page.Top == nil {
		return nil
	}
	_, err := previewSearch(ctx, c, page, Target{Selector: selector}, driver.ToLook)
	if fault.CodeOf(err) == fault.BadArgument {
		return err
	}
	return nil
}
