package ask

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
)

type buttonStyle int

const (
	plain buttonStyle = iota
	accent
	flat
	menuItem
)

// A button starts disabled and, unlike Fyne's, takes no focus: no Tab reaches it and no Space presses it.
type button struct {
	widget.BaseWidget
	style      buttonStyle
	action     func()
	label      *look.Text
	fill, glow *look.Fill
	ring       *look.Fill
	face       fyne.CanvasObject
	enabled    bool
	// pressed is set if the mouse went down while the button was enabled.
	pressed bool
}

func newButton(text string, style buttonStyle, icon fyne.Resource, action func()) *button {
	b := &button{style: style, action: action, label: look.Strong(text, 13).In(theme.ColorNameDisabled),
		fill: look.NewFill(theme.ColorNameDisabledButton, "", 7), glow: look.NewFill("", "", 7), ring: look.NewFill("", "", 9)}
	if style == flat || style == menuItem {
		b.fill.Set("", "")
	}
	content, side := look.Row(0, b.label), float32(13)
	if icon != nil {
		content.Objects, side = append(content.Objects, look.Icon(icon, look.Ink, 18)), 8
	}
	b.face = look.Layers(b.ring, look.Pad(2, 2, look.Layers(b.fill, b.glow, look.Pad(side, 8, content))))
	b.ExtendBaseWidget(b)
	return b
}

func (b *button) enable() {
	b.enabled = true
	b.label.In(look.Ink)
	switch b.style {
	case accent:
		b.label.In(theme.ColorNameForegroundOnPrimary)
		b.fill.Set(look.Accent, "")
	case plain:
		b.fill.Set(theme.ColorNameButton, "")
	case flat, menuItem:
	}
	b.label.Refresh()
}

func (b *button) mark(picked bool) {
	switch {
	case !picked:
		b.ring.Set("", "")
	case b.style == menuItem:
		b.ring.Set(look.AccentWash, look.Ink)
	default:
		b.ring.Set(look.Ink, "")
	}
}

func (b *button) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(b.face) }

func (b *button) MinSize() fyne.Size {
	width := look.WidthOf(b.face)
	return fyne.NewSize(width, look.HeightFor(b.face, width))
}

func (b *button) MouseDown(*desktop.MouseEvent)  { b.pressed = b.enabled }
func (b *button) MouseUp(*desktop.MouseEvent)    {}
func (b *button) MouseIn(*desktop.MouseEvent)    { b.glow.Set(theme.ColorNameHover, "") }
func (b *button) MouseMoved(*desktop.MouseEvent) {}
func (b *button) MouseOut()                      { b.glow.Set("", "") }

func (b *button) Tapped(*fyne.PointEvent) {
	if b.pressed {
		b.pressed = false
		b.action()
	}
}
