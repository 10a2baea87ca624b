package driver

import (
	"context"
	"image"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
	"github.com/tabwarden/tabwarden/consent"
)

// A scene is cropped and enlarged on screen, so it keeps more pixels than other pictures do.
const (
	sceneSide     = 2560
	maxSceneBytes = 4 << 20
)

func pictureForUser(ctx context.Context, d *Document, el *Element) []byte {
	return captureScene(ctx, d, el, userPictureSide, MaxPictureBytes).JPEG
}

func captureScene(ctx context.Context, d *Document, el *Element, maxSide, maxBytes int) consent.Scene {
	ctx, cancel := context.WithTimeout(ctx, UserPictureTimeout)
	defer cancel()
	state, err := d.State(ctx)
	if err != nil {
		return consent.Scene{}
	}
	var target geometry.Box
	if el != nil && el.Doc != nil && el.Role != "page" {
		if now, err := locate(ctx, el.Doc, el.ID); err == nil {
			target = state.InPage(now.Rect)
		}
	}
	area := areaShowing(state, target)
	params, err := screenshotParams(ctx, d, Capture{State: state, Area: area, Scale: state.PixelRatio})
	if err != nil {
		return consent.Scene{}
	}
	d.Tab.ensureDrawing(ctx)
	shot, err := captureImage(ctx, d, params)
	if err != nil || d.Replaced() {
		return consent.Scene{}
	}
	target = target.Moved(-area.X, -area.Y)
	if target.Width > 0 {
		_ = shot.Outline(area.Width, target.X, target.Y, target.Width, target.Height)
	}
	jpeg, width, height, err := shot.JPEG(maxSide, maxSide, maxBytes)
	if err != nil {
		return consent.Scene{}
	}
	scale := float64(width) / area.Width
	inPixels := func(p geometry.Point) image.Point { return image.Pt(int(p.X*scale), int(p.Y*scale)) }
	outlined := image.Rectangle{Min: inPixels(target.TopLeft()), Max: inPixels(target.BottomRight())}
	return consent.Scene{JPEG: jpeg, Target: outlined.Intersect(image.Rect(0, 0, width, height)), Scale: scale}
}

// areaShowing returns the viewport, moved up or down if the target is on the page but out of view.
func areaShowing(state PageState, target geometry.Box) geometry.Box {
	area := state.Viewport
	if target.Intersect(area).Height == 0 && target.Intersect(state.WholePage()).Height > 0 {
		area.Y = max(min(target.Y-area.Height/2, state.Height-area.Height), 0)
	}
	return area
}
