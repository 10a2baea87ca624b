package consentdialog

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/consent"
)

// A keyboard wraps the dialog and is the only thing in it that takes focus.
//
// A desktop may hand it the keyboard while people type, so no key of ordinary typing may lead to an answer that
// allows. It takes a chord to pick an answer and then Enter to give it; any other key drops the pick.
type keyboard struct {
	widget.BaseWidget
	*dialog
	content fyne.CanvasObject
}

func newKeyboard(d *dialog, content fyne.CanvasObject) *keyboard {
	k := &keyboard{dialog: d, content: content}
	k.ExtendBaseWidget(k)
	d.keys = k
	return k
}

func (k *keyboard) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(k.content) }

func (k *keyboard) AcceptsTab() bool        { return true }
func (k *keyboard) FocusGained()            {}
func (k *keyboard) FocusLost()              { k.pick(nil) }
func (k *keyboard) Tapped(*fyne.PointEvent) { k.pick(nil) }
func (k *keyboard) TypedRune(rune)          {}
func (k *keyboard) KeyUp(*fyne.KeyEvent)    {}

func (k *keyboard) TypedShortcut(s fyne.Shortcut) {
	chord, _ := s.(*desktop.CustomShortcut)
	if k.armed && !k.reason.isOpen() && chord != nil && chord.KeyName == fyne.KeyY && chord.Modifier == fyne.KeyModifierControl|fyne.KeyModifierShift {
		k.pick(k.buttons[len(k.buttons)-1])
	}
}

// KeyDown, unlike TypedKey, is not called again for a key that is held.
func (k *keyboard) KeyDown(e *fyne.KeyEvent) {
	// The sites take keys only after the chord, so that ordinary typing cannot tick one again.
	if k.picked != nil && k.sites.take(e.Name) {
		return
	}
	switch e.Name {
	case fyne.KeyEscape:
		k.escape()
	case fyne.KeyReturn, fyne.KeyEnter:
		if k.picked != nil {
			k.picked.action()
		}
	case fyne.KeyLeft, fyne.KeyUp:
		k.step(-1)
	case fyne.KeyRight, fyne.KeyDown:
		k.step(1)
	case fyne.KeyPageDown, fyne.KeyPageUp:
	default:
		k.pick(nil)
	}
}

// escape closes what the user has opened in the dialog. If that is nothing, it denies.
func (k *keyboard) escape() {
	switch {
	case k.menu.Visible():
		k.pick(nil)
	case k.reason.isOpen():
		k.showReason(false)
	default:
		k.answer(consent.Deny)
	}
}

// TypedKey pages through the parts that scroll, one after the other.
func (k *keyboard) TypedKey(e *fyne.KeyEvent) {
	order, by := slices.All(k.pagers), 1
	if e.Name == fyne.KeyPageUp {
		order, by = slices.Backward(k.pagers), -1
	} else if e.Name != fyne.KeyPageDown {
		return
	}
	for _, p := range order {
		if p.Page(by) {
			return
		}
	}
}

func (k *keyboard) step(by int) {
	if at := slices.Index(k.buttons, k.picked); at >= 0 {
		k.pick(k.buttons[(at+by+len(k.buttons))%len(k.buttons)])
	}
}

func (k *keyboard) pick(b *button) {
	if k.picked != nil {
		k.picked.mark(false)
	}
	if k.picked = b; b != nil {
		b.mark(true)
	}
	if b == nil {
		k.sites.point(-1)
	}
	k.showMenu(b != nil && b.style == menuItem)
}
