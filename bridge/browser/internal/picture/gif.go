package picture

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"image/gif"
	"math"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// A GIF with no shared palette has a header of this size before its first picture, and one byte after its last.
const (
	gifHeaderSize = 13
	gifTrailer    = 0x3b
)

// A Frame is one picture of a GIF. It is kept compressed: as pixels, a minute at full size would take 600 MB.
type Frame struct {
	// block is the picture with its own palette, as it stands in the file.
	block []byte
	size  image.Point
}

// Bytes returns how much the frame adds to a file.
func (f Frame) Bytes() int { return len(f.block) }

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
	var alone bytes.Buffer
	single := &gif.GIF{Image: []*image.Paletted{quantize(pixels, colours)}, Delay: []int{0}}
	if err := gif.EncodeAll(&alone, single); err != nil {
		return Frame{}, err
	}
	return Frame{block: bytes.Clone(alone.Bytes()[gifHeaderSize : alone.Len()-1]), size: pixels.Rect.Size()}, nil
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

// GIF joins frames, each shown for its delay in hundredths of a second, in an endless loop.
// The numbers are the sections of the GIF89a specification.
func GIF(frames []Frame, delays []int) []byte {
	var width, height, size int
	for _, frame := range frames {
		width = max(width, frame.size.X)
		height = max(height, frame.size.Y)
		size += frame.Bytes()
	}
	const framing = 64 // more than the header and any frame's extension take
	file := append(make([]byte, 0, size+framing*(len(frames)+1)), "GIF89a"...)
	// 18: the screen's size, and no shared palette.
	file = binary.LittleEndian.AppendUint16(file, uint16(width))
	file = binary.LittleEndian.AppendUint16(file, uint16(height))
	file = append(file, 0, 0, 0)
	// 26: the extension that makes it loop.
	file = append(file, "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"...)
	for i, frame := range frames {
		// 23: the frame's delay.
		file = append(file, 0x21, 0xf9, 4, 0)
		file = binary.LittleEndian.AppendUint16(file, uint16(min(delays[i], math.MaxUint16)))
		file = append(file, 0, 0)
		file = append(file, frame.block...)
	}
	return append(file, gifTrailer)
}
