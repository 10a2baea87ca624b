package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type navigateArgs struct {
	URL        string  `json:"url,omitempty" doc:"An address, or back or forward."`
	TabID      int64   `json:"tabId,omitempty" doc:"Load it in this tab."`
	WindowID   int64   `json:"windowId,omitempty" doc:"Open the tab in this window."`
	NewWindow  bool    `json:"newWindow,omitempty"`
	Width      int64   `json:"width,omitempty" range:"0 10000" doc:"Opens a new window of this size."`
	Height     int64   `json:"height,omitempty" range:"0 10000"`
	Background bool    `json:"background,omitempty" doc:"Leave the user's tab in front."`
	Refresh    bool    `json:"refresh,omitempty" doc:"Reload the tab."`
	Isolated   bool    `json:"isolated,omitempty" doc:"Open it in a clean browser, without the user's cookies."`
	Timeout    float64 `json:"timeout,omitempty" range:"0 120000" doc:"How many ms to wait for the page (4000)."`
}

func (catalog) Navigate() Tool {
	return define(about{
		name: "chrome_navigate",
		description: "Open a site in the user's signed-in browser, go back or forward, or reload. Without tabId, an address opens " +
			"in a new tab of your own, which becomes your current tab.",
		scopes: "page.read; tabs.manage for a tab that the user opened; files.download if the address gives a file", reach: adds, batchable: true,
	}, navigate)
}

func navigate(ctx context.Context, call *browser.Call, a navigateArgs) (reply, error) {
	where := browser.Where{TabID: a.TabID, WindowID: a.WindowID}
	if step, travels := map[string]int{"back": -1, "forward": 1, "": 0}[a.URL]; travels {
		if a.URL == "" && !a.Refresh {
			return reply{}, missing("url, or refresh: true")
		}
		effect, err := call.Travel(ctx, where, step)
		return answer(effect), err
	}
	opening := browser.Opening{
		URL: a.URL, Where: where, NewWindow: a.NewWindow || a.Width+a.Height > 0, Width: a.Width, Height: a.Height,
		Background: a.Background, Refresh: a.Refresh, Isolated: a.Isolated, Patience: millis(a.Timeout),
	}
	if opening.NewWindow {
		opening.Where.TabID = 0
	}
	effect, err := call.Open(ctx, opening)
	if opening.NewWindow {
		return answer(effect, fields{"tabs": []fields{{"tabId": effect.TabID, "url": effect.URL}}}), err
	}
	return answer(effect), err
}
