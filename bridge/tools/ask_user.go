package tools

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

type askUserArgs struct {
	Message string `json:"message" doc:"What they should do."`
	inWindow
}

func (catalog) AskUser() Tool {
	return define(about{
		name: "chrome_ask_user",
		description: "Hand your tab to the user for a sign-in, a code or a CAPTCHA. " +
			"Returns when they are done. You cannot see the tab meanwhile.",
		scopes: "none",
	}, func(ctx context.Context, call *browser.Call, a askUserArgs) (reply, error) {
		if strings.TrimSpace(a.Message) == "" {
			return reply{}, fault.New(fault.BadArgument, "the message is empty. Say what the user should do.")
		}
		if utf8.RuneCountInString(a.Message) > browser.MaxMessageLength {
			return reply{}, fault.New(fault.TooLarge,
				"a message may have %d characters at most. Shorten it.", browser.MaxMessageLength)
		}
		tabID, err := call.AskUser(ctx, a.where(), a.Message)
		return answer(fields{
			"success": true, "tabId": tabID, "message": "The user says that they are done. Read the page to see.",
		}), err
	})
}
