package recorder

import (
	"context"
	"errors"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/read"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/locator"
	"github.com/tabwarden/tabwarden/consent"
)

// PickTarget has the user click an element in the tab that they are in, and returns it as the target of a step.
// It is for the user alone: no tool may call it.
func PickTarget(ctx context.Context, call *approval.Call, timeout time.Duration) (flow.Step, error) {
	page, err := approval.FindPage(ctx, call, task.Where{})
	if err != nil {
		return flow.Step{}, err
	}
	description := approval.Description{
		Verb:     consent.Say("verb.pickTarget", "have you pick an element"),
		Sentence: consent.Say("action.pickTarget", "Take the element that you click next as a step's target"),
	}
	a := approval.InBrowser(description, page.Browser, needRecord)
	a.Site = page.Origin
	a.BindTo(page.Tab.ID)
	return approval.Get(ctx, call, a, func(pass driver.Pass) (flow.Step, error) {
		documents, err := page.Top.WithFrames(pass, func(origin string) bool { return !call.Gate.Forbids(origin) })
		if err != nil {
			return flow.Step{}, err
		}
		choice, err := read.AwaitUserClick(pass, documents, "Click the element for this step. Esc cancels.", timeout)
		if err != nil && !errors.Is(err, driver.ErrReplaced) {
			return flow.Step{}, err
		}
		if choice.ID == 0 {
			return flow.Step{}, fault.New(fault.NotFound, "no element was picked. Open the page first, then pick again.")
		}
		args := driver.Args{"id": choice.ID}
		target, err := driver.Run[locator.Target](pass, choice.Doc, driver.QuickTimeout, "locatorsFor", args)
		return flow.Step{Site: choice.Doc.Origin, InFrame: choice.Doc.Parent != nil, Target: target}, err
	})
}
