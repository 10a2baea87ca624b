package input

import (
	"context"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

var tickableRoles = []string{"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"}

func isTickable(el *driver.Element) bool { return slices.Contains(tickableRoles, el.Role) }

var tickValues = map[string]bool{
	"true": true, "on": true, "1": true, "yes": true,
	"false": false, "off": false, "0": false, "no": false,
}

// TickKind is the [approval.Kind] of ticking or unticking a box.
type TickKind struct{ Ticked bool }

// Describe implements [approval.Kind].
func (k TickKind) Describe(a approval.Action) approval.Description {
	return approval.Description{Verb: verbClick, Sentence: phrase.Tick(approval.ElementName(a.Target), k.Ticked)}
}

// tick clicks a tick box, a radio button or a switch, unless it is as wanted already.
func tick(
	ctx context.Context, call *approval.Call, page approval.PageContext, el *driver.Element, value string,
) (Touch, error) {
	wanted := tickValues[strings.ToLower(value)]
	a := approval.OnElement(TickKind{Ticked: wanted}, page, el, consent.PageAct)
	a.JudgePress()
	return touch(ctx, call, a, func(run *action.Run) error {
		ticked, err := isTicked(run, el)
		if err != nil {
			return err
		}
		if err := checkTickValue(el, ticked, value); err != nil {
			return err
		}
		if ticked == wanted {
			run.Note = "It was so already."
			return el.Doc.Do(run.Pass, "observeChanges", nil)
		}
		if _, err := click(run, el, ClickKind{}); err != nil {
			return err
		}
		if ticked, err := isTicked(run, el); err == nil && ticked != wanted {
			return fault.New(fault.OutcomeUnknown, "it was clicked, but has not changed. Read the page to see why.")
		}
		return nil
	})
}

func checkTickValue(el *driver.Element, ticked bool, value string) error {
	wanted, valid := tickValues[strings.ToLower(value)]
	clearsRadio := el.Role == "radio" && ticked && !wanted
	if !valid || clearsRadio {
		return fault.New(fault.BadArgument,
			"a tick box takes true or false, and a radio button true. To clear a radio button, tick another.")
	}
	return nil
}

func isTicked(run *action.Run, el *driver.Element) (bool, error) {
	now, err := el.Doc.Find(run.Pass, driver.Args{"id": el.ID})
	return now != nil && now.Checked, err
}
