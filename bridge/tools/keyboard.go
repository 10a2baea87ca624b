package tools

import (
	"context"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/browser"
)

type keyboardArgs struct {
	Keys  string  `json:"keys" doc:"Such as Enter, or Ctrl+A, Delete. Anything else is typed as text."`
	Delay float64 `json:"delay,omitempty" range:"0 5000" doc:"Pause between keys, in ms."`
	onSelected
	inWindow
}

func (catalog) Keyboard() Tool {
	return define(about{
		name:        "chrome_keyboard",
		description: "Press keys or type text, in an element or where the focus is. To replace a field's value, use chrome_fill_or_select.",
		scopes:      "page.act", reach: destroys, batchable: true,
	}, func(ctx context.Context, call *browser.Call, a keyboardArgs) (reply, error) {
		strokes, err := browser.ParseKeys(a.Keys)
		if err != nil {
			return reply{}, err
		}
		touch, err := call.Press(ctx, a.where(), a.target(), strokes, millis(a.Delay))
		return answer(touch.Effect, fields{"targetElement": touch.Element, "results": keyResults(strokes)}), err
	})
}

// keyResults has an entry for each named key, and one for each run of text. It never repeats the text, which may be a password.
func keyResults(strokes []browser.Stroke) []fields {
	const most = 100
	results, last := []fields{}, ""
	for _, stroke := range strokes {
		name := stroke.String()
		if utf8.RuneCountInString(name) == 1 || name == "Space" && len(strokes) > 1 {
			name = "text"
		}
		if (name != "text" || last != name) && len(results) < most {
			results = append(results, fields{"keyCombination": name, "success": true})
		}
		last = name
	}
	return results
}
