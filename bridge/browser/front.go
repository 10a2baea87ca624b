package browser

import (
	"context"
	"sync"

	"github.com/tabwarden/tabwarden/consent"
)

// learnFronts finds out, once, which tabs the user has in front. Events keep that up to date.
func (p *profile) learnFronts(ctx context.Context) {
	p.mu.Lock()
	known := p.frontsKnown
	p.frontsKnown = true
	p.mu.Unlock()
	if !known {
		tabs, _ := chrome[[]chromeTab](ctx, p, "tabs.query", object{"active": true})
		for _, tab := range tabs {
			p.noteFront(tab.WindowID, tab.ID)
		}
	}
}

func (p *profile) noteFront(window, tab int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if front := p.fronts[window][0]; front != tab {
		p.fronts[window] = [2]int64{tab, front}
	}
}

// inFront returns the window in which a tab is in front, or 0, and the tab that was in front before it.
func (p *profile) inFront(tab int64) (window, before int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for window, fronts := range p.fronts {
		if fronts[0] == tab {
			return window, fronts[1]
		}
	}
	return 0, 0
}

func (p *profile) selectTab(ctx context.Context, tab int64) error {
	return p.tell(ctx, "tabs.update", tab, object{"active": true})
}

// whereUserIs finds out whether the user is looking at the tab, and if not, keeps it drawing. Its window is 0 if the tab is not in front there.
func (t *tab) whereUserIs(ctx context.Context) (window int64, userIsHere bool) {
	var found chromeWindow
	var err error
	if window, _ = t.profile.inFront(t.id); window != 0 {
		found, err = chrome[chromeWindow](ctx, t.profile, "windows.get", window)
	}
	if !found.Focused || t.profile.direct != nil { // only the extension knows where the user is
		t.keepDrawing()
	}
	return window, err != nil || found.Focused
}

// askWhereUserIs starts whereUserIs, and returns a function that waits for its answer.
func (t *tab) askWhereUserIs(ctx context.Context) func() (window int64, userIsHere bool) {
	answer := sync.OnceValues(func() (int64, bool) { return t.whereUserIs(ctx) })
	go answer()
	return answer
}

// stepBack is for a mouse press. In the tab that is in front, the browser takes one for the user's and raises the
// window, which would take the keyboard from whatever they are typing in. In a tab behind it does not. So unless
// the user is in that window, another tab comes to the front until restore is called.
func (t *tab) stepBack(ctx context.Context, whereUserIs func() (int64, bool)) (restore func()) {
	p := t.profile
	id, userIsHere := whereUserIs()
	if id == 0 || userIsHere {
		return func() {}
	}
	_, before := p.inFront(t.id)
	// Only the tab that the user last had on screen is shown. Failing that, it is an empty one.
	curtain, err := chrome[chromeTab](ctx, p, "tabs.get", before)
	made := err != nil || curtain.WindowID != id || curtain.Discarded
	if made {
		curtain, err = chrome[chromeTab](ctx, p, "tabs.create", object{"url": consent.Blank, "windowId": id, "active": false})
	}
	if err == nil {
		_ = p.selectTab(ctx, curtain.ID)
	}
	return func() {
		ctx := context.WithoutCancel(ctx)
		if _ = p.selectTab(ctx, t.id); made && err == nil {
			_ = p.closeTab(ctx, curtain.ID)
		}
	}
}
