package input

import (
	"cmp"
	"context"
	"time"

	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// Modifiers are the keys that are held during a click.
type Modifiers struct {
	Alt   bool `json:"altKey,omitempty"`
	Ctrl  bool `json:"ctrlKey,omitempty"`
	Meta  bool `json:"metaKey,omitempty"`
	Shift bool `json:"shiftKey,omitempty"`
}

func (m Modifiers) mask() kb.Modifier {
	var mask kb.Modifier
	if m.Alt {
		mask |= kb.ModifierAlt
	}
	if m.Ctrl {
		mask |= kb.ModifierCtrl
	}
	if m.Meta {
		mask |= kb.ModifierMeta
	}
	if m.Shift {
		mask |= kb.ModifierShift
	}
	return mask
}

// ClickOptions describe a click.
type ClickOptions struct {
	Target    approval.Target
	Button    string // left (or empty), right or middle
	Count     int    // 2 for a double click
	Modifiers Modifiers
	// AwaitNavigation, if set, is how long to wait for the click to lead to another page.
	AwaitNavigation time.Duration
}

// ClickKind is the [approval.Kind] of a click.
type ClickKind struct {
	Button string
	Count  int
	Held   kb.Modifier
}

// Describe implements [approval.Kind].
func (k ClickKind) Describe(a approval.Action) approval.Description {
	sentence := phrase.Click(approval.ElementName(a.Target), k.Button, k.Count, keys.ModifierNames(k.Held))
	return approval.Description{Verb: verbClick, Sentence: sentence}
}

func (k ClickKind) opensNewTab() bool {
	return k.Button == "middle" || k.Held&(kb.ModifierCtrl|kb.ModifierMeta|kb.ModifierShift) != 0
}

// Click clicks an element with the real mouse.
func Click(ctx context.Context, call *approval.Call, where task.Where, options ClickOptions) (Touch, error) {
	page, el, err := approval.FindElement(ctx, call, where, options.Target, driver.ToPress)
	if err != nil {
		return Touch{}, err
	}
	kind := ClickKind{Button: options.Button, Count: options.Count, Held: options.Modifiers.mask()}
	if form := el.Surroundings.Form; form != nil && kind.opensNewTab() {
		form.NewTab = true // the browser sends a form where it would open a link
	}
	a := approval.OnElement(kind, page, el, consent.PageAct)
	if kind.Button != "right" {
		JudgeClick(call, &a)
	}
	if kind.Button == "middle" && el.Role != "link" { // it pastes on X11 and Wayland
		a.Warn(consent.Warnings(consent.WarnPaste)...)
	}
	var point geometry.Point
	result, err := touch(ctx, call, a, func(run *action.Run) (err error) {
		point, err = click(run, el, kind)
		if err != nil || options.AwaitNavigation == 0 {
			return err
		}
		return run.AwaitNavigation(options.AwaitNavigation)
	})
	result.Point = point
	return result, err
}

// JudgeClick adds to an action what a click on its target would do, and the site that it would open.
func JudgeClick(call *approval.Call, a *approval.Action) {
	a.JudgePress()
	action.JudgeFormInNewTab(call, a)
	if !a.Target.InForm || a.Target.Role == "button" { // a click in a field does not go where its form does
		a.NeedDestination()
	}
}

// SendClick sends a plain click as part of another action, which [JudgeClick] must have judged.
func SendClick(run *action.Run, el *driver.Element) error {
	_, err := click(run, el, ClickKind{})
	return err
}

// click sends an approved click, and returns where in the tab's viewport it went.
func click(run *action.Run, el *driver.Element, kind ClickKind) (geometry.Point, error) {
	attention := run.Tab.CheckAttention(run.Pass)
	// We open a link's new tab ourselves. The browser would raise the window, and follow redirects before we are there.
	divert := el.NewTab || el.Surroundings.IsLink && kind.opensNewTab()
	point, err := aim(run, el, driver.Args{"press": true, "divert": divert})
	if err != nil {
		return geometry.Point{}, err
	}
	restore := coverWithPlaceholder(run, attention())
	defer restore()

	run.Submits = el.InForm && el.Role == "button"
	run.Pressed = true
	run.Sent = true
	count := max(kind.Count, 1)
	button := cdpinput.MouseButton(cmp.Or(kind.Button, "left"))
	err = run.SendObserved(action.ReportRequest{Releases: count, WaitForTimers: true}, func() error {
		// A move is answered only at the next frame, but a press behind it hurries it along.
		// So only the last event is awaited.
		m := &mouse{run: run, state: cdpinput.DispatchMouseEventParams{Modifiers: int64(kind.Held)}}
		m.moveTo(point.InSession).post()
		for n := 1; n < count; n++ {
			m.press(button, n).post()
			m.release().post()
		}
		m.press(button, count).post()
		return m.release().send()
	})
	return point.InTab.Rounded(), err
}
