package consentdialog

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/consent"
)

func TestCropArea(t *testing.T) {
	for name, c := range map[string]struct {
		target image.Rectangle
		scale  float64
		want   image.Rectangle
	}{
		"in the middle":     {image.Rect(980, 490, 1020, 510), 1, image.Rect(750, 400, 1250, 600)},
		"on a dense screen": {image.Rect(980, 490, 1020, 510), 2, image.Rect(500, 300, 1500, 700)},
		"in a corner":       {image.Rect(1960, 980, 2000, 1000), 1, image.Rect(1500, 800, 2000, 1000)},
		"too tall":          {image.Rect(900, 316, 1100, 684), 1, image.Rect(500, 300, 1500, 700)},
		"all of the page":   {image.Rect(0, 0, 2000, 1000), 1, image.Rect(0, 0, 2000, 1000)},
		"none":              {image.Rectangle{}, 1, image.Rect(0, 0, 2000, 800)},
	} {
		got := cropArea(image.Rect(0, 0, 2000, 1000), consent.Scene{Target: c.target, Scale: c.scale}, fyne.NewSize(500, 200))
		if got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestThePictureIsCroppedAndCanBeEnlarged(t *testing.T) {
	whole := image.Rect(0, 0, 1600, 900)
	var picture bytes.Buffer
	if err := jpeg.Encode(&picture, image.NewGray(whole), nil); err != nil {
		t.Fatal(err)
	}
	p := click()
	p.Scene = func(context.Context) consent.Scene {
		return consent.Scene{JPEG: picture.Bytes(), Target: image.Rect(700, 400, 760, 430), Scale: 1}
	}
	a := open(t, p)
	a.app.Until("the picture", func() bool { return a.picture.whole != nil })
	shown := uitest.All[*canvas.Image](a.picture.frame.Container)[0]
	if pixels := shown.Image.Bounds().Dx(); float32(pixels) != shown.Size().Width {
		t.Errorf("%d pixels of the page are drawn %v wide", pixels, shown.Size().Width)
	}
	isOpen := func(w fyne.Window) bool { return slices.Contains(a.app.Driver().AllWindows(), w) }

	uitest.Click(a.picture)
	enlarged := a.picture.enlarged
	if got := enlarged.Content().(*canvas.Image).Image.Bounds(); got != whole {
		t.Errorf("the enlarged picture shows %v", got)
	}
	enlarged.Canvas().OnTypedKey()(&fyne.KeyEvent{Name: fyne.KeyEscape})
	if isOpen(enlarged) || !isOpen(a.window) {
		t.Error("Esc did not close the enlarged picture alone")
	}

	a.awaitArming()
	a.chord()
	a.press(fyne.KeyLeft, fyne.KeyLeft, fyne.KeyLeft, fyne.KeyLeft, fyne.KeyReturn)
	enlarged = a.picture.enlarged
	a.withdraw()
	a.expect(t, consent.Deny)
	if enlarged == nil || isOpen(enlarged) {
		t.Error("the keyboard did not enlarge the picture, or it has outlived the dialog")
	}
}
