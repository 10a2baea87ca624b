package browser

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// Modifiers are the keys that are held during a click.
type Modifiers struct {
	Alt   bool `json:"altKey,omitempty"`
	Ctrl  bool `json:"ctrlKey,omitempty"`
	Meta  bool `json:"metaKey,omitempty"`
	Shift bool `json:"shiftKey,omitempty"`
}

func (m Modifiers) mask() (mask kb.Modifier) {
	for bit, held := range map[kb.Modifier]bool{kb.ModifierAlt: m.Alt, kb.ModifierCtrl: m.Ctrl, kb.ModifierMeta: m.Meta, kb.ModifierShift: m.Shift} {
		if held {
			mask |= bit
		}
	}
	return mask
}

// A Click describes a click.
type Click struct {
	Target    Target
	Button    string // left (or empty), right or middle
	Count     int    // 2 for a double click
	Modifiers Modifiers
	// AwaitNavigation, if set, is how long to wait for the click to lead to another page.
	AwaitNavigation time.Duration
}

// A Touch is the outcome of an action on one element.
type Touch struct {
	Effect
	Element ElementInfo `json:"elementInfo"`
	// Point is where the mouse went, in the viewport.
	Point Point `json:"coordinates,omitzero"`
}

// Click clicks an element with the real mouse.
func (c *Call) Click(ctx context.Context, where Where, click Click) (touch Touch, err error) {
	s, el, err := c.find(ctx, where, click.Target, toPress)
	if err != nil {
		return touch, err
	}
	button := input.MouseButton(cmp.Or(click.Button, "left"))
	action := cmp.Or(map[int]string{2: "Double-click", 3: "Triple-click"}[click.Count],
		map[input.MouseButton]string{"right": "Right-click", "middle": "Middle-click"}[button], "Click") + " " + el.String()
	if held := modifierNames(click.Modifiers.mask()); held != "" {
		action += " with " + held[:len(held)-1] + " held"
	}
	r := c.describe(s, el, consent.PageAct, verbClick, action)
	if button != input.MouseButtonRight {
		r.Warnings = el.pressWarnings()
		if !el.InForm || el.Role == "button" {
			el.leadsTo(&r)
		}
	}
	if button == input.MouseButtonMiddle && el.Role != "link" { // on X11 and Wayland
		r.Warnings = append(r.Warnings, consent.WarnPaste)
	}
	c.means(r, el, flow.Step{Kind: flow.Click, Button: click.Button, Count: click.Count, Keys: strings.TrimSuffix(modifierNames(click.Modifiers.mask()), "+")})
	touch.Effect, err = c.act(ctx, s, el, r, func(ctx context.Context, d *deed) (err error) {
		if touch.Point, err = d.click(ctx, el, button, max(click.Count, 1), click.Modifiers.mask()); err != nil || click.AwaitNavigation == 0 {
			return err
		}
		d.early = nil
		deadline := time.Now().Add(click.AwaitNavigation)
		return d.tab.await(ctx, func() time.Time {
			if d.progress.navigated || d.progress.fetching || d.tab.free.Err() != nil {
				return time.Time{}
			}
			return deadline
		})
	})
	touch.Element = el.info()
	return touch, err
}

// aim scrolls to an element and returns a point on it: as its session counts, and as the tab does.
func aim(ctx context.Context, el *element, pass *consent.Pass, request object) (local, global Point, err error) {
	request["bound"] = el.bound(pass)
	point, err := run[Point](ctx, el.doc, answerLimit, "aim", request)
	if err != nil {
		return local, global, err
	}
	return el.doc.reach(ctx, point)
}

func (d *deed) click(ctx context.Context, el *element, button input.MouseButton, count int, held kb.Modifier) (Point, error) {
	whereUserIs, divert := d.tab.askWhereUserIs(ctx), false
	if el.NewTab {
		_, userIsHere := whereUserIs()
		divert = !userIsHere
	}
	at, global, err := aim(ctx, el, d.pass, object{"press": true, "divert": divert})
	if err != nil {
		return global, err
	}
	defer d.tab.stepBack(ctx, whereUserIs)()
	d.submits = el.InForm && el.Role == "button"
	d.fired, d.pressed = true, true
	return global.rounded(), d.witnessed(ctx, object{"releases": count, "waitForTimers": true}, func() error {
		// A move is answered only at the next frame, but a press behind it hurries it along. So only the last event is awaited.
		event := input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: at.X, Y: at.Y, Modifiers: int64(held)}
		for n := 1; n <= count; n++ {
			link.Send(el.doc.session, input.DispatchMouseEvent, event)
			event.Type, event.Button, event.ClickCount = input.DispatchMouseEventTypeMousePressed, button, int64(n)
			link.Send(el.doc.session, input.DispatchMouseEvent, event)
			event.Type = input.DispatchMouseEventTypeMouseReleased
		}
		return el.doc.mouse(ctx, event)
	})
}

