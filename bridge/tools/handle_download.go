package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type downloadArgs struct {
	FilenameContains string  `json:"filenameContains,omitempty"`
	WaitForComplete  bool    `json:"waitForComplete,omitempty" default:"true"`
	TimeoutMs        float64 `json:"timeoutMs,omitempty" default:"60000" range:"0 300000"`
}

func (catalog) HandleDownload() Tool {
	return define(about{
		name:        "chrome_handle_download",
		description: "Wait for a download that you have started with a click, and get the path of its file.",
		scopes:      "page.read, then files.download",
	}, func(ctx context.Context, call *browser.Call, a downloadArgs) (reply, error) {
		download, err := call.AwaitDownload(ctx, a.FilenameContains, a.WaitForComplete, millis(a.TimeoutMs))
		return answer(fields{"download": download}), err
	})
}
