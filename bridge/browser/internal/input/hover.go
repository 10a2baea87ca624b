package input

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// HoverKind is the [approval.Kind] of moving the mouse over an element.
type HoverKind struct{}

// Describe implements [approval.Kind].
func (HoverKind) Describe(a approval.Action) approval.Description {
	return approval.Description{Verb: approval.VerbRead, Sentence: phrase.Hover(approval.ElementName(a.Target))}
}

// Hover moves the mouse over an element and leaves it there for a while.
func Hover(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target, stay time.Duration,
) (Touch, error) {
	page, el, err := approval.FindElement(ctx, call, where, target, driver.ToPress)
	if err != nil {
		return Touch{}, err
	}
	var point driver.InputPoint
	a := approval.OnElement(HoverKind{}, page, el, consent.PageRead)
	result, err := touch(ctx, call, a, func(run *action.Run) (err error) {
		run.Tab.EnsureDrawing(run.Pass)
		point, err = aim(run, el, nil)
		if err != nil {
			return err
		}
		run.Sent = true
		m := &mouse{run: run}
		if err := m.moveTo(point.InSession).send(); err != nil {
			return err
		}
		if err := driver.Pause(run.Pass, stay); err != nil {
			return err
		}
		return el.Doc.Do(run.Pass, "hovered", driver.Args{"id": el.ID})
	})
	result.Point = point.InTab.Rounded()
	return result, err
}
