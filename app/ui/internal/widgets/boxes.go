package widgets

import (
	"cmp"
	"math"

	"fyne.io/fyne/v2"
)

// yielding has no minimum size, so that no content can make Fyne enlarge a window.
type yielding struct{}

func (yielding) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

type column struct {
	yielding
	gap float32
}

func (c column) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects = visible(objects)
	var y float32
	for i, height := range share(objects, size.Height, c.gap, func(o fyne.CanvasObject) float32 { return HeightFor(o, size.Width) }) {
		place(objects[i], 0, whole(y), size.Width, height)
		y += height + c.gap
	}
}

func (c column) heightFor(objects []fyne.CanvasObject, width float32) (height float32) {
	for _, o := range visible(objects) {
		height += HeightFor(o, width) + c.gap
	}
	return max(0, height-c.gap)
}

func (column) naturalWidth(objects []fyne.CanvasObject) float32 {
	return layers{}.naturalWidth(objects)
}

type row struct {
	yielding
	gap     float32
	stretch bool
}

func (r row) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects = visible(objects)
	var x float32
	for i, width := range share(objects, size.Width, r.gap, WidthOf) {
		height := size.Height
		if !r.stretch {
			height = HeightFor(objects[i], width)
		}
		place(objects[i], whole(x), whole((size.Height-height)/2), width, height)
		x += width + r.gap
	}
}

func (r row) heightFor(objects []fyne.CanvasObject, width float32) (height float32) {
	objects = visible(objects)
	for i, width := range share(objects, width, r.gap, WidthOf) {
		height = max(height, HeightFor(objects[i], width))
	}
	return height
}

func (r row) naturalWidth(objects []fyne.CanvasObject) (width float32) {
	for _, o := range visible(objects) {
		width += WidthOf(o) + r.gap
	}
	return max(0, width-r.gap)
}

type layers struct {
	x, y, width, height float32
	grows               bool
}

func (l layers) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(l.width, l.height) }

func (l layers) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	for _, o := range objects {
		place(o, l.x, l.y, max(0, size.Width-2*l.x), max(0, size.Height-2*l.y))
	}
}

func (l layers) heightFor(objects []fyne.CanvasObject, width float32) (height float32) {
	if l.height > 0 {
		return l.height
	}
	for _, o := range visible(objects) {
		height = max(height, HeightFor(o, cmp.Or(l.width, width)-2*l.x))
	}
	return height + 2*l.y
}

func (l layers) naturalWidth(objects []fyne.CanvasObject) (width float32) {
	if l.width > 0 {
		return l.width
	}
	for _, o := range visible(objects) {
		width = max(width, WidthOf(o))
	}
	return width + 2*l.x
}

// whole keeps edges on pixels, where they are sharp.
func whole(length float32) float32 { return float32(math.Round(float64(length))) }
