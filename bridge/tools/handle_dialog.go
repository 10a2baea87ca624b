package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/consent"
)

type dialogArgs struct {
	Action     string  `json:"action" enum:"accept dismiss"`
	PromptText *string `json:"promptText,omitempty" doc:"The answer to a prompt."`
	inTab
}

func (catalog) HandleDialog() Tool {
	return define(about{
		name:        "chrome_handle_dialog",
		description: "Answer the alert, confirm, prompt or leave-page dialog that a page is showing.",
		scopes:      "page.act", reach: destroys,
	}, func(ctx context.Context, call *browser.Call, a dialogArgs) (reply, error) {
		effect, err := call.Answer(ctx, a.where(), a.Action == "accept", a.PromptText)
		result := answer(effect, fields{"action": a.Action, "promptText": nil})
		if a.PromptText != nil {
			result.fields["promptText"] = consent.Plain(*a.PromptText, 500)
		}
		return result, err
	})
}
