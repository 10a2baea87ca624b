package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Switch shows a state and asks for the other one. It moves only on [Switch.Set], so it cannot show what did not happen.
type Switch struct {
	widget.BaseWidget
	on, focused bool
	want        func(on bool)
}

// NewSwitch makes a [Switch] that is off.
func NewSwitch(want func(on bool)) *Switch {
	s := &Switch{want: want}
	s.ExtendBaseWidget(s)
	return s
}

// Set moves the switch.
func (s *Switch) Set(on bool) {
	s.on = on
	s.Refresh()
}

// Tapped implements [fyne.Tappable].
func (s *Switch) Tapped(*fyne.PointEvent) { s.want(!s.on) }

// FocusGained implements [fyne.Focusable].
func (s *Switch) FocusGained() {
	s.focused = true
	s.Refresh()
}

// FocusLost implements [fyne.Focusable].
func (s *Switch) FocusLost() {
	s.focused = false
	s.Refresh()
}

// TypedRune implements [fyne.Focusable].
func (s *Switch) TypedRune(rune) {}

// TypedKey implements [fyne.Focusable].
func (s *Switch) TypedKey(e *fyne.KeyEvent) {
	if e.Name == fyne.KeySpace {
		s.Tapped(nil)
	}
}

// CreateRenderer implements [fyne.Widget].
func (s *Switch) CreateRenderer() fyne.WidgetRenderer {
	return &drawing{owner: s, min: fyne.NewSize(48, 30), draw: func(size fyne.Size) (shapes []fyne.CanvasObject) {
		track, knob, x := theme.ColorNameDisabled, size.Height-12, float32(6)
		if s.on {
			track, x = Accent, size.Width-knob-6
		}
		if s.focused {
			shapes = append(shapes, place(shape(theme.ColorNameFocus, "", size.Height/2), 0, 0, size.Width, size.Height))
		}
		return append(shapes,
			place(shape(track, "", size.Height/2-3), 3, 3, size.Width-6, size.Height-6),
			place(shape(knobColor, "", knob/2), x, 6, knob, knob))
	}}
}
