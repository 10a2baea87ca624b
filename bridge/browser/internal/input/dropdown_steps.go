package input

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

const (
	// reactionTimeout is how long a dropdown may stay as it is before it is taken to have no more to show.
	reactionTimeout = time.Second
	// loadingTimeout is how long one that says it is loading, or that keeps changing, is waited for.
	loadingTimeout = 8 * time.Second
	// pickAttempts is how often an option is looked for again, if the page replaces it before the click.
	pickAttempts = 3
)

// errLeftPage ends a choice whose latest action has led to another page or to a dialog.
var errLeftPage = errors.New("the page has gone on")

// A dropdown is one use of a custom dropdown.
type dropdown struct {
	// pass is that of the whole choice. It is used only to look; call asks for each action.
	pass driver.Pass
	call *approval.Call
	page approval.PageContext
	el   *driver.Element

	state dropdownState
	// offered are the options that it showed last.
	offered []option
	// multiple is set once it has been seen to take several choices. Some show that only while they are open.
	multiple bool
	// changes counts the clicks that chose an option or took one away.
	changes int
	effect  action.Effect
}

func (d *dropdown) prepare() error {
	d.page.Tab.Wake(d.pass)
	if err := d.el.Doc.Do(d.pass, "prepareDropdown", driver.Args{"bound": d.el.AsApproved(d.pass)}); err != nil {
		return err
	}
	return d.look(false)
}

// look updates the state. With wait, it first gives the page a moment to change.
func (d *dropdown) look(wait bool) error {
	request := driver.Args{"id": d.el.ID, "wait": wait}
	state, err := driver.Run[dropdownState](d.pass, d.el.Doc, driver.QuickTimeout, "lookAtDropdown", request)
	if err != nil {
		return err
	}
	if len(state.Options) > 0 {
		d.offered = state.Options
	}
	// Before a choice, a caption such as "Pick a size" could hold the name of an option by chance.
	if len(state.Chosen) == 1 && state.Chosen[0].Caption && d.changes > 0 {
		if named, has := optionInCaption(state.Chosen[0].Label, d.offered); has {
			state.Chosen[0] = named
		}
	}
	d.state = state
	d.multiple = d.multiple || state.Multiple
	return nil
}

// await looks until a condition holds, or the dropdown has stopped changing. Neither is a failure.
func (d *dropdown) await(done func() bool) error {
	began := time.Now()
	lastChange := began
	for !done() && time.Since(lastChange) < reactionTimeout && time.Since(began) < loadingTimeout {
		before := d.state.Options
		if err := d.look(true); err != nil {
			return err
		}
		if d.state.Loading || !slices.Equal(before, d.state.Options) {
			lastChange = time.Now()
		}
	}
	return nil
}

func (d *dropdown) awaitOption(value string) error {
	return d.await(func() bool { return !d.state.Loading && len(matchingOptions(d.state.Options, value)) > 0 })
}

// did takes note of an action that has ended, and looks at the dropdown again.
func (d *dropdown) did(result Touch, err error) error {
	if err != nil {
		return err
	}
	// What the earlier actions changed, such as the list that opened, is no longer there.
	d.effect.Changes = ""
	d.effect.Removed = 0
	d.effect = action.Combine(d.effect, result.Effect)
	if result.Dialog != nil || result.NavigationOccurred && d.el.Doc.Replaced() {
		return errLeftPage
	}
	return d.look(false)
}

func (d *dropdown) where() task.Where { return task.Where{TabID: d.page.Tab.PublicID()} }

func (d *dropdown) target(id int) approval.Target { return approval.Target{Ref: d.el.Doc.Ref(id)} }

func (d *dropdown) click(id int) error {
	return d.did(Click(d.pass, d.call, d.where(), ClickOptions{Target: d.target(id)}))
}

// clickToChange is click for an element that changes what is chosen.
func (d *dropdown) clickToChange(id int) error {
	result, err := Click(d.pass, d.call, d.where(), ClickOptions{Target: d.target(id)})
	if err == nil {
		d.changes++
	}
	return d.did(result, err)
}

func (d *dropdown) typeInto(id int, text string) error {
	return d.did(Fill(d.pass, d.call, d.where(), d.target(id), text))
}

