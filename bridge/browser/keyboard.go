package browser

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// Press sends keys to a target, or to the element that has the focus, with a pause between them.
// Whenever the focus moves, the keys that are left go through the gate again, judged by their new element.
func (c *Call) Press(ctx context.Context, where Where, target Target, strokes []Stroke, gap time.Duration) (touch Touch, err error) {
	if len(strokes) == 0 || len(strokes) > maxStrokes {
		return touch, fault.New(fault.BadArgument, "a call takes 1 to %d keys. Name keys like Enter or Ctrl+A, or give a text.", maxStrokes)
	}
	for sent := 0; sent < len(strokes); target = (Target{}) {
		step, n, err := c.pressRun(ctx, where, target, leadingRun(strokes[sent:]), gap)
		if sent += n; err != nil && sent > n {
			return touch, partly(err, fmt.Sprintf("%d of the %d keys were sent", sent, len(strokes)), "send only the keys that are left")
		} else if err != nil {
			return touch, err
		}
		touch.Effect, touch.Element = step.after(touch.Effect), cmp.Or(touch.Element, step.Element)
	}
	return touch, nil
}

// after joins an effect to that of the action before it.
func (e Effect) after(earlier Effect) Effect {
	e.OpenedTabs, e.Download = append(earlier.OpenedTabs, e.OpenedTabs...), cmp.Or(e.Download, earlier.Download)
	if !e.NavigationOccurred {
		e.NavigationOccurred, e.URL, e.Title, e.Removed = earlier.NavigationOccurred, earlier.URL, earlier.Title, e.Removed+earlier.Removed
		if len(e.Changes)+len(earlier.Changes) < changesLimit && !strings.Contains(e.Changes, earlier.Changes) {
			e.Changes = strings.TrimSpace(earlier.Changes + "\n" + e.Changes)
		}
	}
	return e
}

// leadingRun returns the keys up to the first that is meant to move the focus or to set something off.
func leadingRun(strokes []Stroke) []Stroke {
	end := slices.IndexFunc(strokes, func(s Stroke) bool { return s.key.Key == "Tab" || s.key.Key == "Enter" })
	if end < 0 {
		return strokes
	}
	for end+1 < len(strokes) && strokes[end].key.Key == "Tab" && strokes[end+1].key.Key == "Tab" {
		end++
	}
	return strokes[:end+1]
}

// pressRun sends keys for as long as the focus stays where it was approved, and returns how many went.
func (c *Call) pressRun(ctx context.Context, where Where, target Target, strokes []Stroke, gap time.Duration) (touch Touch, sent int, err error) {
	s, el, err := c.find(ctx, where, target, toFill)
	if err != nil {
		return touch, 0, err
	}
	if el.HoldsFocus && !target.Empty() { // the keys go to what has the focus in it, so that is what is judged
		target = Target{}
		if el, err = c.locate(ctx, s, target, toLook); err != nil {
			return touch, 0, err
		}
	}
	if el.Frame {
		return touch, 0, c.confide(ctx, s, fault.New(fault.BadArgument, "a frame takes no keys. Read it, and name a field in it."))
	}
	whole, outer := c.arguments, c.tool
	c.Step(outer, fmt.Append(nil, strokes)) // so that a call with only the keys that are left joins this prompt
	r := c.describe(s, el, consent.PageAct, verbType, "")
	c.arguments = whole
	r.Action, r.Detail = wordKeys(el, strokes)
	for _, stroke := range strokes {
		for _, warning := range keyWarnings(el, stroke) {
			if !slices.Contains(r.Warnings, warning) {
				r.Warnings = append(r.Warnings, warning)
			}
		}
		if stroke.key.Key == "Enter" {
			el.leadsTo(&r)
		}
	}
	c.means(r, el, keySteps(strokes)...)
	touch.Effect, err = c.act(ctx, s, el, r, func(ctx context.Context, d *deed) error {
		focused, err := run[int](ctx, el.doc, answerLimit, "focus", object{"bound": el.bound(d.pass), "move": !target.Empty(), "types": strokes[0].types()})
		d.submits = el.InForm && strokes[len(strokes)-1].key.Key == "Enter"
		for stays := true; err == nil && stays && sent < len(strokes); {
			d.fired, sent = true, sent+1
			if err = d.press(ctx, strokes[sent-1]); err == nil && sent < len(strokes) {
				if err = Pause(ctx, gap); err == nil {
					// A Tab does no harm on any element of the document that was approved.
					stays, err = run[bool](ctx, el.doc, answerLimit, "hasFocus", object{"id": focused, "anywhere": strokes[sent].key.Key == "Tab"})
				}
			}
		}
		return err
	})
	if c.rehearsal != nil {
		sent = len(strokes)
	}
	touch.Element = el.info()
	return touch, sent, err
}

