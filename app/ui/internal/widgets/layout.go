package widgets

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Fyne's layouts know only a minimum size, which for wrapped text depends on the width that it
// happened to have before. These settle the width first and then ask for the height.
type measured interface {
	fyne.Layout
	heightFor(objects []fyne.CanvasObject, width float32) float32
	naturalWidth(objects []fyne.CanvasObject) float32
}

// HeightFor returns the height that o needs at a width.
func HeightFor(o fyne.CanvasObject, width float32) float32 {
	switch o := o.(type) {
	case *Text:
		return o.heightFor(width)
	case *fyne.Container:
		if layout, ok := o.Layout.(measured); ok {
			return layout.heightFor(o.Objects, width)
		}
	}
	return o.MinSize().Height
}

// WidthOf returns the width that o needs if nothing in it is to wrap.
func WidthOf(o fyne.CanvasObject) float32 {
	switch o := o.(type) {
	case *Text:
		return o.naturalWidth()
	case *fyne.Container:
		if layout, ok := o.Layout.(measured); ok {
			return layout.naturalWidth(o.Objects)
		}
	}
	return o.MinSize().Width
}

// Column stacks objects at its full width. Nil objects are left out.
func Column(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(column{gap: gap}, present(objects)...)
}

// Row lines objects up, each centred in its height. Nil objects are left out.
func Row(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(row{gap: gap}, present(objects)...)
}

// TopRow is a [Row] whose objects all start at its top and take its full height.
func TopRow(gap float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(row{gap: gap, stretch: true}, present(objects)...)
}

// Grow marks an object that takes the room which the others in its row or column leave.
func Grow(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layers{grows: true}, objects...)
}

// Layers puts objects on top of each other.
func Layers(objects ...fyne.CanvasObject) *fyne.Container { return container.New(layers{}, objects...) }

// Pad leaves room around an object.
func Pad(x, y float32, o fyne.CanvasObject) *fyne.Container {
	return container.New(layers{x: x, y: y}, o)
}

// Sized fixes the width, the height or both. Zero leaves one as it is.
func Sized(width, height float32, objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layers{width: width, height: height}, objects...)
}

func present(objects []fyne.CanvasObject) []fyne.CanvasObject {
	return slices.DeleteFunc(slices.Clone(objects), func(o fyne.CanvasObject) bool { return o == nil })
}

func visible(objects []fyne.CanvasObject) []fyne.CanvasObject {
	return slices.DeleteFunc(slices.Clone(objects), func(o fyne.CanvasObject) bool { return !o.Visible() })
}

func grows(o fyne.CanvasObject) bool {
	if c, ok := o.(*fyne.Container); ok {
		layout, _ := c.Layout.(layers)
		return layout.grows
	}
	return false
}

// share gives each object the length that it needs, and those that grow an equal part of the rest.
func share(objects []fyne.CanvasObject, total, gap float32, need func(fyne.CanvasObject) float32) []float32 {
	lengths := make([]float32, len(objects))
	var growing []int
	for i, o := range objects {
		if grows(o) {
			growing = append(growing, i)
		} else {
			lengths[i] = need(o)
		}
		total -= lengths[i] + gap
	}
	for _, i := range growing {
		lengths[i] = max(0, total+gap) / float32(len(growing))
	}
	return lengths
}