func (d *dropdown) open() error {
	if d.state.Open {
		return nil
	}
	if err := d.click(d.state.OpenerID); err != nil {
		return err
	}
	return d.await(func() bool { return d.state.Open && (len(d.state.Options) > 0 || d.state.SearchID != 0) })
}

// showChosen opens a dropdown that tells only then what is chosen.
func (d *dropdown) showChosen() error {
	if d.multiple && d.state.ChosenOnlyInList {
		return d.open()
	}
	return nil
}

func (d *dropdown) search(query, value string) error {
	if err := d.typeInto(d.state.SearchID, query); err != nil {
		return err
	}
	return d.awaitOption(value)
}

func (d *dropdown) pick(wanted option) error {
	if err := d.clickToChange(wanted.ID); err != nil {
		return err
	}
	if err := d.await(func() bool { return d.state.holds(wanted) || d.hidesChosen() }); err != nil {
		return err
	}
	if d.multiple && d.state.ChosenOnlyInList {
		return d.clearSearch() // it would hide the other choices
	}
	return nil
}

func (d *dropdown) remove(chosen option) error {
	if err := d.clickToChange(chosen.RemoverID); err != nil {
		return err
	}
	return d.await(func() bool { return !d.state.holds(chosen) })
}

func (d *dropdown) hidesChosen() bool {
	return d.multiple && d.state.ChosenOnlyInList && !d.state.Open
}

// clearSearch never types into an empty search field, where Backspace would take a choice away.
func (d *dropdown) clearSearch() error {
	if d.state.Query == "" || !d.state.Open {
		return nil
	}
	before := d.state.Options
	if err := d.typeInto(d.state.SearchID, ""); err != nil {
		return err
	}
	return d.await(func() bool { return !slices.Equal(before, d.state.Options) })
}

// close closes the list, since some pages save a choice only then. Escape is pressed only while the list is open,
// because otherwise it could close a dialog around it.
func (d *dropdown) close() error {
	if d.state.Permanent {
		return nil
	}
	if !d.multiple && d.changes > 0 { // it is likely to close by itself
		if err := d.awaitClosed(); err != nil {
			return err
		}
	}
	for _, closeIt := range []func() error{d.pressEscape, func() error { return d.click(d.state.OpenerID) }} {
		if !d.state.Open {
			return nil
		}
		if err := closeIt(); err != nil {
			return err
		}
		if err := d.awaitClosed(); err != nil {
			return err
		}
	}
	if d.state.Open {
		d.effect.Note = "The list is still open. The page may not save the choice until it is closed."
	}
	return nil
}

func (d *dropdown) awaitClosed() error {
	return d.await(func() bool { return !d.state.Open })
}

// pressEscape sends the key to the search field, if there is one. A click on an option may have taken the focus away.
func (d *dropdown) pressEscape() error {
	var target approval.Target
	if d.state.SearchID != 0 {
		target = d.target(d.state.SearchID)
	}
	return d.did(Press(d.pass, d.call, d.where(), target, []keys.Stroke{keys.Named("Escape")}, 0))
}

// giveUp leaves the dropdown closed and without a search text, as far as it can, and returns the reason.
func (d *dropdown) giveUp(reason error) error {
	if d.clearSearch() == nil {
		_ = d.close()
	}
	return reason
}

// wentOn reports whether a failure means that the page has left, shows a dialog or has replaced the dropdown.
func wentOn(err error) bool {
	return errors.Is(err, errLeftPage) || action.Interrupted(err) || fault.CodeOf(err) == fault.StaleRef
}

// explain words a failure by what has been changed before it.
func (d *dropdown) explain(err error) error {
	switch {
	case errors.Is(err, errLeftPage) && d.changes > 0 && !d.multiple:
		d.effect.Note = "The option was clicked. The page has gone on since, so the choice was not read back."
		return nil
	case errors.Is(err, errLeftPage), wentOn(err) && d.changes > 0:
		return fault.New(fault.OutcomeUnknown,
			"the page went on, or replaced the list, before the choice was read back. Read the page to see where it stands.")
	case err != nil && d.changes > 0 && fault.CodeOf(err) != fault.OutcomeUnknown:
		done := fmt.Sprint("the list was changed to hold ", listLabels(labelsOf(d.state.Chosen)))
		return approval.Partly(err, done, "read the page to see where it stands")
	}
	return err
}
