package tools

import (
	"context"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type computerArgs struct {
	Action string `json:"action" enum:"left_click right_click double_click triple_click left_click_drag scroll scroll_to type key fill fill_form hover wait resize_page zoom screenshot"`
	onElement
	Coordinates      *browser.Point    `json:"coordinates,omitempty" doc:"In the pixels of your last screenshot. For a drag, its end."`
	StartRef         string            `json:"startRef,omitempty" doc:"Where a drag starts."`
	StartElement     string            `json:"startElement,omitempty"`
	StartCoordinates *browser.Point    `json:"startCoordinates,omitempty"`
	Path             []browser.Point   `json:"path,omitempty" range:"0 200" doc:"Points that a drag passes; may hold its start and end too."`
	Modifiers        browser.Modifiers `json:"modifiers,omitzero"`
	ScrollDirection  string            `json:"scrollDirection,omitempty" default:"\"down\"" enum:"up down left right"`
	ScrollAmount     float64           `json:"scrollAmount,omitempty" default:"3" range:"0 10000" doc:"In 100 px."`
	Text             string            `json:"text,omitempty" doc:"type: the text. key: keys, such as ctrl+a Enter. wait: the text to wait for."`
	Repeat           int               `json:"repeat,omitempty" default:"1" range:"1 100" doc:"key: how many times."`
	Value            *scalar           `json:"value,omitempty" doc:"fill: the value."`
	Elements         []formValue       `json:"elements,omitempty" range:"0 100" doc:"fill_form: the fields."`
	Region           *region           `json:"region,omitempty" doc:"zoom: what to picture."`
	Width            int64             `json:"width,omitempty" range:"0 10000" doc:"resize_page: the viewport."`
	Height           int64             `json:"height,omitempty" range:"0 10000"`
	Appear           bool              `json:"appear,omitempty" default:"true" doc:"wait: false waits for the text to go."`
	Timeout          float64           `json:"timeout,omitempty" default:"10000" range:"0 120000" doc:"wait: ms."`
	Duration         float64           `json:"duration,omitempty" range:"0 30" doc:"wait, hover: seconds."`
	Background       bool              `json:"background,omitempty" doc:"Not needed: the tab is never raised."`
	inTab
}

type formValue struct {
	onElement
	Value scalar `json:"value"`
}

type region struct {
	X0 float64 `json:"x0"`
	Y0 float64 `json:"y0"`
	X1 float64 `json:"x1"`
	Y1 float64 `json:"y1"`
}

func (catalog) Computer() Tool {
	return define(about{
		name:        "chrome_computer",
		description: "Mouse, keys and waiting, by ref or by screenshot coordinates: click, drag, hover, scroll, type, fill a whole form, wait for text, zoom.",
		scopes:      "page.act for input; page.read to scroll, hover, wait and picture; tabs.manage to resize the user's tab", reach: destroys, batchable: true,
	}, func(ctx context.Context, call *browser.Call, a computerArgs) (reply, error) {
		if a.Action == "left_click_drag" {
			a = a.withEndsFromPath()
		}
		do := map[string]func(context.Context, *browser.Call) (reply, error){
			"left_click": a.click, "right_click": a.click, "double_click": a.click, "triple_click": a.click,
			"left_click_drag": a.drag, "hover": a.hover, "scroll": a.scroll, "scroll_to": a.scrollTo,
			"type": a.press, "key": a.press, "fill": a.fill, "fill_form": a.fillForm,
			"wait": a.wait, "resize_page": a.resize, "zoom": a.picture, "screenshot": a.picture,
		}[a.Action]
		if needs := a.lacks(); needs != "" {
			return reply{}, missing(needs)
		}
		result, err := do(ctx, call)
		if err == nil {
			result.fields["action"] = a.Action
		}
		return result, err
	})
}

func (a computerArgs) goal() browser.Target { return pointed(a.target(), a.Coordinates) }

func (a computerArgs) start() browser.Target {
	return pointed(browser.Target{Ref: a.StartRef, Element: a.StartElement}, a.StartCoordinates)
}

// withEndsFromPath takes the start and the end of a drag from its path, unless they are given apart.
func (a computerArgs) withEndsFromPath() computerArgs {
	if len(a.Path) > 0 && a.start().Empty() {
		a.StartCoordinates = &a.Path[0]
		a.Path = a.Path[1:]
	}
	if last := len(a.Path) - 1; last >= 0 && a.goal().Empty() {
		a.Coordinates = &a.Path[last]
		a.Path = a.Path[:last]
	}
	return a
}

// lacks names what the action needs and was not given.
func (a computerArgs) lacks() string {
	is := func(actions ...string) bool { return slices.Contains(actions, a.Action) }
	switch {
	case a.goal().Empty() && (strings.Contains(a.Action, "click") || is("hover", "scroll_to", "fill")):
		return "ref, element, selector or coordinates"
	case is("left_click_drag") && a.start().Empty():
		return "startRef, startElement, startCoordinates or path"
	case is("type", "key") && a.Text == "":
		return "text"
	case is("fill") && a.Value == nil:
		return "value"
	case is("fill_form") && (len(a.Elements) == 0 || slices.ContainsFunc(a.Elements, func(e formValue) bool { return e.target().Empty() })):
		return "elements, each with a ref and a value"
	case is("wait") && a.Text == "" && a.Duration == 0:
		return "text or duration"
	case is("resize_page") && (a.Width < 1 || a.Height < 1):
		return "width and height"
	case is("zoom") && (a.Region == nil || a.Region.X1 <= a.Region.X0 || a.Region.Y1 <= a.Region.Y0):
		return "a region with x0 < x1 and y0 < y1"
	}
	return ""
}
