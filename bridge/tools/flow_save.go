package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type flowSaveArgs struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Last        int    `json:"last,omitempty" range:"1 2000" doc:"Only so many of the latest actions."`
}

func (c catalog) FlowSave() Tool {
	return define(about{
		name: "record_replay_save", description: "Save the actions of this task as a draft flow. Only the user can publish it.",
		scopes: "none: it does nothing in a browser", reach: adds,
	}, func(_ context.Context, call *browser.Call, a flowSaveArgs) (reply, error) {
		moments := call.Trail()
		if a.Last > 0 {
			moments = moments[max(len(moments)-a.Last, 0):]
		}
		f, err := c.flows.SaveTrail(call.Client(), a.Name, a.Description, moments)
		if err != nil {
			return reply{}, err
		}
		return answer(fields{"flowId": f.ID, "slug": f.Slug, "steps": len(f.Steps), "published": false,
			"message": "It is a draft on Tabwarden's Flows page. Ask the user to look it over and publish it."}), nil
	})
}
