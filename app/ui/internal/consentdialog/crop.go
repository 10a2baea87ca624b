package consentdialog

import (
	"image"
	"image/draw"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/consent"
)

// targetMargin is how much of the page is shown on each side of a large target, in CSS pixels.
const targetMargin = 16

// crop returns the part of a scene's picture to show in a frame. It is nil if the picture is.
func crop(whole image.Image, scene consent.Scene, frame fyne.Size) image.Image {
	if whole == nil || frame.Width <= 0 || frame.Height <= 0 {
		return whole
	}
	area := cropArea(whole.Bounds(), scene, frame)
	cropped := image.NewRGBA(image.Rectangle{Max: area.Size()})
	draw.Draw(cropped, cropped.Bounds(), whole, area.Min, draw.Src)
	return cropped
}

// cropArea has the frame's shape. It shows the target's surroundings at the page's own size, or smaller if the
// target needs that. With no target, it shows the top of the page at its full width.
func cropArea(picture image.Rectangle, scene consent.Scene, frame fyne.Size) image.Rectangle {
	target := scene.Target
	frameWidth := float64(frame.Width)
	frameHeight := float64(frame.Height)
	zoom := float64(picture.Dx()) / frameWidth // pixels of the picture for each unit of the frame
	if !target.Empty() {
		around := 2 * targetMargin * scene.Scale
		zoom = max(scene.Scale, (float64(target.Dx())+around)/frameWidth, (float64(target.Dy())+around)/frameHeight)
	}
	size := image.Pt(min(int(frameWidth*zoom+0.5), picture.Dx()), min(int(frameHeight*zoom+0.5), picture.Dy()))
	corner := target.Min.Add(target.Max).Sub(size).Div(2)
	corner.X = max(picture.Min.X, min(corner.X, picture.Max.X-size.X))
	corner.Y = max(picture.Min.Y, min(corner.Y, picture.Max.Y-size.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}
