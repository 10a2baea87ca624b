package consent

import "image"

// A Scene is a picture of a page, with what a dialog needs to crop it. Its zero value is no picture.
type Scene struct {
	// JPEG shows the whole viewport, with the target outlined.
	JPEG []byte
	// Target is where the target lies in the picture. It is empty if the action has none.
	Target image.Rectangle
	// Scale is the picture's pixels per CSS pixel.
	Scale float64
}
