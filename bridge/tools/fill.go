package tools

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type fillArgs struct {
	Value scalar `json:"value" doc:"Text, an option's label or value, or true or false."`
	onSelected
	inWindow
}

func (catalog) Fill() Tool {
	return define(about{
		name:        "chrome_fill_or_select",
		description: "Set a form control to a value, replacing what it held: text field, rich editor, select, checkbox, radio, date or slider.",
		scopes:      "page.act", reach: destroys, batchable: true,
	}, func(ctx context.Context, call *browser.Call, a fillArgs) (reply, error) {
		if a.target().Empty() {
			return reply{}, missing("ref or selector")
		}
		touch, err := call.Fill(ctx, a.where(), a.target(), string(a.Value))
		return answer(touch), err
	})
}
