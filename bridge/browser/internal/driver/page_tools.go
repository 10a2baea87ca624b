package driver

import "context"

// A PageTool is a tool that a page offers through WebMCP. All of it is the page's own text.
type PageTool struct {
	Name        string
	Description string
	// InputSchema is JSON.
	InputSchema string
}

// PageTools lists the document's tools. That runs none of the page's code, so it can serve to describe an action.
func (d *Document) PageTools(ctx context.Context) ([]PageTool, error) {
	return run[[]PageTool](ctx, d, QuickTimeout, "pageTools", nil)
}