// keySteps returns keys as the steps of a flow: texts, and the named keys between them.
func keySteps(strokes []Stroke) (steps []flow.Step) {
	for i, s := range strokes {
		switch {
		case !s.types():
			steps = append(steps, flow.Step{Kind: flow.Press, Keys: s.String()})
		case i > 0 && strokes[i-1].types():
			steps[len(steps)-1].Value += s.key.Key
		default:
			steps = append(steps, flow.Step{Kind: flow.Press, Value: s.key.Key})
		}
	}
	return steps
}

// wordKeys says what some keys do: Type “hello”, then press Enter in field “Search”.
func wordKeys(el *element, strokes []Stroke) (action, detail string) {
	var parts []string
	for len(strokes) > 0 {
		typing := strokes[0].types() && (el.TakesText || strokes[0].key.Key != " ")
		n := 1
		for n < len(strokes) && (typing && strokes[n].types() || !typing && strokes[n] == strokes[0]) {
			n++
		}
		var text strings.Builder
		for _, s := range strokes[:n] {
			text.WriteString(s.key.Key)
		}
		switch {
		case typing && el.secret():
			parts = append(parts, "type "+consent.Dots)
		case typing:
			parts = append(parts, "type "+consent.Quote(text.String(), maxStrokes))
		case n > 1:
			parts = append(parts, fmt.Sprintf("press %v %d times", strokes[0], n))
		default:
			parts = append(parts, "press "+strokes[0].String())
		}
		strokes = strokes[n:]
	}
	keys := strings.Join(parts, ", then ")
	keys = strings.ToUpper(keys[:1]) + keys[1:]
	if len([]rune(keys)) > 2*shownValue {
		return "Type into " + el.String(), keys
	}
	return keys + map[bool]string{true: " in ", false: " on "}[el.TakesText] + el.String(), ""
}

// keyWarnings says why a key on an element must be asked even under a grant.
func keyWarnings(el *element, s Stroke) []string {
	name := s.key.Key
	switch {
	case s.pastes():
		return []string{consent.WarnPaste}
	case el.secret() && (s.types() || s.shortcut() && name != "a"):
		return []string{consent.WarnSecret}
	case name == "Enter" && (s.shortcut() || s.held&kb.ModifierAlt != 0):
		return []string{consent.WarnSend}
	case name == "Enter" && el.InForm && el.Role != "button" && consent.Risks(el.Submitter) != nil:
		return consent.Risks(el.Submitter)
	case name == "Enter" && el.TakesText && s.held == 0 && consent.LooksLikeMessage(el.Name+" "+el.Hints):
		return []string{consent.WarnSend}
	case s.held&kb.ModifierAlt != 0 && len(name) == 1:
		return []string{"This shortcut can press any button of the page."} // by its accesskey
	case el.TakesText:
		return nil
	case name == "Delete":
		return consent.Risks(name)
	case name == "Enter" || name == " ":
		return el.pressWarnings()
	}
	return nil
}

// press sends one key. With no native key code, the browser never takes it for a shortcut of its own, such as Ctrl+W.
func (d *deed) press(ctx context.Context, s Stroke) error {
	if s.literal {
		return d.insert(ctx, s.key.Key)
	}
	event := input.DispatchKeyEventParams{
		Type: kb.KeyRawDown, Key: s.key.Key, Code: s.key.Code, WindowsVirtualKeyCode: s.key.Windows, Modifiers: int64(s.held), Commands: s.commands(),
	}
	if s.key.Shift {
		event.Modifiers |= int64(kb.ModifierShift)
	}
	if s.key.Print && s.held&^kb.ModifierShift == 0 {
		event.Type, event.Text, event.UnmodifiedText = kb.KeyDown, s.key.Text, s.key.Unmodified
	}
	link.Send(d.doc.session, input.DispatchKeyEvent, event)
	event.Type, event.Text, event.UnmodifiedText, event.Commands = kb.KeyUp, "", "", nil
	_, err := send(ctx, d.tab, d.doc.session, answerLimit, input.DispatchKeyEvent, event)
	return err
}
