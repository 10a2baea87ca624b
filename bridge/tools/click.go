package tools

import (
	"cmp"
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type clickArgs struct {
	onSelected
	Coordinates       *browser.Point    `json:"coordinates,omitempty" doc:"In the pixels of your last screenshot."`
	Double            bool              `json:"double,omitempty"`
	Button            string            `json:"button,omitempty" enum:"left right middle"`
	Modifiers         browser.Modifiers `json:"modifiers,omitzero"`
	WaitForNavigation bool              `json:"waitForNavigation,omitempty" doc:"Also wait for a navigation that starts late."`
	Timeout           float64           `json:"timeout,omitempty" default:"5000" range:"0 120000" doc:"How many ms to wait for the element."`
	inWindow
}

func (catalog) Click() Tool {
	return define(about{
		name:        "chrome_click_element",
		description: "Click an element with the real mouse, scrolling to it first. The result says what changed, with refs.",
		scopes:      "page.act; page.read for the site that a link opens", reach: destroys, batchable: true,
	}, func(ctx context.Context, call *browser.Call, a clickArgs) (reply, error) {
		click := browser.Click{Target: pointed(a.target(), a.Coordinates), Button: a.Button, Modifiers: a.Modifiers}
		if click.Target.Empty() {
			return reply{}, missing("ref, element, selector or coordinates")
		}
		if click.Target.Wait = new(millis(a.Timeout)); a.Double {
			click.Count = 2
		}
		if a.WaitForNavigation {
			click.AwaitNavigation = millis(a.Timeout)
		}
		touch, err := call.Click(ctx, a.where(), click)
		return answer(touch, fields{"clickMethod": cmp.Or(a.method(), "coordinates")}), err
	})
}
