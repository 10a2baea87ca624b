package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

const pixelsPerScroll = 100

func (a computerArgs) click(ctx context.Context, call *browser.Call) (reply, error) {
	touch, err := call.Click(ctx, a.where(), browser.Click{
		Target: a.goal(), Modifiers: a.Modifiers,
		Button: map[string]string{"right_click": "right"}[a.Action], Count: map[string]int{"double_click": 2, "triple_click": 3}[a.Action],
	})
	return answer(touch), err
}

func (a computerArgs) drag(ctx context.Context, call *browser.Call) (reply, error) {
	dragged, err := call.DragVia(ctx, a.where(), a.start(), a.Path, a.goal())
	return answer(dragged), err
}

func (a computerArgs) hover(ctx context.Context, call *browser.Call) (reply, error) {
	touch, err := call.Hover(ctx, a.where(), a.goal(), millis(1000*a.Duration))
	return answer(touch), err
}

func (a computerArgs) scroll(ctx context.Context, call *browser.Call) (reply, error) {
	way := map[string]browser.Point{"up": {Y: -1}, "down": {Y: 1}, "left": {X: -1}, "right": {X: 1}}[a.ScrollDirection]
	distance := a.ScrollAmount * pixelsPerScroll
	scrolled, err := call.Scroll(ctx, a.where(), a.goal(), way.X*distance, way.Y*distance)
	return answer(scrolled), err
}

func (a computerArgs) scrollTo(ctx context.Context, call *browser.Call) (reply, error) {
	effect, err := call.ScrollTo(ctx, a.where(), a.goal())
	return answer(effect), err
}

func (a computerArgs) press(ctx context.Context, call *browser.Call) (reply, error) {
	strokesOf, about := browser.TextStrokes, fields{"length": utf8.RuneCountInString(a.Text)}
	if a.Action == "key" {
		strokesOf, about = browser.ChordStrokes, fields{"keys": strings.Fields(consent.Plain(a.Text, 1000))}
	}
	strokes, err := strokesOf(a.Text)
	if err != nil {
		return reply{}, err
	} else if a.Action == "key" {
		strokes = slices.Repeat(strokes, a.Repeat)
	}
	touch, err := call.Press(ctx, a.where(), a.goal(), strokes, 0)
	return answer(touch, about), err
}

func (a computerArgs) fill(ctx context.Context, call *browser.Call) (reply, error) {
	touch, err := call.SetValue(ctx, a.where(), a.goal(), string(*a.Value))
	return answer(touch), err
}

func (a computerArgs) fillForm(ctx context.Context, call *browser.Call) (reply, error) {
	var results []fields
	var last browser.Touch
	err := call.Together(ctx, func(ctx context.Context) (err error) {
		results = nil
		for i, field := range a.Elements {
			call.Step("chrome_computer", encode(field))
			if last, err = call.SetValue(ctx, a.where(), field.target(), string(field.Value)); err != nil {
				return call.StepFailed(err, i+1, len(a.Elements))
			}
			if results = append(results, fields{"ref": last.Element.Ref, "ok": true}); last.Note != "" {
				results[i]["note"] = last.Note
			}
		}
		return nil
	})
	return answer(last.Effect, fields{"filled": len(results), "total": len(a.Elements), "results": results}), err
}

func (a computerArgs) wait(ctx context.Context, call *browser.Call) (reply, error) {
	result := answer()
	reading := browser.Reading{
		Action:   fmt.Sprintf("Wait %g s on", a.Duration),
		Sentence: consent.Say("tool.wait", "Wait {{.Seconds}} s on {{.Subject}}").With("Seconds", a.Duration),
		Awaits:   &browser.Wait{Limit: millis(1000 * a.Duration)},
	}
	if a.Text != "" {
		text := consent.Quote(a.Text, 120)
		reading = browser.Reading{Action: "Watch for the text " + text + " in", Sentence: phrase.WatchFor(text)}
		reading.Awaits = &browser.Wait{Texts: []string{a.Text}, Gone: !a.Appear, Limit: millis(a.Timeout)}
	}
	err := call.Read(ctx, a.where(), reading, func(page *browser.Page) error {
		began := time.Now()
		defer func() { result.fields["tookMs"] = time.Since(began).Milliseconds() }()
		if a.Text == "" {
			result.fields["duration"] = a.Duration
			return page.Pause(millis(1000 * a.Duration))
		}
		result.fields["matched"] = true
		return page.AwaitText(a.Text, a.Appear, millis(a.Timeout))
	})
	return result, err
}

func (a computerArgs) resize(ctx context.Context, call *browser.Call) (reply, error) {
	tab, err := call.Resize(ctx, a.where(), a.Width, a.Height)
	return answer(fields{"tabId": tab.TabID, "width": a.Width, "height": a.Height}), err
}

func (a computerArgs) picture(ctx context.Context, call *browser.Call) (reply, error) {
	var shot browser.Shot
	if r := a.Region; a.Action == "zoom" {
		shot.Region = &browser.Box{X: r.X0, Y: r.Y0, Width: r.X1 - r.X0, Height: r.Y1 - r.Y0}
	}
	return screenshot(ctx, call, a.where(), browser.Reading{}, shot)
}
