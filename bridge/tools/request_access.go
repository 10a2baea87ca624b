package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/consent"
)

type accessArgs struct {
	Sites     []string        `json:"sites,omitempty" range:"0 10" doc:"Addresses; each stands for its exact origin."`
	Scopes    []consent.Scope `json:"scopes" range:"1 10" enum:"page.read page.act network.observe tabs.list tabs.manage history.read bookmarks.read bookmarks.write page.script network.send"`
	Reason    string          `json:"reason,omitempty" doc:"One sentence for the user."`
	CarryData bool            `json:"carryData,omitempty" doc:"Also ask to copy text between these sites."`
}

func (catalog) RequestAccess() Tool {
	return define(about{
		name: "chrome_request_access",
		description: "Ask the user once for the sites and scopes that a task will need, so that they are not asked at each step. " +
			"page.act includes page.read; page.script and network.send are for loopback sites only.",
		scopes: "those that it names, for the task", reach: adds,
	}, func(ctx context.Context, call *browser.Call, a accessArgs) (reply, error) {
		request := call.RequestAccess
		if a.CarryData {
			request = call.RequestAccessToCarry
		}
		granted, err := request(ctx, a.Sites, a.Scopes, a.Reason)
		return answer(fields{"granted": granted}), err
	})
}
