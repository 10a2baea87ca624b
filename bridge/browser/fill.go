package browser

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chromedp/cdproto/input"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// shownValue is the most of a typed value that a prompt's sentence holds. A longer one is shown whole below it.
const shownValue = 120

// Fill gives a field exactly this value: text, an option's value or label, or true or false for a tick box.
func (c *Call) Fill(ctx context.Context, where Where, target Target, value string) (touch Touch, err error) {
	s, el, err := c.find(ctx, where, target, toFill)
	if err != nil {
		return touch, err
	}
	if slices.Contains([]string{"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"}, el.Role) {
		return c.tick(ctx, s, el, value)
	}
	r := c.describe(s, el, consent.PageAct, verbType, "")
	shown := consent.Quote(value, shownValue)
	switch {
	case el.secret():
		shown, r.Warnings = consent.Dots, []string{consent.WarnSecret}
	case consent.Plain(value, shownValue) != value:
		r.Detail = value
	}
	switch {
	case el.Tag == "select":
		r.Action = "Choose " + shown + " in " + el.String()
	case value == "":
		r.Action = "Clear " + el.String()
	default:
		r.Action = "Type " + shown + " into " + el.String()
	}
	c.means(r, el, flow.Step{Kind: flow.Fill, Value: value})
	touch.Effect, err = c.act(ctx, s, el, r, func(ctx context.Context, d *deed) error { return d.fill(ctx, el, value) })
	touch.Element = el.info()
	return touch, err
}

func (d *deed) fill(ctx context.Context, el *element, value string) error {
	next, err := run[struct {
		Type bool
		Key  string
	}](ctx, el.doc, answerLimit, "prepareField", object{"bound": el.bound(d.pass), "value": value})
	if err != nil {
		return err
	}
	if d.fired = true; next.Key == "" && !next.Type {
		return nil
	}
	text, key := keystrokes(value)
	if next.Key != "" {
		text, key = "", new(namedStroke(next.Key))
	}
	request := object{"check": object{"id": el.ID, "value": value}, "waitForTimers": next.Key != ""}
	if key == nil {
		if err := d.insert(ctx, text); err != nil {
			return err
		}
		err = d.witnessed(ctx, request, func() error { return nil })
	} else {
		request["releases"] = 1
		err = d.witnessed(ctx, request, func() error {
			if text != "" {
				link.Send(d.doc.session, input.InsertText, input.InsertTextParams{Text: text})
			}
			return d.press(ctx, *key)
		})
	}
	if d.early == nil || err != nil {
		return err
	}
	held := d.early.Checked
	if held != nil && el.secret() {
		held.Holds = consent.Dots
	}
	switch {
	case held == nil:
		d.note = "The page has replaced the field."
	case held.Same:
	case held.Ignored:
		return fault.New(fault.OutcomeUnknown, "the value was typed, but the field still holds %q. Read the page to see what became of it.", held.Holds)
	default:
		d.note = "The page changed the value to " + consent.Quote(held.Holds, 200) + "."
	}
	return nil
}

// keystrokes splits a value into a text that is entered at once, and its last letter, which comes as a key for the sake of typeaheads.
func keystrokes(value string) (text string, key *Stroke) {
	if value == "" {
		return "", new(namedStroke("Backspace"))
	}
	last, size := utf8.DecodeLastRuneInString(value)
	// Any other might work a control, if the page moves the focus.
	if unicode.IsLetter(last) || unicode.IsDigit(last) {
		return value[:len(value)-size], new(characterStroke(last))
	}
	return value, nil
}

func (d *deed) insert(ctx context.Context, text string) error {
	_, err := send(ctx, d.tab, d.doc.session, workLimit, input.InsertText, input.InsertTextParams{Text: text})
	return err
}

func (c *Call) tick(ctx context.Context, s scene, el *element, value string) (touch Touch, err error) {
	wanted, known := map[string]bool{"true": true, "on": true, "1": true, "yes": true, "false": false, "off": false, "0": false, "no": false}[strings.ToLower(value)]
	r := c.describe(s, el, consent.PageAct, verbClick, map[bool]string{true: "Tick ", false: "Untick "}[wanted]+el.String())
	r.Warnings = el.pressWarnings()
	c.means(r, el, flow.Step{Kind: flow.Fill, Value: strconv.FormatBool(wanted)})
	touch.Effect, err = c.act(ctx, s, el, r, func(ctx context.Context, d *deed) error {
		checked := func() (bool, error) {
			now, err := el.doc.find(ctx, object{"id": el.ID})
			return now != nil && now.Checked, err
		}
		switch is, err := checked(); {
		case err != nil:
			return err
		case !known || !wanted && is && el.Role == "radio":
			return fault.New(fault.BadArgument, "a tick box takes true or false, and a radio button true. To clear a radio button, tick another.")
		case is == wanted:
			d.note = "It was so already."
			return el.doc.do(ctx, "observeChanges", nil)
		}
		if _, err := d.click(ctx, el, input.MouseButtonLeft, 1, 0); err != nil {
			return err
		}
		if is, err := checked(); err == nil && is != wanted {
			return fault.New(fault.OutcomeUnknown, "it was clicked, but has not changed. Read the page to see why.")
		}
		return nil
	})
	touch.Element = el.info()
	return touch, err
}
