package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type switchTabArgs struct {
	TabID    int64 `json:"tabId" range:"1 9e15"`
	WindowID int64 `json:"windowId,omitempty" doc:"Not needed: a tab's id says which window it is in."`
}

func (catalog) SwitchTab() Tool {
	return define(about{
		name:        "chrome_switch_tab",
		description: "Show a tab to the user and make it your current tab. To work in a tab without disturbing them, pass tabId to other tools instead.",
		scopes:      "tabs.manage; page.read for the client's own tab", reach: adds,
	}, func(ctx context.Context, call *browser.Call, a switchTabArgs) (reply, error) {
		tab, err := call.Switch(ctx, browser.Where{TabID: a.TabID})
		return answer(fields{"tabId": tab.TabID, "windowId": tab.WindowID, "url": tab.URL}), err
	})
}
