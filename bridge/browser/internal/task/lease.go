package task

import (
	"context"

	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
)

// A Lease lets work go on in a tab after its call has returned. It ends with the task, a revocation,
// a block, the tab, the tab's leaving the origin, a hand-over, or End.
type Lease struct {
	// Pass ends when the lease does.
	Pass   driver.Pass
	Tab    *driver.Tab
	Origin string
	End    context.CancelFunc
}

// NewLease starts a lease on the page that a tab shows.
func NewLease(pass driver.Pass, top *driver.Document) *Lease {
	l := NewLeaseForOrigin(pass, top.Tab, top.Origin)
	if top.Replaced() || top.Tab.Status().HandedOver() { // that happened before we were listening
		l.End()
	}
	go l.LearnSecrets()
	return l
}

// NewLeaseForOrigin starts a lease on a page that the tab is about to load.
func NewLeaseForOrigin(pass driver.Pass, tab *driver.Tab, origin string) *Lease {
	leased, releasePass := pass.Lease()
	l := &Lease{Tab: tab, Origin: origin}
	l.Pass, l.End = leased.WithCancel()
	releaseTab := tab.Hold()
	stopListening := tab.Events.Listen(l.Pass, l.onEvent)
	stopWatching := secrets.Of(tab).Watch()
	context.AfterFunc(l.Pass, func() {
		stopWatching()
		stopListening()
		releasePass()
		releaseTab()
	})
	return l
}

// Ended reports whether the lease is over.
func (l *Lease) Ended() bool { return l.Pass.Err() != nil }

// Listen calls the listener with the tab's events for as long as the lease lasts.
func (l *Lease) Listen(listener driver.Listener) {
	stop := l.Tab.Events.Listen(l.Pass, func(event driver.Event) {
		if !l.Ended() {
			listener(event)
		}
	})
	context.AfterFunc(l.Pass, stop)
}

func (l *Lease) onEvent(event driver.Event) {
	switch event.Method {
	case cdppage.FrameNavigated.Method:
		frame := driver.Decode[cdppage.EventFrameNavigated](event).Frame
		if frame != nil && frame.ID == l.Tab.MainFrame() && driver.FrameSite(frame) != l.Origin {
			l.End()
		}
	case driver.HandedOver:
		l.End()
	case cdppage.DomContentEventFired.Method:
		go l.LearnSecrets()
	}
	if l.Tab.Status().Dead != nil {
		l.End()
	}
}

// LearnSecrets notes the page's secret fields, so that what the user types there by hand is hidden too.
func (l *Lease) LearnSecrets() {
	if top, err := l.Tab.Top(l.Pass); err == nil && top.Origin == l.Origin {
		secrets.Learn(l.Pass, top)
	}
}

// ReloadAfterLease reloads a page if it is still there when a lease of the pass ends.
// Nothing else takes code out of a page.
func ReloadAfterLease(pass driver.Pass, top *driver.Document) {
	lease, releaseLease := pass.Lease()
	releaseTab := top.Tab.Hold()
	go func() {
		defer releaseTab()
		defer releaseLease()
		select {
		case <-top.Done():
			return
		case <-lease.Done():
			top.Tab.Browser.AwaitGivenBack(top.Tab.ID) // a reload would wipe what the user is entering
		}
		select {
		case <-top.Done():
		default:
			_ = top.Tab.Browser.Do(lease.ForCleanup(), "tabs.reload", top.Tab.ID)
		}
	}()
}
