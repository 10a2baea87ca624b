package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// A Fill is a rounded rectangle that follows the theme.
type Fill struct {
	widget.BaseWidget
	color, border fyne.ThemeColorName
	radius        float32
}

// NewFill makes a [Fill]. Either colour may be empty.
func NewFill(color, border fyne.ThemeColorName, radius float32) *Fill {
	f := &Fill{color: color, border: border, radius: radius}
	f.ExtendBaseWidget(f)
	return f
}

// Set changes the colours.
func (f *Fill) Set(color, border fyne.ThemeColorName) {
	f.color, f.border = color, border
	f.Refresh()
}

// CreateRenderer implements [fyne.Widget].
func (f *Fill) CreateRenderer() fyne.WidgetRenderer {
	return &drawing{owner: f, draw: func(size fyne.Size) []fyne.CanvasObject {
		return []fyne.CanvasObject{place(shape(f.color, f.border, f.radius), 0, 0, size.Width, size.Height)}
	}}
}

// Rule makes a thin horizontal line.
func Rule() fyne.CanvasObject { return Sized(0, 1, NewFill(Line, "", 0)) }

// Card groups rows on a raised surface, with a line between them.
func Card(rows ...fyne.CanvasObject) fyne.CanvasObject {
	list := Column(0)
	for i, r := range present(rows) {
		if i > 0 {
			list.Objects = append(list.Objects, Rule())
		}
		list.Objects = append(list.Objects, Pad(16, 11, r))
	}
	return Layers(NewFill(Surface, Line, 10), list)
}

// Banner sets content off on a tinted ground.
func Banner(wash fyne.ThemeColorName, content fyne.CanvasObject) fyne.CanvasObject {
	return Layers(NewFill(wash, "", 8), Pad(12, 8, content))
}

// Pill makes a small tinted label.
func Pill(text string, color, wash fyne.ThemeColorName) fyne.CanvasObject {
	return Layers(NewFill(wash, "", 9), Pad(8, 1, Strong(text, 11).In(color)))
}

// Icon shows one of the theme's icons in a colour.
func Icon(icon fyne.Resource, color fyne.ThemeColorName, size float32) fyne.CanvasObject {
	return Sized(size, size, widget.NewIcon(theme.NewColoredResource(icon, color)))
}
