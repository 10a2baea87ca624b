package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type goBackArgs struct {
	IsForward bool `json:"isForward,omitempty"`
}

func (catalog) GoBackOrForward() Tool {
	return define(about{
		name: "chrome_go_back_or_forward", description: "chrome_navigate with back or forward.",
		scopes: "as chrome_navigate", reach: adds, unlisted: true,
	}, func(ctx context.Context, call *browser.Call, a goBackArgs) (reply, error) {
		return navigate(ctx, call, navigateArgs{URL: map[bool]string{false: "back", true: "forward"}[a.IsForward]})
	})
}
