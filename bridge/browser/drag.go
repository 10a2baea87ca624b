package browser

import (
	"cmp"
	"context"

	"github.com/chromedp/cdproto/input"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// dragSteps is enough moves for pages that start a drag only past a threshold.
const dragSteps = 6

// A Dragged says where a drag began and ended, in the viewport.
type Dragged struct {
	Effect
	Start Point `json:"start"`
	End   Point `json:"end"`
}

// Drag drags from one element or point to another in the same document, by pointer events or HTML drag and drop.
func (c *Call) Drag(ctx context.Context, where Where, from, to Target) (dragged Dragged, err error) {
	s, source, err := c.find(ctx, where, from, toLook)
	if err != nil {
		return dragged, err
	}
	goal, err := c.locate(ctx, s, to, toLook)
	if err != nil {
		return dragged, err
	}
	r := c.describe(s, source, consent.PageAct, "drag in your browser", "Drag "+source.String()+" to "+goal.String())
	r.Binding += goal.Fingerprint
	if goal.Frame || source.doc != goal.doc && c.rehearsal == nil {
		return dragged, c.confide(ctx, s, fault.New(fault.Unsupported, "a drag cannot cross from one frame to another. Pick a start and an end in the same one."))
	}
	// A drag that ends where it began is a click, and one that ends on "Trash" deletes.
	if r.Warnings = source.pressWarnings(); r.Warnings == nil {
		r.Warnings = goal.pressWarnings()
	}
	c.means(r, source, flow.Step{Kind: flow.Drag, To: goal.target()})
	dragged.Effect, err = c.act(ctx, s, source, r, func(ctx context.Context, d *deed) error {
		start, global, err := aim(ctx, source, d.pass, object{})
		if err != nil {
			return err
		}
		dragged.Start = global.rounded()
		dragged.End, err = d.drag(ctx, start, goal)
		return err
	})
	return dragged, err
}

func (d *deed) drag(ctx context.Context, start Point, goal *element) (Point, error) {
	doc := d.doc
	restore := d.tab.stepBack(ctx, d.tab.askWhereUserIs(ctx))
	defer restore()
	// An HTML drag would be handed to the window system. Intercepted, it is ours to drop.
	var data *input.DragData
	defer d.tab.listen(func(_ *link.Session, e link.Event) {
		if e.Method == input.DragIntercepted.Method {
			data = link.Decode[input.EventDragIntercepted](e).Data
		}
	})()
	link.Send(doc.session, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true})
	defer link.Send(doc.session, input.SetInterceptDrags, input.SetInterceptDragsParams{})

	event := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: start.X, Y: start.Y}
	link.Send(doc.session, input.DispatchMouseEvent, event)
	d.fired = true
	event.Type, event.Button, event.Buttons, event.ClickCount = input.DispatchMouseEventTypeMousePressed, input.MouseButtonLeft, 1, 1
	if err := doc.mouse(ctx, event); err != nil {
		return Point{}, err
	}
	end, global, err := d.dropPoint(ctx, goal)
	var carried *input.DragData
	for step := 1.0; step <= dragSteps && carried == nil && err == nil; step++ {
		event.Type = input.DispatchMouseEventTypeMouseMoved
		event.X, event.Y = start.X+(end.X-start.X)*step/dragSteps, start.Y+(end.Y-start.Y)*step/dragSteps
		err = doc.mouse(ctx, event)
		d.tab.edit(func() { carried = data })
	}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		if carried != nil && err == nil {
			event.X, event.Y = end.X, end.Y
			_, err = send(ctx, d.tab, doc.session, answerLimit, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: end.X, Y: end.Y, Data: carried})
		}
	}
	event.Type, event.Buttons = input.DispatchMouseEventTypeMouseReleased, 0
	return global.rounded(), cmp.Or(err, doc.mouse(ctx, event))
}

func (d *deed) dropPoint(ctx context.Context, goal *element) (local, global Point, err error) {
	point, err := run[Point](ctx, d.doc, answerLimit, "dropPoint", object{"bound": goal.bound(d.pass)})
	if err != nil {
		return local, global, err
	}
	return d.doc.reach(ctx, point)
}
