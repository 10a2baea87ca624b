package driver

import (
	"sync"
	"time"

	cdpinput "github.com/chromedp/cdproto/input"
)

// A page cannot tell our input from the user's. So input that it reports counts as ours while we send that kind.

const (
	// UserQuietTime is how long the user must have left a tab alone before an agent goes on there.
	UserQuietTime = 3 * time.Second
	// reportDelay is how long after the browser has confirmed our input the page's report of it may still come.
	reportDelay = 150 * time.Millisecond
	// wheelDelay is longer, because the browser confirms a turn of the wheel before the page has seen it.
	wheelDelay = time.Second
)

// An InputKind is the type of a DOM event that only input causes.
type InputKind string

// The kinds of input that a page reports.
const (
	KeyDown     InputKind = "keydown"
	PointerDown InputKind = "pointerdown"
	Wheel       InputKind = "wheel"
)

// inputTimes says until when we were sending keys and mouse events, and when the user last did.
type inputTimes struct {
	mu                sync.Mutex
	keys, mouse, user time.Time
}

// noteCommand is told of each command. One that is input counts as being sent for that much longer.
func (i *inputTimes) noteCommand(method string, lasts time.Duration) {
	i.mu.Lock()
	defer i.mu.Unlock()
	switch method {
	case cdpinput.DispatchKeyEvent.Method:
		i.keys = time.Now().Add(lasts)
	case cdpinput.DispatchMouseEvent.Method:
		i.mouse = time.Now().Add(lasts)
	}
}

// NoteInput takes a page's report of input, and reports whether that was the user's.
func (t *Tab) NoteInput(kind InputKind) (byUser bool) {
	t.input.mu.Lock()
	defer t.input.mu.Unlock()
	oursUntil := t.input.mouse.Add(reportDelay)
	switch kind {
	case KeyDown:
		oursUntil = t.input.keys.Add(reportDelay)
	case Wheel:
		oursUntil = t.input.mouse.Add(wheelDelay)
	}
	byUser = time.Now().After(oursUntil)
	if byUser {
		t.input.user = time.Now()
	}
	return byUser
}

// QuietIn returns how much longer the user must leave the tab alone. It is zero if they have, or for a nil tab.
func (t *Tab) QuietIn() time.Duration {
	if t == nil {
		return 0
	}
	t.input.mu.Lock()
	defer t.input.mu.Unlock()
	return max(time.Until(t.input.user.Add(UserQuietTime)), 0)
}

// ActivateUnlessBusy is [Browser.ActivateTab], except that a user who is at work in the tab's window keeps
// their own tab in front, and so the keyboard. Only the extension can tell that.
func (b *Browser) ActivateUnlessBusy(pass Pass, tab ChromeTab) error {
	if b.Route == ViaExtension {
		if busy, _ := Chrome[bool](pass, b, "user.isBusyIn", tab.WindowID); busy {
			return nil
		}
	}
	return b.ActivateTab(pass, tab.ID)
}
