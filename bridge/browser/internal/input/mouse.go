// Package input clicks, types, drags and scrolls with trusted events, and answers a page's dialogs.
package input

import (
	"context"
	"maps"

	cdpinput "github.com/chromedp/cdproto/input"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/consent"
)

var (
	verbClick = consent.Say("verb.click", "click in your browser")
	verbType  = consent.Say("verb.type", "type in your browser")
)

// A Touch is the outcome of an action on one element.
type Touch struct {
	action.Effect
	Element driver.ElementInfo `json:"elementInfo"`
	// Point is where the mouse went, in the viewport.
	Point geometry.Point `json:"coordinates,omitzero"`
}

// touch is [action.InPage] for an action whose result names its target.
func touch(ctx context.Context, call *approval.Call, a approval.Action, do func(*action.Run) error) (Touch, error) {
	effect, err := action.InPage(ctx, call, a, do)
	return Touch{Effect: effect, Element: a.Target.Info()}, err
}

// aim checks that an element is still the one that was approved, scrolls to it, and returns a point
// on it that nothing covers.
func aim(run *action.Run, el *driver.Element, options driver.Args) (driver.InputPoint, error) {
	request := driver.Args{"bound": el.AsApproved(run.Pass)}
	maps.Copy(request, options)
	point, err := driver.Run[geometry.Point](run.Pass, el.Doc, driver.QuickTimeout, "aim", request)
	if err != nil {
		return driver.InputPoint{}, err
	}
	return el.Doc.HitTest(run.Pass, point)
}

// A mouse sends mouse events to the document that an action is in.
type mouse struct {
	run *action.Run
	// state is the latest event. The next one differs from it only in what has changed.
	state cdpinput.DispatchMouseEventParams
}

func (m *mouse) moveTo(point geometry.Point) *mouse {
	m.state.Type = cdpinput.DispatchMouseEventTypeMouseMoved
	m.state.X = point.X
	m.state.Y = point.Y
	return m
}

func (m *mouse) press(button cdpinput.MouseButton, clickCount int) *mouse {
	m.state.Type = cdpinput.DispatchMouseEventTypeMousePressed
	m.state.Button = button
	m.state.ClickCount = int64(clickCount)
	return m
}

func (m *mouse) release() *mouse {
	m.state.Type = cdpinput.DispatchMouseEventTypeMouseReleased
	m.state.Buttons = 0
	return m
}

// post sends the event without waiting for the page to take it.
func (m *mouse) post() {
	driver.Post(m.run.Pass, m.run.Doc.Session, cdpinput.DispatchMouseEvent, m.state)
}

// send sends the event, and waits for the page to take it.
func (m *mouse) send() error {
	_, err := driver.Call(m.run.Pass, m.run.Doc.Session, driver.QuickTimeout, cdpinput.DispatchMouseEvent, m.state)
	return err
}

// coverWithPlaceholder is for a mouse press. The browser takes a press in the tab that is in front for the user's own,
// and raises the window, which would take the keyboard from whatever they are typing in. In a tab behind it does not.
// So unless the user is in that window, another tab comes to the front until restore is called.
func coverWithPlaceholder(run *action.Run, attention driver.Attention) (restore func()) {
	if attention.WindowID == 0 || attention.UserIsHere {
		return func() {}
	}
	b := run.Tab.Browser
	// Only the tab that the user last had on screen is shown. Failing that, it is an empty one.
	placeholder, err := b.TabByID(run.Pass, b.WhereActive(run.Tab.ID).PreviousID)
	created := false
	if err != nil || placeholder.WindowID != attention.WindowID || placeholder.Discarded {
		properties := driver.Args{"url": consent.Blank, "windowId": attention.WindowID, "active": false}
		placeholder, err = driver.Chrome[driver.ChromeTab](run.Pass, b, "tabs.create", properties)
		created = err == nil
	}
	if err == nil {
		_ = b.ActivateTab(run.Pass, placeholder.ID)
	}
	return func() {
		cleanup := run.Pass.ForCleanup()
		_ = b.ActivateTab(cleanup, run.Tab.ID)
		if created {
			_ = b.CloseTab(cleanup, placeholder.ID)
		}
	}
}
