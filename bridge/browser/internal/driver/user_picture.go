package driver

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/geometry"
)

func pictureForUser(ctx context.Context, d *Document, el *Element) []byte {
	ctx, cancel := context.WithTimeout(ctx, UserPictureTimeout)
	defer cancel()
	state, err := d.State(ctx)
	if err != nil {
		return nil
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
		return nil
	}
	d.Tab.ensureDrawing(ctx)
	image, err := captureImage(ctx, d, params)
	if err != nil || d.Replaced() {
		return nil
	}
	if target.Width > 0 {
		_ = image.Outline(area.Width, target.X-area.X, target.Y-area.Y, target.Width, target.Height)
	}
	jpeg, _, _, _ := image.JPEG(userPictureSide, userPictureSide, MaxPictureBytes)
	return jpeg
}

// areaShowing returns the viewport, moved up or down if the target is on the page but out of view.
func areaShowing(state PageState, target geometry.Box) geometry.Box {
	area := state.Viewport
	if target.Intersect(area).Height == 0 && target.Intersect(state.WholePage()).Height > 0 {
		area.Y = max(min(target.Y-area.Height/2, state.Height-area.Height), 0)
	}
	return area
}
