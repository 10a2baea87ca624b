package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type injectArgs struct {
	Type       string `json:"type" enum:"ISOLATED MAIN"`
	JSScript   string `json:"jsScript"`
	URL        string `json:"url,omitempty" doc:"Open this address first."`
	Background bool   `json:"background,omitempty" doc:"Open it behind the user's tab."`
	inWindow
}

func (catalog) InjectScript() Tool {
	return define(about{
		name:        "chrome_inject_script",
		description: "Run a script that stays to take commands. When the task ends, the page is reloaded to be rid of it.",
		scopes:      "page.script", reach: destroys, unlisted: true,
	}, func(ctx context.Context, call *browser.Call, a injectArgs) (reply, error) {
		var effect browser.Effect
		err := afterOpening(ctx, call, a.URL, a.Background, a.where(), func(ctx context.Context, where browser.Where) (err error) {
			effect, err = call.Inject(ctx, where, a.JSScript, a.Type == "ISOLATED")
			return err
		})
		return answer(effect, fields{"injected": true}), err
	})
}

type commandArgs struct {
	EventName string `json:"eventName"`
	Payload   string `json:"payload,omitempty"`
	paging
	inTab
}

func (catalog) CommandInjectedScript() Tool {
	return define(about{
		name:        "chrome_send_command_to_inject_script",
		description: "Send an injected script the window event chrome-mcp:execute, and return the data of its chrome-mcp:response.",
		scopes:      "page.script", reach: destroys, unlisted: true,
	}, func(ctx context.Context, call *browser.Call, a commandArgs) (reply, error) {
		result, err := call.Command(ctx, a.where(), a.EventName, a.Payload)
		return pagedText(call, result.Value, func(part string) reply { return answer(result.Effect, fields{"result": part}) }), err
	})
}
