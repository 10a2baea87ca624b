package devtools

import (
	"context"
	"fmt"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/tools"
)

type keyArgs struct {
	acting
	Key string `json:"key" doc:"Such as Enter or Control+A."`
}

func chord(key string) ([]browser.Stroke, error) {
	if key == " " {
		key = "Space"
	}
	return browser.ChordStrokes(key)
}

func (c catalog) PressKey() tools.Tool {
	return define(c, about{Name: "press_key", Description: "Press a key, or a combination, where the focus is."}, func(ctx context.Context, j *job, a keyArgs) error {
		strokes, err := chord(a.Key)
		if err != nil {
			return err
		}
		touch, err := j.Press(ctx, j.where, browser.Target{}, strokes, 0)
		return j.acted(ctx, a.acting, "Successfully pressed key: "+a.Key, touch.Effect, err)
	})
}

type typeArgs struct {
	onPage
	Text      string `json:"text"`
	SubmitKey string `json:"submitKey,omitempty" doc:"A key to press after it, such as Enter."`
}

func (c catalog) TypeText() tools.Tool {
	return define(c, about{Name: "type_text", Description: "Type text where the focus is."}, func(ctx context.Context, j *job, a typeArgs) error {
		strokes, err := browser.TextStrokes(a.Text)
		if err != nil {
			return err
		}
		last, err := chord(a.SubmitKey)
		if err != nil {
			return err
		}
		// The text is not repeated, since it may be a password.
		headline := fmt.Sprintf("Typed text of %d characters", utf8.RuneCountInString(a.Text))
		if len(last) > 0 {
			headline += " + " + a.SubmitKey
		}
		touch, err := j.Press(ctx, j.where, browser.Target{}, append(strokes, last...), 0)
		return j.acted(ctx, acting{}, headline, touch.Effect, err)
	})
}
