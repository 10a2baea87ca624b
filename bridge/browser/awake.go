package browser

import (
	"context"
	"maps"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// wake makes a tab behave as if it were in front, wherever it is. Left alone, a background tab
// drops input in silence and draws no frames. The page can tell, so this waits for an approval.
func (t *tab) wake(ctx context.Context) (wasAsleep bool) {
	if !t.once("wake") {
		return false
	}
	link.Send(t.session, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	t.profile.learnFronts(ctx)
	t.whereUserIs(ctx)
	return true
}

// keepDrawing has a tab that is awake draw frames even out of sight. That takes a screencast, which copies
// every frame, so a tab goes without for as long as the user is looking at it.
func (t *tab) keepDrawing() {
	if t.did("wake") && t.once("draw") {
		// The frames are never acknowledged, so they soon stop coming.
		link.Send(t.session, page.StartScreencast, page.StartScreencastParams{
			Format: page.StartScreencastFormatJpeg, Quality: new(int64(1)), MaxWidth: 16, MaxHeight: 16,
		})
	}
}

// mustDraw is for what would hang without a frame. The browser does not always say when its window loses the focus.
func (t *tab) mustDraw(ctx context.Context) {
	if t.did("wake") && !t.did("draw") {
		go t.whereUserIs(ctx)
	}
}

// userTurnedTo keeps every tab drawing but the one that the user has turned to, if any.
func (p *profile) userTurnedTo(id int64) {
	p.mu.Lock()
	tabs := maps.Clone(p.tabs)
	p.mu.Unlock()
	for _, t := range tabs {
		if t.id != id {
			t.keepDrawing()
		}
	}
}