func (d *document) mouse(ctx context.Context, event input.DispatchMouseEventParams) error {
	_, err := send(ctx, d.tab, d.session, answerLimit, input.DispatchMouseEvent, event)
	return err
}

// glance runs an action that only looks, such as a hover, although the page may react to it.
func (c *Call) glance(ctx context.Context, s scene, el *element, action string, do func(context.Context, *deed) error) (Effect, error) {
	return c.act(ctx, s, el, c.describe(s, el, consent.PageRead, verbRead, action), do)
}

// Hover moves the mouse over an element and leaves it there for a while.
func (c *Call) Hover(ctx context.Context, where Where, target Target, stay time.Duration) (touch Touch, err error) {
	s, el, err := c.find(ctx, where, target, toPress)
	if err != nil {
		return touch, err
	}
	r := c.describe(s, el, consent.PageRead, verbRead, "Point at "+el.String())
	c.means(r, el, flow.Step{Kind: flow.Hover})
	touch.Effect, err = c.act(ctx, s, el, r, func(ctx context.Context, d *deed) error {
		d.tab.mustDraw(ctx)
		at, global, err := aim(ctx, el, d.pass, object{})
		if err != nil {
			return err
		}
		touch.Point = global.rounded()
		if err := el.doc.mouse(ctx, input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseMoved, X: at.X, Y: at.Y}); err != nil {
			return err
		}
		return cmp.Or(Pause(ctx, stay), el.doc.do(ctx, "hovered", object{"id": el.ID}))
	})
	touch.Element = el.info()
	return touch, err
}

// A Scrolled says where a scroll ended.
type Scrolled struct {
	Effect
	Moved bool    `json:"moved"`
	X     float64 `json:"scrollX"`
	Y     float64 `json:"scrollY"`
}

// Scroll scrolls the area around a target, or the middle of the page, by so many pixels.
func (c *Call) Scroll(ctx context.Context, where Where, target Target, dx, dy float64) (scrolled Scrolled, err error) {
	s, err := c.look(ctx, where)
	var el *element
	if err == nil && !target.Empty() {
		el, err = c.locate(ctx, s, target, toLook)
	}
	if err != nil {
		return scrolled, err
	}
	effect, err := c.glance(ctx, s, el, fmt.Sprintf("Scroll by %.0f pixels across and %.0f down", dx, dy), func(ctx context.Context, d *deed) error {
		request := object{"dx": dx, "dy": dy}
		if el != nil {
			request["id"] = el.ID
		}
		scrolled, err = run[Scrolled](ctx, d.doc, answerLimit, "scroll", request)
		return err
	})
	scrolled.Effect = effect
	return scrolled, err
}

// ScrollTo brings an element to the middle of the view.
func (c *Call) ScrollTo(ctx context.Context, where Where, target Target) (Effect, error) {
	s, el, err := c.find(ctx, where, target, toLook)
	if err != nil {
		return Effect{}, err
	}
	return c.glance(ctx, s, el, "Scroll to "+el.String(), func(ctx context.Context, _ *deed) error {
		return cmp.Or(el.doc.do(ctx, "observeChanges", nil), el.doc.do(ctx, "reveal", object{"id": el.ID}))
	})
}

// ScrollAt scrolls an element, or the page if the target is empty, to a place.
func (c *Call) ScrollAt(ctx context.Context, target Target, at Point) (Effect, error) {
	s, err := c.look(ctx, Where{})
	var el *element
	request, subject := object{"x": at.X, "y": at.Y}, "the page"
	if err == nil && !target.Empty() {
		if el, err = c.locate(ctx, s, target, toLook); err == nil {
			request["id"], subject = el.ID, el.String()
		}
	}
	if err != nil {
		return Effect{}, err
	}
	return c.glance(ctx, s, el, "Scroll "+subject, func(ctx context.Context, d *deed) error { return d.doc.do(ctx, "scrollAt", request) })
}

// Pause is for a wait that an agent or a flow asked for. It ends early with ctx.
func Pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
