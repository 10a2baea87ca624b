package consentdialog

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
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
	label      *widgets.Text
	fill, glow *widgets.Fill
	ring       *widgets.Fill
	face       fyne.CanvasObject
	enabled    bool
	// pressed is set if the mouse went down while the button was enabled.
	pressed bool
}

func newButton(text string, style buttonStyle, icon fyne.Resource, action func()) *button {
	b := &button{style: style, action: action, label: widgets.Strong(text, 13).In(theme.ColorNameDisabled),
		fill: widgets.NewFill(theme.ColorNameDisabledButton, "", 7), glow: widgets.NewFill("", "", 7), ring: widgets.NewFill("", "", 9)}
	if style == flat || style == menuItem {
		b.fill.Set("", "")
	}
	content, side := widgets.Row(0, b.label), float32(13)
	if text == "" {
		content.Objects = nil
	}
	if icon != nil {
		content.Objects, side = append(content.Objects, widgets.Icon(icon, widgets.Ink, 18)), 8
	}
	b.face = widgets.Layers(b.ring, widgets.Pad(2, 2, widgets.Layers(b.fill, b.glow, widgets.Pad(side, 8, content))))
	b.ExtendBaseWidget(b)
	return b
}

// newEnabledButton is for a button that allows nothing, and so need not wait for the dialog to arm.
func newEnabledButton(text string, style buttonStyle, icon fyne.Resource, action func()) *button {
	b := newButton(text, style, icon, action)
	b.enable()
	return b
}

func (b *button) enable() {
	b.enabled = true
	b.label.In(widgets.Ink)
	switch b.style {
	case accent:
		b.label.In(theme.ColorNameForegroundOnPrimary)
		b.fill.Set(widgets.Accent, "")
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
		b.ring.Set(widgets.AccentWash, widgets.Ink)
	default:
		b.ring.Set(widgets.Ink, "")
	}
}

func (b *button) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(b.face) }

func (b *button) MinSize() fyne.Size {
	width := widgets.WidthOf(b.face)
	return fyne.NewSize(width, widgets.HeightFor(b.face, width))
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
