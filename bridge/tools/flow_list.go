package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

type flowListArgs struct {
	From int `json:"from,omitempty" range:"0 1000000" doc:"next of the last result, if there are many."`
}

func (c catalog) FlowList() Tool {
	return define(about{
		name: "record_replay_list_published", description: "List the flows that the user has published. Each is also a tool, flow.SLUG.",
		scopes: "none: it tells what tools/list does", reach: reads,
	}, func(_ context.Context, _ *browser.Call, a flowListArgs) (reply, error) {
		all, err := c.flows.Published()
		if err != nil {
			return reply{}, fault.New(fault.Unsupported, "the flows cannot be read (%v). Tell the user.", err)
		}
		r, published, room := answer(), []fields{}, pageBytes
		for i := a.From; i < len(all); i++ {
			f := all[i]
			item := fields{"id": f.ID, "slug": f.Slug, "version": f.Version, "name": consent.Plain(f.Name, 200), "description": consent.Plain(f.Description, 1000)}
			if room -= inList(item); room < 0 {
				r.fields["next"] = i
				break
			}
			published = append(published, item)
		}
		r.fields["published"] = published
		return r, nil
	})
}
