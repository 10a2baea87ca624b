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

// Frame shrinks the picture to fit a size and a number of colours, with a caption if there is one.
func (im *Image) Frame(width, height, colours int, caption string) (Frame, error) {
	pixels, err := im.fitted(width, height)
	if err == nil && caption != "" {
		err = writeCaption(pixels, caption)
	}
	if err != nil {
		return Frame{}, err
	}
	return Frame{reduce(pixels, colours)}, nil
}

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
	(&font.Drawer{Dst: pixels, Src: image.White, Face: face, Dot: fixed.P(8, bar.Max.Y-8)}).DrawString(caption)
	return nil
}

// reduce keeps the commonest colours. Pages are mostly flat, so that looks better than dithering to a fixed palette.
func reduce(pixels *image.RGBA, colours int) *image.Paletted {
	type bucket struct{ count, red, green, blue, index int }
	var buckets [1 << 12]bucket
	bucketAt := func(i int) *bucket {
		return &buckets[int(pixels.Pix[i]>>4)<<8|int(pixels.Pix[i+1]>>4)<<4|int(pixels.Pix[i+2]>>4)]
	}
	var used []*bucket
	for i := 0; i < len(pixels.Pix); i += 4 {
		b := bucketAt(i)
		if b.count == 0 {
			used = append(used, b)
		}
		b.count, b.red, b.green, b.blue = b.count+1, b.red+int(pixels.Pix[i]), b.green+int(pixels.Pix[i+1]), b.blue+int(pixels.Pix[i+2])
	}
	slices.SortFunc(used, func(a, b *bucket) int { return cmp.Compare(b.count, a.count) })
	var palette color.Palette
	for _, b := range used {
		mean := color.RGBA{R: uint8(b.red / b.count), G: uint8(b.green / b.count), B: uint8(b.blue / b.count), A: 0xff}
		if len(palette) < colours {
			palette = append(palette, mean)
		}
		b.index = palette.Index(mean)
	}
	reduced := image.NewPaletted(pixels.Rect, palette)
	for i := range reduced.Pix {
		reduced.Pix[i] = uint8(bucketAt(4 * i).index)
	}
	return reduced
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
