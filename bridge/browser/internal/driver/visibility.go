package driver

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/emulation"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// activeTabs remembers which tab is in front in each window, and which was before it.
type activeTabs struct {
	fetched atomic.Bool // whether the browser has been asked once; events keep it up to date from then on

	mu       sync.Mutex
	byWindow map[int64]ActiveTab
}

// An ActiveTab is the tab that is in front in a window.
type ActiveTab struct {
	WindowID, TabID int64
	// PreviousID is the tab that was in front before it, or 0.
	PreviousID int64
}

func (a *activeTabs) note(windowID, tabID int64) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.byWindow == nil {
		a.byWindow = map[int64]ActiveTab{}
	}
	if previous := a.byWindow[windowID].TabID; previous != tabID {
		a.byWindow[windowID] = ActiveTab{windowID, tabID, previous}
	}
}

// WhereActive says in which window a tab is in front. The result is zero if it is in none.
func (b *Browser) WhereActive(tabID int64) ActiveTab {
	b.active.mu.Lock()
	defer b.active.mu.Unlock()
	for _, active := range b.active.byWindow {
		if active.TabID == tabID {
			return active
		}
	}
	return ActiveTab{}
}

func (b *Browser) fetchActiveTabs(ctx context.Context) {
	if b.active.fetched.Swap(true) {
		return
	}
	active, _ := chrome[[]ChromeTab](ctx, b, "tabs.query", Args{"active": true})
	for _, tab := range active {
		b.active.note(tab.WindowID, tab.ID)
	}
}

// keepDrawingAllBut is for when the user turns to one tab, or to none of them.
func (b *Browser) keepDrawingAllBut(tabID int64) {
	for id, t := range b.attachedTabs() {
		if id != tabID {
			t.keepDrawing()
		}
	}
}

// Wake makes a tab behave as if it were in front, wherever it is. Left alone, a background tab
// drops input in silence and draws no frames. The page can tell, which is why this takes a pass.
func (t *Tab) Wake(pass Pass) (wasAsleep bool) {
	if pass.Err() != nil || t.awake.Swap(true) {
		return false
	}
	params := emulation.SetFocusEmulationEnabledParams{Enabled: true}
	link.Send(t.Session().link, emulation.SetFocusEmulationEnabled, params)
	t.Browser.fetchActiveTabs(pass)
	t.checkAttention(pass)
	return true
}

// keepDrawing has a tab that is awake draw frames even out of sight. That takes a screencast, which copies
// every frame, so a tab goes without one for as long as the user is looking at it.
func (t *Tab) keepDrawing() {
	if !t.awake.Load() || t.drawing.Swap(true) {
		return
	}
	// The frames are never acknowledged, so they soon stop coming.
	link.Send(t.Session().link, cdppage.StartScreencast, cdppage.StartScreencastParams{
		Format:    cdppage.StartScreencastFormatJpeg,
		Quality:   new(int64(1)),
		MaxWidth:  16,
		MaxHeight: 16,
	})
}

// EnsureDrawing is for a command that would hang without a frame.
// It checks again where the user is, because the browser does not always say when its window loses the focus.
func (t *Tab) EnsureDrawing(pass Pass) { t.ensureDrawing(pass) }

func (t *Tab) ensureDrawing(ctx context.Context) {
	if t.awake.Load() && !t.drawing.Load() {
		go t.checkAttention(ctx)
	}
}

// Attention says whether the user is looking at a tab.
type Attention struct {
	// WindowID is the window in which the tab is in front, or 0.
	WindowID int64
	// UserIsHere is set if that window has the focus, or if that is not known.
	UserIsHere bool
}

// CheckAttention starts to find out whether the user is looking at the tab.
// The function that it returns waits for the answer.
func (t *Tab) CheckAttention(pass Pass) func() Attention {
	answer := sync.OnceValue(func() Attention { return t.checkAttention(pass) })
	go answer()
	return answer
}

// checkAttention also keeps the tab drawing if the user is not looking at it.
func (t *Tab) checkAttention(ctx context.Context) Attention {
	windowID := t.Browser.WhereActive(t.ID).WindowID
	var window ChromeWindow
	var err error
	if windowID != 0 {
		window, err = chrome[ChromeWindow](ctx, t.Browser, "windows.get", windowID)
	}
	// Only the extension knows where the user is.
	if !window.Focused || t.Browser.Route != ViaExtension {
		t.keepDrawing()
	}
	return Attention{WindowID: windowID, UserIsHere: err != nil || window.Focused}
}
