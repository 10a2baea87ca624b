package input

import (
	"context"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// dropdownKind is the [approval.Kind] of choosing in a custom dropdown. A flow records the clicks that it is made of.
type dropdownKind struct{ values []string }

// Describe implements [approval.Kind].
func (k dropdownKind) Describe(a approval.Action) approval.Description {
	if a.Target.Widget == driver.Suggestions && len(k.values) == 1 {
		return FillKind{Value: k.values[0]}.Describe(a)
	}
	return SelectKind{Values: k.values}.Describe(a)
}

// chooseInDropdown makes some values the only choices of a custom dropdown, by clicking and typing as a user would.
// Each of those actions is judged, and asked about, as if the agent had called for it.
func chooseInDropdown(
	ctx context.Context, call *approval.Call, page approval.PageContext, el *driver.Element, values []string,
) (Touch, error) {
	values = slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" })
	a := approval.OnElement(dropdownKind{values}, page, el, consent.PageAct)
	if err := approval.AskBeforeRefusal(ctx, call, a); err != nil {
		return Touch{}, err
	}
	effect, err := approval.Get(ctx, call, a, func(pass driver.Pass) (action.Effect, error) {
		d := &dropdown{pass: pass, call: call.PartsOf(pass), page: page, el: el}
		d.effect.TabID = page.Tab.PublicID()
		err := d.choose(values)
		return d.effect, d.explain(err)
	})
	return Touch{Effect: effect, Element: el.Info()}, err
}

// choose adds what is missing before it takes anything away, so that an unknown value loses nothing.
func (d *dropdown) choose(values []string) error {
	if err := d.prepare(); err != nil {
		return err
	}
	if d.el.Widget == driver.Suggestions && len(values) == 1 {
		return d.typeAndTakeSuggestion(values[0])
	}
	if err := d.open(); err != nil {
		return err
	}
	if len(values) > 1 && !d.multiple {
		return d.giveUp(errTakesOneValue)
	}
	var wanted []option
	for _, value := range values {
		chosen, err := d.add(value)
		if err != nil {
			return err
		}
		wanted = append(wanted, chosen)
	}
	if err := d.removeAllBut(wanted); err != nil {
		return err
	}
	return d.verifyAndClose(wanted)
}

// add chooses the option that a value names, unless it is chosen already.
func (d *dropdown) add(value string) (option, error) {
	if err := d.showChosen(); err != nil {
		return option{}, err
	}
	// Some lists leave out the options that are chosen.
	if known := matchingOptions(slices.Concat(d.state.Chosen, d.state.Options), value); len(known) > 0 {
		if d.state.holds(known[0]) {
			return known[0], nil
		}
	}
	for attempt := 1; ; attempt++ {
		found, err := d.find(value)
		if err != nil || d.state.holds(found) {
			return found, err
		}
		err = d.pick(found)
		// A list that the server has just filled anew has other elements.
		if code := fault.CodeOf(err); attempt == pickAttempts || code != fault.StaleRef && code != fault.Covered {
			return found, err
		}
		if err := d.look(true); err != nil {
			return found, err
		}
	}
}

// find returns the option that a value names. If none is offered, it searches for the value, and for its first word.
func (d *dropdown) find(value string) (option, error) {
	if err := d.open(); err != nil {
		return option{}, err
	}
	// Without a search field, the options may be on their way.
	if d.state.SearchID == 0 {
		if err := d.awaitOption(value); err != nil {
			return option{}, err
		}
	}
	offered := labelsOf(d.state.Options)
	firstWord, _, _ := strings.Cut(strings.TrimSpace(value), " ")
	for _, query := range slices.Compact([]string{value, firstWord}) {
		if d.state.SearchID == 0 || len(matchingOptions(d.state.Options, value)) > 0 {
			break
		}
		if err := d.search(query, value); err != nil {
			return option{}, err
		}
		offered = slices.Concat(labelsOf(d.state.Options), offered)
	}
	found, err := onlyOption(matchingOptions(d.state.Options, value), value, offered)
	if err != nil {
		return option{}, d.giveUp(err)
	}
	return found, nil
}

// onlyOption returns the one match of a value, or says why there is none to click.
func onlyOption(matches []option, value string, offered []string) (option, error) {
	name := consent.Quote(value, approval.ValueInSentence)
	labels := withoutRepeats(labelsOf(matches))
	switch {
	case len(matches) == 0:
		return option{}, fault.New(fault.NotFound,
			"the list has no option %s. It offers %s.", name, listLabels(withoutRepeats(offered)))
	case len(labels) > 1:
		return option{}, fault.New(fault.BadArgument, "%s fits several options. Choose one of %s.", name, listLabels(labels))
	case matches[0].Disabled:
		return option{}, fault.New(fault.Disabled, "the option %s is disabled. Choose another.", name)
	}
	return matches[0], nil
}

func withoutRepeats(labels []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(labels, func(label string) bool {
		repeated := seen[label]
		seen[label] = true
		return repeated
	})
}

// removeAllBut takes away the other choices. In a dropdown for one choice, a new one has replaced the old.
func (d *dropdown) removeAllBut(wanted []option) error {
	if !d.multiple && len(wanted) > 0 {
		return nil
	}
	if err := d.showChosen(); err != nil {
		return err
	}
	for range d.state.chosenBeyond(wanted) {
		others := d.state.chosenBeyond(wanted)
		if len(others) == 0 {
			break
		}
		if others[0].RemoverID == 0 {
			return d.giveUp(fault.New(fault.Unsupported,
				"the list has no way to take away %s. Choose another option instead.", listLabels(labelsOf(others))))
		}
		if err := d.remove(others[0]); err != nil {
			return err
		}
		if err := d.showChosen(); err != nil {
			return err
		}
	}
	return nil
}

// verifyAndClose reads the choices back: while the list is open if only that shows them, or else once it is closed.
func (d *dropdown) verifyAndClose(wanted []option) error {
	verdict := d.verify(wanted)
	onlyInList := d.multiple && d.state.ChosenOnlyInList
	err := d.close()
	switch {
	case wentOn(err) && verdict == nil: // the page saves the choice as the list closes, and loads anew
		return nil
	case err != nil:
		return err
	case onlyInList:
		return verdict
	}
	return d.verify(wanted)
}

func (d *dropdown) verify(wanted []option) error {
	mustBeAlone := d.multiple || len(wanted) == 0
	if !d.state.holdsAll(wanted) || mustBeAlone && len(d.state.chosenBeyond(wanted)) > 0 {
		return errHoldsOthers(labelsOf(d.state.Chosen))
	}
	return nil
}

// typeAndTakeSuggestion is for a field that takes any text. If the page suggests just that text, it is chosen.
func (d *dropdown) typeAndTakeSuggestion(value string) error {
	typed, err := Fill(d.pass, d.call, d.where(), d.target(d.el.ID), value)
	if err != nil {
		return err
	}
	err = d.did(typed, nil)
	if fault.CodeOf(err) == fault.StaleRef { // the page has replaced the field, and the fill's note says so
		return nil
	}
	if err != nil {
		return err
	}
	if err := d.awaitOption(value); err != nil {
		return err
	}
	found, err := onlyOption(matchingOptions(d.state.Options, value), value, nil)
	if err != nil {
		d.noteOnlyTyped()
		return nil //nolint:nilerr // the field holds the text, which is all that it needs
	}
	if err := d.pick(found); err != nil {
		return err
	}
	if !d.state.holds(found) {
		// A field for tags moves its text elsewhere.
		d.effect.Note = "The suggestion " + listLabels([]string{found.Label}) + " was clicked, and the field does not " +
			"show it as chosen. Read the page to see what became of it."
	}
	return nil
}

func (d *dropdown) noteOnlyTyped() {
	note := "The text was typed, and no option was chosen. The list offers " + listLabels(labelsOf(d.state.Options)) + "."
	d.effect.Note = strings.TrimSpace(d.effect.Note + " " + note)
}
