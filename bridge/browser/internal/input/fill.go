package input

import (
	"context"

	cdpinput "github.com/chromedp/cdproto/input"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// FillKind is the [approval.Kind] of giving a field a value.
type FillKind struct{ Value string }

// Describe implements [approval.Kind].
func (k FillKind) Describe(a approval.Action) approval.Description {
	description := approval.Description{Verb: verbType}
	shown := consent.Quote(k.Value, approval.ValueInSentence)
	if a.Target.IsSecret() {
		shown = consent.Dots
	} else if consent.Plain(k.Value, approval.ValueInSentence) != k.Value {
		description.Detail = consent.Verbatim(k.Value)
	}
	field := approval.ElementName(a.Target)
	switch {
	case a.Target.Tag == "select":
		description.Sentence = phrase.Choose(shown, field)
	case k.Value == "":
		description.Sentence = phrase.Clear(field)
	default:
		description.Sentence = phrase.Type(shown, field)
	}
	return description
}

// Fill gives a field exactly this value: text, an option's value or label, or true or false for a tick box.
func Fill(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target, value string,
) (Touch, error) {
	page, el, err := approval.FindElement(ctx, call, where, target, driver.ToFill)
	if err != nil {
		return Touch{}, err
	}
	return fillElement(ctx, call, page, target, el, value)
}

func fillElement(
	ctx context.Context, call *approval.Call, page approval.PageContext,
	target approval.Target, el *driver.Element, value string,
) (Touch, error) {
	if err := refuseUnfitValue(ctx, call, target, el, value); err != nil {
		return Touch{}, err
	}
	if isTickable(el) {
		return tick(ctx, call, page, el, value)
	}
	a := approval.OnElement(FillKind{Value: value}, page, el, consent.PageAct)
	if el.IsSecret() {
		a.Warnings = consent.Warnings(consent.WarnSecret)
	}
	return touch(ctx, call, a, func(run *action.Run) error { return fill(run, el, value) })
}

// A fillMethod is what is left to do once the page scripts have prepared a field.
// With no part, they have set it themselves.
type fillMethod struct {
	// Type is set if the value must be typed.
	Type bool
	// List is set for a <select>.
	List bool
	// Rich is set for a rich-text editor.
	Rich bool
	// Relays is set for the hidden input of an editor that is not known, and whose own text cannot be read.
	Relays bool
}

func fill(run *action.Run, el *driver.Element, value string) error {
	if el.Widget == driver.CodeEditor {
		return editCode(run, el, edit{ID: el.ID, Value: value})
	}
	request := driver.Args{"bound": el.AsApproved(run.Pass), "value": value}
	method, err := driver.Run[fillMethod](run.Pass, el.Doc, driver.QuickTimeout, "prepareField", request)
	if err != nil {
		return err
	}
	key := "" // the name of a key that completes the change
	if method.List {
		key, err = driver.Run[string](run.Pass, el.Doc, driver.QuickTimeout, "prepareSelect", edit{ID: el.ID, Value: value})
		if err != nil {
			return err
		}
	}
	run.Sent = true
	report := action.ReportRequest{Check: &action.FieldValue{ID: el.ID, Value: value}}
	if method.Relays {
		run.Note = "Only the editor's hidden input was read back. Check what the editor shows."
	}
	switch {
	case method.Rich:
		return fillRichText(run, el, value)
	case key != "":
		report.WaitForTimers = true
		err = typeThenPress(run, report, "", keys.Named(key))
	case method.Type:
		err = typeValue(run, report, value)
	default:
		return nil
	}
	if err != nil {
		return err
	}
	return checkFilled(run, el)
}

// typeValue replaces the field's selected text.
func typeValue(run *action.Run, report action.ReportRequest, value string) error {
	if text, key, endsWithKey := splitLastKey(value); endsWithKey {
		return typeThenPress(run, report, text, key)
	}
	if err := insertText(run, value); err != nil {
		return err
	}
	return run.SendObserved(report, func() error { return nil })
}

func typeThenPress(run *action.Run, report action.ReportRequest, text string, key keys.Stroke) error {
	report.Releases = 1
	return run.SendObserved(report, func() error {
		if text != "" {
			driver.Post(run.Pass, run.Doc.Session, cdpinput.InsertText, cdpinput.InsertTextParams{Text: text})
		}
		return pressKey(run, key)
	})
}

// checkFilled fails if the field has ignored the value, and leaves a note if the page has changed it.
func checkFilled(run *action.Run, el *driver.Element) error {
	check, reported := run.CheckedField()
	if !reported {
		return nil
	}
	if check == nil {
		run.Note = "The page has replaced the field."
		return nil
	}
	if check.Same {
		return nil
	}
	holds := check.Holds
	if el.IsSecret() {
		holds = consent.Dots
	}
	if check.Ignored {
		return fault.New(fault.OutcomeUnknown,
			"the value was typed, but the field still holds %q. Read the page to see what became of it.", holds)
	}
	run.Note = "The page changed the value to " + consent.Quote(holds, 200) + "."
	return nil
}
