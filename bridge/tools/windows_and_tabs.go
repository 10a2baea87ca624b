package tools

import (
	"context"
	"fmt"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

func (catalog) WindowsAndTabs() Tool {
	return define(about{
		name:        "get_windows_and_tabs",
		description: "List the open windows and tabs, with their ids, titles and addresses.",
		scopes:      "tabs.list",
	}, func(ctx context.Context, call *browser.Call, _ paging) (reply, error) {
		tabs, refused, err := call.Tabs(ctx)
		total := len(byWindow(tabs))
		first := map[int64]int64{}
		for _, tab := range slices.Backward(tabs) {
			first[tab.WindowID] = tab.TabID
		}
		const windowBytes = 300
		size := func(tab browser.TabInfo) int {
			if first[tab.WindowID] == tab.TabID {
				return inList(tab) + windowBytes
			}
			return inList(tab)
		}
		return paged(call, tabs, size, func(part []browser.TabInfo) reply {
			result := answer(fields{"windowCount": total, "tabCount": len(tabs), "windows": byWindow(part)})
			if refused > 0 {
				result.fields["note"] = fmt.Sprintf("The user kept the tabs of %d other profiles back.", refused)
			}
			return result
		}), err
	})
}

type window struct {
	WindowID int64             `json:"windowId"`
	Browser  string            `json:"browser"`
	Tabs     []browser.TabInfo `json:"tabs"`
}

func byWindow(tabs []browser.TabInfo) []window {
	windows := []window{}
	for _, tab := range tabs {
		i := slices.IndexFunc(windows, func(w window) bool { return w.WindowID == tab.WindowID })
		if i < 0 {
			i, windows = len(windows), append(windows, window{WindowID: tab.WindowID, Browser: tab.Browser})
		}
		windows[i].Tabs = append(windows[i].Tabs, tab)
	}
	return windows
}
