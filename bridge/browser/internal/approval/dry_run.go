package approval

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// errDryRun is what a dry run answers in place of a pass.
var errDryRun = errors.New("the action was only noted")

// A dryRun notes what the steps of a batch would ask for, while none of them runs.
// It is their [Approver], and also their finder, since a step may be meant for a page that is not there yet.
type dryRun struct {
	call  *Call
	steps []plannedStep
	// where is the tab that the latest step worked in.
	where task.Where
	// pending is the page that an earlier step will have loaded there. It is zero if the page is there already.
	pending PageContext
}

// A plannedStep is one action of a batch as its dry run saw it.
type plannedStep struct {
	key     string // see Call.stepKey
	action  Action
	binding string
}

// IsDryRun reports whether the steps of a batch are only being described.
func (c *Call) IsDryRun() bool {
	_, is := c.approver.(*dryRun)
	return is
}

func (d *dryRun) Approve(_ context.Context, a Action, r consent.Request) (*consent.Pass, error) {
	d.steps = append(d.steps, plannedStep{key: d.call.stepKey(), action: a, binding: r.Binding})
	if a.Loads != nil {
		d.where = *a.Loads
		d.pending = PageContext{Browser: a.Browser, Origin: a.Site}
	}
	return nil, errDryRun
}

func (d *dryRun) pendingPage(where task.Where) (PageContext, bool) {
	sameTab := where == task.Where{} || where == d.where
	return d.pending, sameTab && d.pending.Browser != nil
}

func (d *dryRun) page(ctx context.Context, c *Call, where task.Where) (PageContext, error) {
	if page, pending := d.pendingPage(where); pending {
		return page, nil
	}
	d.where = where
	d.pending = PageContext{}
	return liveFinder{}.page(ctx, c, where)
}

func (d *dryRun) element(
	ctx context.Context, c *Call, page PageContext, target Target, purpose driver.Purpose,
) (*driver.Element, error) {
	switch {
	case page.Top == nil:
		return futureElement(target)
	case target.Ref != "":
		return findByRef(ctx, page.Tab, target.Ref, purpose)
	case target.query() != "":
		return d.search(ctx, c, page, target, purpose)
	}
	el, err := liveFinder{}.element(ctx, c, page, target, purpose)
	// What has the focus, or lies at a point, depends on the steps before.
	if err == nil && len(d.steps) > 0 {
		return futureElement(target)
	}
	return el, err
}

func (d *dryRun) search(
	ctx context.Context, c *Call, page PageContext, target Target, purpose driver.Purpose,
) (*driver.Element, error) {
	el, err := previewSearch(ctx, c, page, target, purpose)
	isFirst := len(d.steps) == 0
	switch {
	case err != nil:
		return nil, err
	case isAmbiguous(el) && isFirst && c.MayRead(page.Browser, page.Origin):
		return nil, ambiguity(target, el)
	case el == nil, isAmbiguous(el), el.Looseness > 0 && !isFirst: // an earlier step may bring the right one about
		return futureElement(target)
	}
	return el, nil
}

// typedRoles are the roles of elements that may take text.
var typedRoles = []string{"generic", "textbox", "searchbox", "combobox", "spinbutton"}

// futureElement stands for an element that cannot be looked at until the earlier steps have run.
func futureElement(target Target) (*driver.Element, error) {
	if target.Ref == "" && target.Selector == "" && target.Element != "" {
		spelling, err := parseSpelling(target.Element)
		role := cmp.Or(spelling.Role, "generic")
		return &driver.Element{Role: role, Name: cmp.Or(spelling.Name, role), TakesText: slices.Contains(typedRoles, role)}, err
	}
	el := &driver.Element{Role: "generic", Name: cmp.Or(target.Selector, target.Ref), TakesText: true}
	if point := target.Point; point != nil {
		el.Placeholder = consent.Say("element.futurePoint", "element “whatever is at {{.X}}, {{.Y}} then”").
			With("X", Pixels(point.X)).
			With("Y", Pixels(point.Y))
	} else if el.Name == "" {
		el.Placeholder = consent.Say("element.futureFocus", "element “whatever has the focus then”")
	}
	return el, nil
}

// Plan notes an action on a [PendingPage], for which there is nothing to do yet.
func (c *Call) Plan(ctx context.Context, a Action) error {
	return c.Run(ctx, a, func(driver.Pass) error { return nil })
}
