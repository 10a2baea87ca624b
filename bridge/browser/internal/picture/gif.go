package picture

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/gif"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A Frame is one picture of a GIF.
type Frame struct{ pixels *image.Paletted }

// Frame makes a GIF frame that fits a size and has at most the given number of colours. The caption may be empty.
func (im *Image) Frame(width, height, colours int, caption string) (Frame, error) {
	pixels, err := im.shrinkToFit(width, height)
	if err != nil {
		return Frame{}, err
	}
	if caption != "" {
		if err := writeCaption(pixels, caption); err != nil {
			return Frame{}, err
		}
	}
	return Frame{quantize(pixels, colours)}, nil
}

// writeCaption writes white text on a black bar along the bottom edge.
func writeCaption(pixels *image.RGBA, caption string) error {
	parsed, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return err
	}
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: 14, DPI: 72})
	if err != nil {
		return err
	}
	bar := pixels.Rect
	bar.Min.Y = bar.Max.Y - 26
	draw.Draw(pixels, bar, image.Black, image.Point{}, draw.Src)
	drawer := font.Drawer{Dst: pixels, Src: image.White, Face: face, Dot: fixed.P(8, bar.Max.Y-8)}
	drawer.DrawString(caption)
	return nil
}

// A bucket collects the pixels whose red, green and blue agree in their top four bits.
type bucket struct {
	count            int
	red, green, blue int // sums over the pixels
	paletteIndex     int
}

// bucketIndex takes the bytes of one RGBA pixel.
func bucketIndex(pixel []uint8) int {
	return int(pixel[0]>>4)<<8 | int(pixel[1]>>4)<<4 | int(pixel[2]>>4)
}

func (b *bucket) add(pixel []uint8) {
	b.count++
	b.red += int(pixel[0])
	b.green += int(pixel[1])
	b.blue += int(pixel[2])
}

func (b *bucket) mean() color.RGBA {
	return color.RGBA{R: uint8(b.red / b.count), G: uint8(b.green / b.count), B: uint8(b.blue / b.count), A: 0xff}
}

// quantize keeps the most common colours, and replaces each other colour with the nearest of them.
// Web pages consist mostly of flat areas, so that looks better than dithering to a fixed palette.
func quantize(pixels *image.RGBA, colours int) *image.Paletted {
	const bytesPerPixel = 4
	var buckets [1 << 12]bucket
	var used []*bucket
	for i := 0; i < len(pixels.Pix); i += bytesPerPixel {
		pixel := pixels.Pix[i:]
		b := &buckets[bucketIndex(pixel)]
		if b.count == 0 {
			used = append(used, b)
		}
		b.add(pixel)
	}

	slices.SortFunc(used, func(a, b *bucket) int { return cmp.Compare(b.count, a.count) })
	var palette color.Palette
	for _, b := range used {
		mean := b.mean()
		if len(palette) < colours {
			palette = append(palette, mean)
		}
		b.paletteIndex = palette.Index(mean)
	}

	paletted := image.NewPaletted(pixels.Rect, palette)
	for i := range paletted.Pix {
		pixel := pixels.Pix[i*bytesPerPixel:]
		paletted.Pix[i] = uint8(buckets[bucketIndex(pixel)].paletteIndex)
	}
	return paletted
}

// GIF encodes frames, each shown for its delay in hundredths of a second.
func GIF(frames []Frame, delays []int) ([]byte, error) {
	animation := gif.GIF{Delay: delays}
	for _, frame := range frames {
		animation.Image = append(animation.Image, frame.pixels)
		animation.Config.Width = max(animation.Config.Width, frame.pixels.Rect.Dx())
		animation.Config.Height = max(animation.Config.Height, frame.pixels.Rect.Dy())
	}
	var out bytes.Buffer
	err := gif.EncodeAll(&out, &animation)
	return out.Bytes(), err
}
