package input

import (
	"cmp"
	"context"
	"strings"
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
type DragKind struct {
	To *driver.Element
	// Via are the points of the tab's viewport that the mouse passes on its way.
	Via []geometry.Point
}

// Describe implements [approval.Kind].
func (k DragKind) Describe(a approval.Action) approval.Description {
	description := approval.Description{
		Verb:     consent.Say("verb.drag", "drag in your browser"),
		Sentence: phrase.Drag(approval.ElementName(a.Target), approval.ElementName(k.To)),
	}
	if len(k.Via) > 0 {
		var points []string
		for _, point := range k.Via {
			points = append(points, "("+approval.Pixels(point.X)+", "+approval.Pixels(point.Y)+")")
		}
		description.Detail = consent.Say("detail.dragPath", "On the way, the mouse passes {{.Points}}").
			With("Points", strings.Join(points, " "))
	}
	return description
}

// Drag drags from one element or point to another in the same document, by pointer events or by HTML drag and drop.
// On the way it passes the points of via, which are in the same pixels as the point of a target.
func Drag(
	ctx context.Context, call *approval.Call, where task.Where, from approval.Target, via []geometry.Point, to approval.Target,
) (Dragged, error) {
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
	kind := DragKind{To: goal}
	kind.Via, err = inViewport(ctx, call, page, via)
	if err != nil {
		return Dragged{}, err
	}
	a := approval.OnElement(kind, page, source, consent.PageAct)
	a.BindTo(goal.Fingerprint)
	a.Judge(risk.OfDrag(source, goal))
	var dragged Dragged
	dragged.Effect, err = action.InPage(ctx, call, a, func(run *action.Run) error {
		start, err := aim(run, source, nil)
		if err != nil {
			return err
		}
		dragged.Start = start.InTab.Rounded()
		end, err := drag(run, start, kind)
		dragged.End = end.InTab.Rounded()
		return err
	})
	return dragged, err
}

func inViewport(
	ctx context.Context, call *approval.Call, page approval.PageContext, points []geometry.Point,
) (converted []geometry.Point, err error) {
	if page.Top == nil { // an earlier step of a batch has yet to load the page
		return points, nil
	}
	converted = make([]geometry.Point, len(points))
	for i, point := range points {
		converted[i], err = call.Session.Selection().Screenshot.ToViewport(ctx, page.Top, point)
		if err != nil {
			return nil, err
		}
	}
	return converted, nil
}

func drag(run *action.Run, start driver.InputPoint, kind DragKind) (driver.InputPoint, error) {
	restore := coverWithPlaceholder(run, run.Tab.CheckAttention(run.Pass)())
	defer restore()
	htmlDrag, stopIntercepting := interceptHTMLDrag(run)
	defer stopIntercepting()

	m := &mouse{run: run}
	m.moveTo(start.InSession).post()
	run.Sent = true
	m.state.Buttons = 1 // the left one
	if err := m.press(cdpinput.MouseButtonLeft, 1).send(); err != nil {
		return driver.InputPoint{}, err
	}
	end, err := dropPoint(run, kind.To)
	if err == nil {
		err = moveAndDrop(m, movesOf(start, kind.Via, end), htmlDrag)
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

// movesOf returns the points that the mouse moves to, for the session that gets its events. The last is the end.
func movesOf(start driver.InputPoint, via []geometry.Point, end driver.InputPoint) []geometry.Point {
	// A frame in a process of its own counts from its own corner.
	corner := geometry.Point{X: start.InTab.X - start.InSession.X, Y: start.InTab.Y - start.InSession.Y}
	var stops []geometry.Point
	for _, point := range via {
		stops = append(stops, geometry.Point{X: point.X - corner.X, Y: point.Y - corner.Y})
	}
	stops = append(stops, end.InSession)

	// Only the way to the first stop is split up.
	from := start.InSession
	var moves []geometry.Point
	for step := 1.0; step < dragMoves; step++ {
		share := step / dragMoves
		moves = append(moves, geometry.Point{X: from.X + (stops[0].X-from.X)*share, Y: from.Y + (stops[0].Y-from.Y)*share})
	}
	return append(moves, stops...)
}

// moveAndDrop makes the moves, or drops at the last one at once if the page begins an HTML drag.
func moveAndDrop(m *mouse, moves []geometry.Point, htmlDrag *atomic.Pointer[cdpinput.DragData]) error {
	end := moves[len(moves)-1]
	for _, next := range moves {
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
