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

// MaxSide is the longest side, in pixels, that a browser can capture in one screenshot.
const MaxSide = 16000.0

// JPEG qualities. The lower one is used when an image would otherwise take too many bytes.
const (
	normalQuality = 80
	lowQuality    = 55
)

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

// New wraps an encoded JPEG or PNG. It reads only the header.
func New(encoded []byte) (*Image, error) {
	config, format, err := image.DecodeConfig(bytes.NewReader(encoded))
	return &Image{encoded: encoded, format: format, width: config.Width, height: config.Height}, err
}

// FromPixels wraps a picture that is decoded already.
func FromPixels(decoded image.Image) *Image {
	pixels := image.NewRGBA(decoded.Bounds())
	draw.Draw(pixels, pixels.Rect, decoded, image.Point{}, draw.Src)
	return &Image{width: pixels.Rect.Dx(), height: pixels.Rect.Dy(), pixels: pixels}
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

// toPixels converts a rectangle from the caller's units, in which the image is fullWidth wide, and rounds it outwards.
// The scale comes from the width alone, because the height changes while the browser's debugging bar slides in.
func (im *Image) toPixels(fullWidth, x, y, width, height float64) image.Rectangle {
	scale := float64(im.width) / fullWidth
	left := math.Floor(x * scale)
	top := math.Floor(y * scale)
	right := math.Ceil((x + width) * scale)
	bottom := math.Ceil((y + height) * scale)
	return image.Rect(int(left), int(top), int(right), int(bottom))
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

// Cover hides a rectangle under grey. The rectangle may be in any unit, such as CSS pixels:
// fullWidth is the width of the whole image in that unit.
func (im *Image) Cover(fullWidth, x, y, width, height float64) error {
	r := im.toPixels(fullWidth, x, y, width, height)
	if !r.Overlaps(image.Rect(0, 0, im.width, im.height)) {
		return nil
	}
	return im.paint(color.Gray{Y: 0x90}, r)
}

// Outline draws a border around a rectangle. Its arguments are those of [Image.Cover].
func (im *Image) Outline(fullWidth, x, y, width, height float64) error {
	thickness := max(im.width/400, 3)
	inner := im.toPixels(fullWidth, x, y, width, height).Inset(-thickness / 2)
	outer := inner.Inset(-thickness)
	top := image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, inner.Min.Y)
	bottom := image.Rect(outer.Min.X, inner.Max.Y, outer.Max.X, outer.Max.Y)
	left := image.Rect(outer.Min.X, outer.Min.Y, inner.Min.X, outer.Max.Y)
	right := image.Rect(inner.Max.X, outer.Min.Y, outer.Max.X, outer.Max.Y)
	red := color.RGBA{R: 0xf4, G: 0x3f, B: 0x5e, A: 0xff}
	return im.paint(red, top, bottom, left, right)
}

// shrinkToFit returns a smaller copy of the pixels, or the pixels themselves if they already fit.
func (im *Image) shrinkToFit(maxWidth, maxHeight int) (*image.RGBA, error) {
	if err := im.decode(); err != nil {
		return nil, err
	}
	scale := min(float64(maxWidth)/float64(im.width), float64(maxHeight)/float64(im.height))
	if scale >= 1 {
		return im.pixels, nil
	}
	width := max(int(math.Round(float64(im.width)*scale)), 1)
	height := max(int(math.Round(float64(im.height)*scale)), 1)
	small := image.NewRGBA(image.Rect(0, 0, width, height))
	var scaler draw.Scaler = draw.BiLinear
	if small.Rect.Dx()*im.height > maxSmoothScaling {
		scaler = draw.ApproxBiLinear
	}
	scaler.Scale(small, small.Rect, im.pixels, im.pixels.Rect, draw.Src, nil)
	return small, nil
}

// JPEG encodes the image within a size and a number of bytes, and returns its final size.
// To save bytes it first lowers the quality, and then shrinks the image.
func (im *Image) JPEG(maxWidth, maxHeight, maxBytes int) (encoded []byte, width, height int, err error) {
	unchangedJPEG := im.format == "jpeg" && im.encoded != nil
	if unchangedJPEG && im.width <= maxWidth && im.height <= maxHeight && len(im.encoded) <= maxBytes {
		return im.encoded, im.width, im.height, nil
	}
	quality := normalQuality
	for {
		pixels, err := im.shrinkToFit(maxWidth, maxHeight)
		if err != nil {
			return nil, 0, 0, err
		}
		width = pixels.Rect.Dx()
		height = pixels.Rect.Dy()
		var out bytes.Buffer
		err = jpeg.Encode(&out, pixels, &jpeg.Options{Quality: quality})
		if err != nil || out.Len() <= maxBytes {
			return out.Bytes(), width, height, err
		}
		if quality == normalQuality {
			quality = lowQuality
			continue
		}
		// The number of bytes grows roughly with the area. Aim a little below the limit.
		scale := 0.95 * math.Sqrt(float64(maxBytes)/float64(out.Len()))
		maxWidth = int(float64(width)*scale) + 1
		maxHeight = int(float64(height)*scale) + 1
	}
}

// PNG encodes the image at full size.
func (im *Image) PNG() ([]byte, error) {
	if im.format == "png" && im.encoded != nil {
		return im.encoded, nil
	}
	if err := im.decode(); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	err := encoder.Encode(&out, im.pixels)
	return out.Bytes(), err
}
