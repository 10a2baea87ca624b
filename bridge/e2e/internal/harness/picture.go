//go:build unix

package harness

import (
	"bytes"
	"image"
	_ "image/gif" // these register their decoders
	_ "image/jpeg"
	_ "image/png"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// DecodePicture decodes a PNG, JPEG or GIF.
func DecodePicture(t testing.TB, encoded []byte) image.Image {
	t.Helper()
	picture, _, err := image.Decode(bytes.NewReader(encoded))
	check.NoError(t, err)
	return picture
}

// ColorShare returns how much of a picture is strongly of one primary colour: 0 red, 1 green, 2 blue.
func ColorShare(picture image.Image, primary int) float64 {
	count := 0
	size := picture.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			r, g, b, _ := picture.At(x, y).RGBA()
			if c := []uint32{r >> 8, g >> 8, b >> 8}; c[primary] > 180 && c[(primary+1)%3] < 90 && c[(primary+2)%3] < 90 {
				count++
			}
		}
	}
	return float64(count) / float64(size.X*size.Y)
}
