package driver

import (
	"cmp"
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/picture"
)

const (
	// MaxPictureBytes is the largest JPEG that is given out. Model APIs refuse or shrink larger ones.
	MaxPictureBytes = 700 << 10
	jpegQuality     = 80
	// UserPictureTimeout bounds the pictures that are for the user. No call waits for them.
	UserPictureTimeout = 5 * time.Second
	userPictureSide    = 1280
)

// A Capture describes a screenshot of a page.
type Capture struct {
	// State is the page's, from just before.
	State PageState
	// Area counts from the top of the page.
	Area geometry.Box
	// Scale is the picture's pixels per CSS pixel.
	Scale    float64
	Lossless bool
}

// Screenshot pictures the page. It paints over secret fields, and over the frames whose origins are not allowed.
// Masked counts those frames.
func (d *Document) Screenshot(
	pass Pass, capture Capture, allowed OriginFilter,
) (image *picture.Image, masked int, err error) {
	params, err := screenshotParams(pass, d, capture)
	if err != nil {
		return nil, 0, err
	}
	d.Tab.ensureDrawing(pass)
	defer d.Tab.hideMarks(pass)()
	// Masks are found before and after, so that one which moves or loads meanwhile is covered too.
	before, err := findMasks(pass, d, allowed)
	if err != nil {
		return nil, 0, err
	}
	image, err = captureImage(pass, d, params)
	if err != nil {
		return nil, 0, err
	}
	after, err := findMasks(pass, d, allowed)
	boxes := append(sweptBoxes(before.frames, after.frames), sweptBoxes(before.fields, after.fields)...)
	switch {
	case err != nil:
		return nil, 0, err
	case d.Replaced():
		return nil, 0, ErrReplaced
	case len(boxes) == 0:
		return image, 0, nil
	}
	// The boxes count from the viewport, which must not have scrolled if the picture's
	// area counts from the page.
	if params.Clip != nil {
		now, err := d.State(pass)
		if err != nil || now.Viewport.TopLeft() != capture.State.Viewport.TopLeft() {
			return nil, 0, cmp.Or(err, ErrReplaced)
		}
	}
	if err := paintOver(image, capture, boxes); err != nil {
		return nil, 0, err
	}
	return image, len(after.frames), nil
}

func paintOver(image *picture.Image, capture Capture, boxes []geometry.Box) error {
	margin := 2.0
	if !capture.State.Viewport.Contains(capture.Area) {
		margin = 20 // the scroll bars go, and the page shifts into their room
	}
	for _, box := range boxes {
		box = capture.State.InPage(box).Moved(-capture.Area.X, -capture.Area.Y).Grown(margin)
		if err := image.Cover(capture.Area.Width, box.X, box.Y, box.Width, box.Height); err != nil {
			return err
		}
	}
	return nil
}

func screenshotParams(ctx context.Context, d *Document, capture Capture) (cdppage.CaptureScreenshotParams, error) {
	params := cdppage.CaptureScreenshotParams{Format: cdppage.CaptureScreenshotFormatPng, OptimizeForSpeed: new(true)}
	if !capture.Lossless {
		params.Format = cdppage.CaptureScreenshotFormatJpeg
		params.Quality = new(int64(jpegQuality))
	}
	// A clip makes the browser resize the view for a moment, so the plain viewport goes without one.
	area := capture.Area
	if area == capture.State.Viewport {
		return params, nil
	}
	metrics, err := call(ctx, d.Tab.Session(), QuickTimeout, cdppage.GetLayoutMetrics, cdp.Empty{})
	if err != nil {
		return params, err
	}
	zoom := cmp.Or(metrics.CSSVisualViewport.Zoom, 1)
	params.Clip = &cdppage.Viewport{
		X:      area.X * zoom,
		Y:      area.Y * zoom,
		Width:  area.Width * zoom,
		Height: area.Height * zoom,
		Scale:  capture.Scale / capture.State.PixelRatio,
	}
	params.CaptureBeyondViewport = new(!capture.State.Viewport.Contains(area))
	return params, nil
}

func captureImage(ctx context.Context, d *Document, params cdppage.CaptureScreenshotParams) (*picture.Image, error) {
	shot, err := call(ctx, d.Tab.Session(), WorkTimeout, cdppage.CaptureScreenshot, params)
	if err != nil {
		return nil, err
	}
	return picture.New(shot.Data)
}
