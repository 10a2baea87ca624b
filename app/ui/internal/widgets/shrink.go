package widgets

import (
	"image"

	"golang.org/x/image/draw"
)

// Shrink scales a picture down to a width, which Fyne would otherwise do on the UI thread at each redraw.
// It returns nil for nil.
func Shrink(picture image.Image, width int) image.Image {
	if picture == nil || picture.Bounds().Dx() <= width {
		return picture
	}
	from := picture.Bounds()
	small := image.NewRGBA(image.Rect(0, 0, width, max(1, from.Dy()*width/from.Dx())))
	draw.BiLinear.Scale(small, small.Bounds(), picture, from, draw.Src, nil)
	return small
}
