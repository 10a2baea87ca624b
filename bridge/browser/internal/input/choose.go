package input

import (
	"context"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// SelectKind is the [approval.Kind] of choosing several options of a <select>, or none.
type SelectKind struct{ Values []string }

// Describe implements [approval.Kind].
func (k SelectKind) Describe(a approval.Action) approval.Description {
	field := approval.ElementName(a.Target)
	if len(k.Values) == 0 {
		return approval.Description{Verb: verbType, Sentence: phrase.Clear(field)}
	}
	var quoted []string
	for _, value := range k.Values {
		quoted = append(quoted, consent.Quote(value, approval.ValueInSentence))
	}
	description := approval.Description{Verb: verbType, Sentence: phrase.Choose(strings.Join(quoted, ", "), field)}
	if !approval.WholeIfCut(strings.Join(k.Values, ", "), approval.ValueInSentence).Empty() {
		description.Sentence = phrase.Choose(consent.Quote(strings.Join(k.Values, ", "), approval.ValueInSentence), field)
		description.Detail = consent.Verbatim(strings.Join(k.Values, "\n"))
	}
	return description
}

// SetValue is [Fill] for any number of values, and it also chooses them in a dropdown that the page draws itself.
func SetValue(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target, values []string,
) (Touch, error) {
	page, el, err := approval.FindElement(ctx, call, where, target, driver.ToFill)
	if err != nil {
		return Touch{}, err
	}
	isOneText := len(values) == 1 && (values[0] == "" || strings.ContainsAny(values[0], "\r\n"))
	hasOptions := el.Widget == driver.Dropdown || el.Widget == driver.Suggestions && !isOneText
	switch {
	case hasOptions && !el.IsSecret() && !isTickable(el):
		return chooseInDropdown(ctx, call, page, el, values)
	case len(values) == 1:
		return fillElement(ctx, call, page, target, el, values[0])
	case el.IsSecret():
		return Touch{}, approval.FailAfterRead(ctx, call, page, errTakesOneValue)
	}
	a := approval.OnElement(SelectKind{Values: values}, page, el, consent.PageAct)
	return touch(ctx, call, a, func(run *action.Run) error { return selectSeveral(run, el, values) })
}

var errTakesOneValue = fault.New(fault.BadArgument, "this field takes one value. Give one, without a list.")

func selectSeveral(run *action.Run, el *driver.Element, values []string) error {
	query := driver.Args{"bound": el.AsApproved(run.Pass), "values": append([]string{}, values...)}
	optionIDs, err := driver.Run[[]int](run.Pass, el.Doc, driver.QuickTimeout, "findOptions", query)
	if err != nil {
		return err
	}
	run.Sent = true
	type selection struct {
		Same  bool
		Holds []string
	}
	request := driver.Args{"id": el.ID, "optionIds": optionIDs}
	now, err := driver.Run[selection](run.Pass, el.Doc, driver.QuickTimeout, "selectOptions", request)
	if err != nil || now.Same {
		return err
	}
	return errHoldsOthers(now.Holds)
}

func errHoldsOthers(labels []string) error {
	return fault.New(fault.OutcomeUnknown,
		"the choice was made, but the list now holds %s. Read the page to see why.", listLabels(labels))
}

// listLabels words the first of some labels for a failure.
func listLabels(labels []string) string {
	const (
		mostListed   = 30
		longestLabel = 60
	)
	if len(labels) == 0 {
		return "nothing"
	}
	var quoted []string
	for _, label := range labels[:min(len(labels), mostListed)] {
		quoted = append(quoted, `"`+consent.Plain(label, longestLabel)+`"`)
	}
	if len(labels) > mostListed {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
