// Package picture edits and encodes screenshots.
package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"math"

	"golang.org/x/image/draw"
)

// MaxSide is the longest side that a browser can picture in one piece.
const MaxSide = 16000.0

// MaxPixels is the largest picture that is asked of a browser. Decoding one takes eight bytes for each pixel.
const MaxPixels = 24e6

// maxSmoothScaling bounds the new width times the old height, for each unit of which smooth scaling takes 32 bytes.
const maxSmoothScaling = 2 << 20

// An Image is a screenshot. It is decoded only if it has to be changed.
type Image struct {
	encoded       []byte // nil once the pixels have been changed
	format        string
	width, height int
	pixels        *image.RGBA
}

// New takes a JPEG or a PNG.
func New(encoded []byte) (*Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(encoded))
	return &Image{encoded: encoded, format: format, width: config.Width, height: config.Height}, err
}

func (im *Image) decode() error {
	if im.pixels != nil {
		return nil
	}
	decoded, _, err := image.Decode(bytes.NewReader(im.encoded))
	if err != nil {
		return err
	}
	im.pixels = image.NewRGBA(decoded.Bounds())
	draw.Draw(im.pixels, im.pixels.Rect, decoded, image.Point{}, draw.Src)
	return nil
}

// rect turns a part into pixels, rounding outwards. The part is in units of which the picture is across wide.
// Only the width can be trusted for that: the height changes as the browser's debugging bar slides in.
func (im *Image) rect(across, x, y, width, height float64) image.Rectangle {
	k := float64(im.width) / across
	return image.Rect(int(math.Floor(x*k)), int(math.Floor(y*k)), int(math.Ceil((x+width)*k)), int(math.Ceil((y+height)*k)))
}

func (im *Image) paint(colour color.Color, rects ...image.Rectangle) error {
	if err := im.decode(); err != nil {
		return err
	}
	im.encoded = nil
	for _, r := range rects {
		draw.Draw(im.pixels, r, image.NewUniform(colour), image.Point{}, draw.Src)
	}
	return nil
}

// Cover paints over a part, given in units of which the picture is across wide.
func (im *Image) Cover(across, x, y, width, height float64) error {
	r := im.rect(across, x, y, width, height)
	if !r.Overlaps(image.Rect(0, 0, im.width, im.height)) {
		return nil
	}
	return im.paint(color.Gray{Y: 0x90}, r)
}

// Outline draws a line around a part, given in units of which the picture is across wide.
// It is thick enough to show in a thumbnail.
func (im *Image) Outline(across, x, y, width, height float64) error {
	thick := max(im.width/200, 3)
	inner := im.rect(across, x, y, width, height).Inset(-thick / 2)
	outer := inner.Inset(-thick)
	return im.paint(color.RGBA{R: 0xf4, G: 0x3f, B: 0x5e, A: 0xff},
		image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y), image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y),
		image.Rect(outer.Min.X, outer.Min.Y, inner.Min.X, outer.Max.Y), image.Rect(inner.Max.X, outer.Min.Y, outer.Max.X, outer.Max.Y))
}

// fitted returns the pixels, shrunk to fit a size.
func (im *Image) fitted(width, height int) (*image.RGBA, error) {
	scale := min(float64(width)/float64(im.width), float64(height)/float64(im.height))
	if err := im.decode(); err != nil || scale >= 1 {
		return im.pixels, err
	}
	small := image.NewRGBA(image.Rect(0, 0, max(int(math.Round(float64(im.width)*scale)), 1), max(int(math.Round(float64(im.height)*scale)), 1)))
	var scaler draw.Scaler = draw.BiLinear
	if small.Rect.Dx()*im.height > maxSmoothScaling {
		scaler = draw.ApproxBiLinear
	}
	scaler.Scale(small, small.Rect, im.pixels, im.pixels.Rect, draw.Src, nil)
	return small, nil
}

// JPEG encodes the picture within a size and a number of bytes, and returns the size that it came to.
func (im *Image) JPEG(maxWidth, maxHeight, maxBytes int) (encoded []byte, width, height int, err error) {
	if im.format == "jpeg" && im.encoded != nil && im.width <= maxWidth && im.height <= maxHeight && len(im.encoded) <= maxBytes {
		return im.encoded, im.width, im.height, nil
	}
	for quality := 80; ; quality = 55 {
		pixels, err := im.fitted(maxWidth, maxHeight)
		if err != nil {
			return nil, 0, 0, err
		}
		var out bytes.Buffer
		width, height = pixels.Rect.Dx(), pixels.Rect.Dy()
		if err := jpeg.Encode(&out, pixels, &jpeg.Options{Quality: quality}); err != nil || out.Len() <= maxBytes {
			return out.Bytes(), width, height, err
		}
		if quality < 80 {
			shrink := 0.95 * math.Sqrt(float64(maxBytes)/float64(out.Len()))
			maxWidth, maxHeight = int(float64(width)*shrink)+1, int(float64(height)*shrink)+1
		}
	}
}

// PNG encodes the picture at full size.
func (im *Image) PNG() ([]byte, error) {
	if im.format == "png" && im.encoded != nil {
		return im.encoded, nil
	}
	if err := im.decode(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, im.pixels)
	return out.Bytes(), err
}
