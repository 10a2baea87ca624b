package tools

import (
	"context"
	"encoding/json"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

type userscriptArgs struct {
	Action string          `json:"action,omitempty"`
	Args   json.RawMessage `json:"args,omitempty"`
}

func (catalog) Userscript() Tool {
	return define(about{
		name: "chrome_userscript", description: "Always answers unsupported: a stored script would go on running after its approval ends.",
		scopes: "none", unlisted: true,
	}, func(context.Context, *browser.Call, userscriptArgs) (reply, error) {
		return reply{}, fault.New(fault.Unsupported, "a stored script would go on running after its approval ends. Run the code once with chrome_javascript.")
	})
}
