package input

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// A Scrolled says where a scroll ended.
type Scrolled struct {
	action.Effect
	Moved bool    `json:"moved"`
	X     float64 `json:"scrollX"`
	Y     float64 `json:"scrollY"`
}

// scrollAction needs only page.read, although the page may react to it. El may be nil.
func scrollAction(page approval.PageContext, el *driver.Element, sentence consent.Message) approval.Action {
	return approval.OnElement(approval.Description{Verb: approval.VerbRead, Sentence: sentence}, page, el, consent.PageRead)
}

// findOptional is [approval.FindElement], but an empty target gives no element rather than the one that has the focus.
func findOptional(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target,
) (approval.PageContext, *driver.Element, error) {
	page, err := approval.FindPage(ctx, call, where)
	if err != nil || target.Empty() {
		return page, nil, err
	}
	el, err := approval.FindInPage(ctx, call, page, target, driver.ToLook)
	return page, el, err
}

// ScrollBy scrolls the area around a target, or the middle of the page, by so many pixels.
func ScrollBy(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target, dx, dy float64,
) (Scrolled, error) {
	page, el, err := findOptional(ctx, call, where, target)
	if err != nil {
		return Scrolled{}, err
	}
	request := driver.Args{"dx": dx, "dy": dy}
	if el != nil {
		request["id"] = el.ID
	}
	sentence := consent.Say("action.scrollBy", "Scroll by {{.X}} pixels across and {{.Y}} down").
		With("X", approval.Pixels(dx)).
		With("Y", approval.Pixels(dy))
	var scrolled Scrolled
	effect, err := action.InPage(ctx, call, scrollAction(page, el, sentence), func(run *action.Run) (err error) {
		scrolled, err = driver.Run[Scrolled](run.Pass, run.Doc, driver.QuickTimeout, "scroll", request)
		return err
	})
	scrolled.Effect = effect
	return scrolled, err
}

// ScrollIntoView brings an element to the middle of the view.
func ScrollIntoView(
	ctx context.Context, call *approval.Call, where task.Where, target approval.Target,
) (action.Effect, error) {
	page, el, err := approval.FindElement(ctx, call, where, target, driver.ToLook)
	if err != nil {
		return action.Effect{}, err
	}
	a := scrollAction(page, el, phrase.ScrollTo(approval.ElementName(el)))
	return action.InPage(ctx, call, a, func(run *action.Run) error {
		if err := run.Doc.Do(run.Pass, "observeChanges", nil); err != nil {
			return err
		}
		return run.Doc.Do(run.Pass, "reveal", driver.Args{"id": el.ID})
	})
}

// ScrollToOffset scrolls an element of the current tab, or the page if the target is empty, to an offset.
func ScrollToOffset(
	ctx context.Context, call *approval.Call, target approval.Target, offset geometry.Point,
) (action.Effect, error) {
	page, el, err := findOptional(ctx, call, task.Where{}, target)
	if err != nil {
		return action.Effect{}, err
	}
	request := driver.Args{"x": offset.X, "y": offset.Y}
	subject := phrase.ThePage()
	if el != nil {
		request["id"] = el.ID
		subject = approval.ElementName(el)
	}
	sentence := consent.Say("action.scroll", "Scroll {{.Element}}").With("Element", subject)
	return action.InPage(ctx, call, scrollAction(page, el, sentence), func(run *action.Run) error {
		return run.Doc.Do(run.Pass, "scrollAt", request)
	})
}
