package browser

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/picture"
	"github.com/tabwarden/tabwarden/consent"
)

// userPictureLimit bounds the pictures that are for the user. No call waits for them.
const userPictureLimit = 5 * time.Second

// promptPicture pictures the page for the user, with the target outlined. It scrolls nothing, and returns nil if it fails.
func (s scene) promptPicture(ctx context.Context, el *element) []byte {
	ctx, cancel := context.WithTimeout(ctx, userPictureLimit)
	defer cancel()
	state, err := s.top.state(ctx)
	if err != nil {
		return nil
	}
	area := state.Viewport
	var target Box
	if el != nil && el.doc != nil && el.Role != "page" {
		if now, err := el.doc.locate(ctx, el.ID); err == nil {
			target = now.Rect.moved(area.X, area.Y)
		}
		if whole := (Box{0, 0, state.Width, state.Height}); target.overlap(area).Height == 0 && target.overlap(whole).Height > 0 {
			area.Y = max(min(target.Y-area.Height/2, state.Height-area.Height), 0)
		}
	}
	image, _, err := s.top.capture(ctx, state, area, state.PixelRatio, false, nil)
	if err != nil {
		return nil
	}
	if target.Width > 0 {
		_ = image.Outline(area.Width, target.X-area.X, target.Y-area.Y, target.Width, target.Height)
	}
	return forUser(image)
}

func forUser(image *picture.Image) []byte {
	jpeg, _, _, _ := image.JPEG(1280, 1280, maxShotBytes)
	return jpeg
}

// keepEvidence pictures the page after a write, for the log and for a GIF that is being made of the actions.
func (c *Call) keepEvidence(d *deed) {
	c.filmAction(d)
	if !c.hub.config.KeepsPictures() || c.last.Needs[0].Scope == consent.PageRead {
		return
	}
	release, entry := d.tab.hold(), d.pass.Entry()
	go func() {
		defer release()
		ctx, cancel := context.WithTimeout(context.Background(), userPictureLimit)
		defer cancel()
		top, err := d.tab.top(ctx)
		if err != nil || c.hub.gate.Forbids(top.origin) {
			return
		}
		if jpeg := (scene{top: top}).promptPicture(ctx, nil); jpeg != nil {
			c.hub.config.KeepPicture(entry, jpeg)
		}
	}()
}
