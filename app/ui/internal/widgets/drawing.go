package widgets

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

// A drawing renders a widget by making its shapes anew whenever its size or state changes.
type drawing struct {
	owner   fyne.Widget
	min     fyne.Size
	draw    func(fyne.Size) []fyne.CanvasObject
	objects []fyne.CanvasObject
}

func (d *drawing) Layout(size fyne.Size)        { d.objects = d.draw(size) }
func (d *drawing) MinSize() fyne.Size           { return d.min }
func (d *drawing) Objects() []fyne.CanvasObject { return d.objects }
func (d *drawing) Destroy()                     {}

func (d *drawing) Refresh() {
	d.Layout(d.owner.Size())
	canvas.Refresh(d.owner)
}

func place(o fyne.CanvasObject, x, y, width, height float32) fyne.CanvasObject {
	o.Move(fyne.NewPos(x, y))
	o.Resize(fyne.NewSize(width, height))
	return o
}

// shape makes a rounded rectangle. Either colour may be empty.
func shape(fill, stroke fyne.ThemeColorName, radius float32) *canvas.Rectangle {
	r := &canvas.Rectangle{CornerRadius: radius}
	if fill != "" {
		r.FillColor = theme.Color(fill)
	}
	if stroke != "" {
		r.StrokeColor, r.StrokeWidth = theme.Color(stroke), 1
	}
	return r
}

// lettering draws a span, centred in a line of the given height.
func lettering(s Span, size float32, at fyne.Position, height float32) []fyne.CanvasObject {
	text := &canvas.Text{Text: s.Text, Color: theme.Color(s.Color), TextSize: size, TextStyle: s.Style}
	shapes := []fyne.CanvasObject{place(text, at.X, at.Y, text.MinSize().Width, height)}
	if !s.Style.Monospace || !strings.Contains(s.Text, "_") {
		return shapes
	}
	// At some scales Fyne crops this font's underscore away, and code would read as other code.
	text.Text = strings.ReplaceAll(s.Text, "_", " ")
	for _, r := range s.Text {
		width := advance(r, size, s.Style)
		if r == '_' {
			shapes = append(shapes, place(shape(s.Color, "", 0), at.X+0.5, whole(at.Y+(height+size)/2), width-1, 1))
		}
		at.X += width
	}
	return shapes
}
