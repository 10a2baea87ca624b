package tools

import (
	"context"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type closeTabsArgs struct {
	TabIDs []int64 `json:"tabIds,omitempty" range:"0 1000"`
	URL    string  `json:"url,omitempty" doc:"Close the tabs on or below this address."`
}

func (catalog) CloseTabs() Tool {
	return define(about{
		name:        "chrome_close_tabs",
		description: "Close tabs by id or by address, or else your current tab.",
		scopes:      "tabs.manage; page.read for the client's own tabs", reach: destroys,
	}, func(ctx context.Context, call *browser.Call, a closeTabsArgs) (reply, error) {
		// Neither may fall through to "the current tab".
		if a.TabIDs != nil && len(a.TabIDs) == 0 && a.URL == "" || slices.Contains(a.TabIDs, 0) {
			return reply{}, missing("the ids of open tabs in tabIds")
		}
		closed, err := call.Close(ctx, a.TabIDs, a.URL)
		return answer(fields{"closedCount": len(closed.Closed), "closedTabIds": closed.Closed, "invalidTabIds": closed.Invalid}), err
	})
}
