package widgets

import (
	"bytes"
	"image"
	"image/jpeg"
	_ "image/png" // the icons

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/tabwarden/tabwarden/assets"
)

// Asset returns one of the built-in icons, such as "logo" or "tray-on".
func Asset(name string) fyne.Resource {
	png, err := assets.Icons.ReadFile("icons/" + name + ".png")
	if err != nil {
		panic(err) // the names are constants
	}
	return fyne.NewStaticResource(name+".png", png)
}

// Logo shows one of the built-in icons.
func Logo(name string) *canvas.Image {
	return &canvas.Image{Resource: Asset(name), FillMode: canvas.ImageFillContain}
}

// Decode reads a JPEG, or returns nil. It is too slow for the UI thread.
func Decode(data []byte) image.Image {
	picture, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		return nil
	}
	return picture
}

// A Frame is a space kept for a picture that comes later.
type Frame struct {
	*fyne.Container
	note   *Text
	inside *fyne.Container
}

// NewFrame makes an empty [Frame].
func NewFrame(note string) Frame {
	f := Frame{note: Note(note)}
	f.inside = Layers(Row(0, Grow(), f.note, Grow()))
	f.Container = Layers(NewFill(Sunken, Line, 8), Pad(4, 4, f.inside))
	return f
}

// Fill shows the picture, or the excuse if it is nil.
func (f Frame) Fill(picture image.Image, excuse string) {
	if picture == nil {
		f.note.Set(excuse)
	} else {
		f.inside.Objects = []fyne.CanvasObject{&canvas.Image{Image: picture, FillMode: canvas.ImageFillContain}}
	}
	f.inside.Refresh()
}

// Picture shows a picture under a heading. It is nil for none.
func Picture(title string, picture image.Image) fyne.CanvasObject {
	if picture == nil {
		return nil
	}
	frame := NewFrame("")
	frame.Fill(picture, "")
	return Headed(title, Sized(0, 300, frame.Container))
}
