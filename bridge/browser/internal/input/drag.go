package input

import (
	"cmp"
	"context"
	"sync/atomic"

	cdpinput "github.com/chromedp/cdproto/input"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// dragMoves is enough moves for pages that start a drag only past a threshold.
const dragMoves = 6

// A Dragged says where a drag began and ended, in the viewport.
type Dragged struct {
	action.Effect
	Start geometry.Point `json:"start"`
	End   geometry.Point `json:"end"`
}

// DragKind is the [approval.Kind] of a drag, which starts on the action's target.
type DragKind struct{ To *driver.Element }

// Describe implements [approval.Kind].
func (k DragKind) Describe(a approval.Action) approval.Description {
	return approval.Description{
		Verb:     consent.Say("verb.drag", "drag in your browser"),
		Sentence: phrase.Drag(approval.ElementName(a.Target), approval.ElementName(k.To)),
	}
}

// Drag drags from one element or point to another in the same document, by pointer events or by HTML drag and drop.
func Drag(ctx context.Context, call *approval.Call, where task.Where, from, to approval.Target) (Dragged, error) {
	page, source, err := approval.FindElement(ctx, call, where, from, driver.ToLook)
	if err != nil {
		return Dragged{}, err
	}
	goal, err := approval.FindInPage(ctx, call, page, to, driver.ToLook)
	if err != nil {
		return Dragged{}, err
	}
	bothExist := source.Doc != nil && goal.Doc != nil
	if goal.Frame || bothExist && source.Doc != goal.Doc {
		crossing := fault.New(fault.Unsupported,
			"a drag cannot cross from one frame to another. Pick a start and an end in the same one.")
		return Dragged{}, approval.FailAfterRead(ctx, call, page, crossing)
	}
	a := approval.OnElement(DragKind{To: goal}, page, source, consent.PageAct)
	a.BindTo(goal.Fingerprint)
	a.Judge(risk.OfDrag(source, goal))
	var dragged Dragged
	dragged.Effect, err = action.InPage(ctx, call, a, func(run *action.Run) error {
		start, err := aim(run, source, nil)
		if err != nil {
			return err
		}
		dragged.Start = start.InTab.Rounded()
		end, err := drag(run, start.InSession, goal)
		dragged.End = end.InTab.Rounded()
		return err
	})
	return dragged, err
}

func drag(run *action.Run, start geometry.Point, goal *driver.Element) (driver.InputPoint, error) {
	restore := coverWithPlaceholder(run, run.Tab.CheckAttention(run.Pass)())
	defer restore()
	htmlDrag, stopIntercepting := interceptHTMLDrag(run)
	defer stopIntercepting()

	m := &mouse{run: run}
	m.moveTo(start).post()
	run.Sent = true
	m.state.Buttons = 1 // the left one
	if err := m.press(cdpinput.MouseButtonLeft, 1).send(); err != nil {
		return driver.InputPoint{}, err
	}
	end, err := dropPoint(run, goal)
	if err == nil {
		err = moveAndDrop(m, start, end.InSession, htmlDrag)
	}
	// The button comes up whatever went wrong.
	return end, cmp.Or(err, m.release().send())
}

// interceptHTMLDrag keeps an HTML drag from being handed to the window system, so that we can drop it ourselves.
// The pointer is set once the page has begun one.
func interceptHTMLDrag(run *action.Run) (data *atomic.Pointer[cdpinput.DragData], stop func()) {
	data = new(atomic.Pointer[cdpinput.DragData])
	stopListening := run.Tab.Events.Listen(run.Pass, func(event driver.Event) {
		if event.Method == cdpinput.DragIntercepted.Method {
			data.Store(driver.Decode[cdpinput.EventDragIntercepted](event).Data)
		}
	})
	session := run.Doc.Session
	driver.Post(run.Pass, session, cdpinput.SetInterceptDrags, cdpinput.SetInterceptDragsParams{Enabled: true})
	return data, func() {
		driver.Post(run.Pass.ForCleanup(), session, cdpinput.SetInterceptDrags, cdpinput.SetInterceptDragsParams{})
		stopListening()
	}
}

func dropPoint(run *action.Run, goal *driver.Element) (driver.InputPoint, error) {
	request := driver.Args{"bound": goal.AsApproved(run.Pass)}
	point, err := driver.Run[geometry.Point](run.Pass, run.Doc, driver.QuickTimeout, "dropPoint", request)
	if err != nil {
		return driver.InputPoint{}, err
	}
	return run.Doc.HitTest(run.Pass, point)
}

// moveAndDrop moves the mouse to the end in several steps, or drops there at once if the page begins an HTML drag.
func moveAndDrop(m *mouse, start, end geometry.Point, htmlDrag *atomic.Pointer[cdpinput.DragData]) error {
	for step := 1.0; step <= dragMoves; step++ {
		next := geometry.Point{X: start.X + (end.X-start.X)*step/dragMoves, Y: start.Y + (end.Y-start.Y)*step/dragMoves}
		if err := m.moveTo(next).send(); err != nil {
			return err
		}
		if data := htmlDrag.Load(); data != nil {
			m.moveTo(end) // so that the button comes up there
			return dropHTML(m.run, end, data)
		}
	}
	return nil
}

func dropHTML(run *action.Run, at geometry.Point, data *cdpinput.DragData) error {
	for _, kind := range []cdpinput.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		event := cdpinput.DispatchDragEventParams{Type: kind, X: at.X, Y: at.Y, Data: data}
		_, err := driver.Call(run.Pass, run.Doc.Session, driver.QuickTimeout, cdpinput.DispatchDragEvent, event)
		if err != nil {
			return err
		}
	}
	return nil
}
