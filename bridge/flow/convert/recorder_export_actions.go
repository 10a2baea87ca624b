package convert

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// action returns the Recorder's steps for one of a flow's, or else why there are none.
func (x *export) action(s *flow.Step, target locator.Target) (steps []recorderStep, obstacle string) {
	selectors := selectorsOf(target)
	if len(target) > 0 && len(selectors) == 0 {
		return nil, "the Recorder cannot tell its element from others of the same name"
	}
	focused := slices.Equal(target, x.focus)
	if acts(s.Kind) && len(target) > 0 || s.Kind == flow.Navigate {
		x.focus = nil
	}
	switch s.Kind {
	case flow.Navigate, flow.OpenTab:
		return x.navigate(s)
	case flow.Click:
		return holding(s.Keys, click(selectors, s.Button, s.Count)...), ""
	case flow.Hover:
		return []recorderStep{{"type": "hover", "selectors": selectors}}, ""
	case flow.Fill:
		return x.fill(x.values.Fill(s.Value), target), ""
	case flow.Press:
		return x.press(s, target, focused || len(target) == 0)
	case flow.Scroll:
		if s.Offset == nil {
			x.noteHere("points at its element, which brings it into view")
			return []recorderStep{{"type": "hover", "selectors": selectors}}, ""
		}
		step := recorderStep{"type": "scroll", "x": s.Offset.X, "y": s.Offset.Y}
		if len(selectors) > 0 {
			step["selectors"] = selectors
		}
		return []recorderStep{step}, ""
	case flow.Wait, flow.Assert, flow.Script:
		return x.check(s, target)
	case flow.SwitchTab:
		x.usesTab = true
		return nil, "the Recorder stays in one tab, so the steps after it may act on another page"
	case flow.CloseTab:
		if x.usesTab {
			return nil, "the Recorder stays in one tab"
		}
		return []recorderStep{{"type": "close"}}, ""
	default:
		return nil, "the Recorder has no such step"
	}
}

func (x *export) navigate(s *flow.Step) ([]recorderStep, string) {
	filled, err := x.values.FillURL(s.URL)
	address, invalid := consent.ParseAddress(filled)
	if cmp.Or(err, invalid) != nil {
		return nil, "the defaults make no address of it"
	} else if s.Kind == flow.OpenTab {
		x.usesTab = true
		x.noteHere("opens its page in the same tab")
	}
	return []recorderStep{{"type": "navigate", "url": address.URL}}, ""
}

func click(selectors [][]string, button string, count int) (steps []recorderStep) {
	for _, kind := range [][]string{{"click"}, {"click"}, {"doubleClick"}, {"doubleClick", "click"}}[max(0, min(count, 3))] {
		step := recorderStep{"type": kind, "selectors": selectors, "offsetX": clickOffset, "offsetY": clickOffset}
		if name := map[string]string{"right": "secondary", "middle": "auxiliary"}[button]; name != "" {
			step["button"] = name
		}
		steps = append(steps, step)
	}
	return steps
}

// holding puts steps between the press and the release of keys such as "Ctrl+Shift".
func holding(keys string, steps ...recorderStep) []recorderStep {
	for _, key := range slices.Backward(strings.FieldsFunc(strings.Replace(keys, "Ctrl", "Control", 1), func(r rune) bool { return r == '+' })) {
		steps = slices.Concat([]recorderStep{{"type": "keyDown", "key": key}}, steps, []recorderStep{{"type": "keyUp", "key": key}})
	}
	return steps
}

func (x *export) fill(value string, target locator.Target) []recorderStep {
	name, _ := target.Name()
	if (value == "true" || value == "false") && slices.Contains([]string{"", "checkbox", "radio", "switch"}, name.Role) {
		x.noteHere("clicks its tick box, whether or not that is ticked already")
		return click(selectorsOf(target), "", 1)
	} else if name.Role == "combobox" || name.Role == "listbox" {
		x.noteHere("chooses by an option's value, and not by its text")
	}
	x.focus = target
	return []recorderStep{{"type": "change", "selectors": selectorsOf(target), "value": value}}
}

func (x *export) press(s *flow.Step, target locator.Target, focused bool) (steps []recorderStep, obstacle string) {
	strokes, err := browser.ParseKeys(s.Keys)
	if s.Keys == "" {
		strokes, err = browser.TextStrokes(x.values.Fill(s.Value))
	}
	if err != nil {
		return nil, "its keys cannot be pressed"
	}
	// A click would give the focus too, but would also press a button.
	name, _ := target.Name()
	if element := elementIn(target); !focused && element != "" {
		steps = []recorderStep{expression("((element) => (element?.focus(), !!element))(" + element + ")")}
	} else if !focused && (s.Keys == "" || name.By == locator.Label || name.Role == "textbox" || name.Role == "searchbox") {
		steps = click(selectorsOf(target), "", 1)
	} else if !focused {
		return nil, "the Recorder cannot give its element the focus"
	}
	for _, stroke := range strokes {
		chord := stroke.String()
		cut := strings.LastIndexByte(chord[:len(chord)-1], '+') + 1
		held, key := chord[:cut], strings.Replace(chord[cut:], "Space", " ", 1)
		if key[0] > unicode.MaxASCII {
			return nil, "the Recorder presses only the keys of a US keyboard"
		} else if len(key) == 1 && held != "" && !strings.Contains(held, "Shift") {
			key = strings.ToLower(key)
		}
		steps = append(steps, holding(held, recorderStep{"type": "keyDown", "key": key}, recorderStep{"type": "keyUp", "key": key})...)
	}
	x.focus = nil
	return steps, ""
}
