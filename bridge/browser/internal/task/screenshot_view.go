package task

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
)

// A ScreenshotView says how the pixels of a screenshot lie on a page.
type ScreenshotView struct {
	DocumentSerial int64
	// Area is what was pictured, counted from the top of the page.
	Area geometry.Box
	// Scale is the picture's pixels per CSS pixel.
	Scale float64
	// OfViewport is set for a picture of the whole viewport, whose points keep their place on the
	// screen when the page scrolls.
	OfViewport bool
}

// ToViewport turns a point of the screenshot into one of the viewport.
// Without a screenshot of this page, it is one already.
func (v ScreenshotView) ToViewport(
	ctx context.Context, top *driver.Document, p geometry.Point,
) (geometry.Point, error) {
	if v.DocumentSerial != top.Serial {
		return p, nil
	}
	unscaled := geometry.Point{X: p.X / v.Scale, Y: p.Y / v.Scale}
	if v.OfViewport {
		return unscaled, nil
	}
	state, err := top.State(ctx)
	if err != nil {
		return p, err
	}
	return geometry.Point{X: unscaled.X + v.Area.X - state.Viewport.X, Y: unscaled.Y + v.Area.Y - state.Viewport.Y}, nil
}

// SetScreenshot makes the session's coordinates refer to a screenshot. The zero view makes them refer to the viewport.
func (s *Session) SetScreenshot(view ScreenshotView) {
	s.ChangeSelection(func(selection *Selection) { selection.Screenshot = view })
}
