package browser

import (
	"context"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/target"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// turnLimit is how long an action waits for the one before it in the same tab.
const turnLimit = 30 * time.Second

// A tab is one attachment of the debugger, and what its events have told. All clients share it.
type tab struct {
	profile   *profile
	id        int64 // the browser's own
	attached  chan struct{}
	attachErr error
	session   *link.Session
	turn      chan struct{} // held by the action that is under way
	holds     int           // guarded by profile.mu

	mu        sync.Mutex
	changed   signal
	done      map[any]bool
	mainFrame cdp.FrameID
	documents map[cdp.FrameID]*document
	remotes   map[cdp.FrameID]remoteFrame // frames in other processes
	frameless bool                        // the page is known to have no frames
	listeners map[*listener]bool
	leash     *leash
	standIn   bool // see Call.onOrigin
	dialog    *page.EventJavascriptDialogOpening
	held      int   // redirects that wait for the user
	dead      error // set for good if the tab crashed or went
	// free ends, with the reason, when the page becomes unable to answer. It is replaced once it can again.
	free    context.Context
	block   context.CancelCauseFunc
	writes  int // counts the actions
	moves   int // counts the page's changes of address
	news    news
	console *consoleLog
	leases  int
	secrets secrets
	// lastDeed is when the last action ended; lastInput leaves scripts aside.
	lastDeed, lastInput time.Time
}

type remoteFrame struct{ session, parent *link.Session }

// A listener is called with each event, under the tab's mutex.
type listener func(*link.Session, link.Event)

func newTab(p *profile, id int64) *tab {
	t := &tab{
		profile: p, id: id, attached: make(chan struct{}), turn: make(chan struct{}, 1), done: map[any]bool{},
		documents: map[cdp.FrameID]*document{}, remotes: map[cdp.FrameID]remoteFrame{}, listeners: map[*listener]bool{},
	}
	t.free, t.block = context.WithCancelCause(context.Background())
	return t
}

func (t *tab) handle(from *link.Session, e link.Event) {
	if t.update(from, e) {
		t.forget()
	}
}

// update applies an event, and reports whether it was the attachment's last.
func (t *tab) update(from *link.Session, e link.Event) (ended bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch e.Method {
	case page.FrameNavigated.Method:
		if frame := link.Decode[page.EventFrameNavigated](e).Frame; frame != nil {
			if frame.ParentID == "" && from == t.session {
				t.mainFrame, t.moves = frame.ID, t.moves+1
			}
			t.frameless = false // a page that comes back from the cache brings its frames with no word
			t.dropDocument(frame.ID)
		}
	case page.NavigatedWithinDocument.Method:
		if link.Decode[page.EventNavigatedWithinDocument](e).FrameID == t.mainFrame {
			t.moves++
		}
	case page.FrameAttached.Method:
		t.frameless = false
	case page.FrameDetached.Method:
		t.dropDocument(link.Decode[page.EventFrameDetached](e).FrameID)
	case target.AttachedToTarget.Method:
		if child := link.Decode[target.EventAttachedToTarget](e); child.TargetInfo != nil && child.TargetInfo.Type == "iframe" {
			id := cdp.FrameID(child.TargetInfo.TargetID)
			t.frameless = false
			t.remotes[id] = remoteFrame{t.profile.link.Adopt(child.SessionID, t.handle), from}
			t.dropDocument(id)
		}
	case link.Detached:
		if ended = !t.dropRemote(from) && from == t.session; ended {
			t.dead = errTabLost
		}
	case "Inspector.targetCrashed":
		if from == t.session {
			t.dead = errCrashed
		}
	case page.JavascriptDialogOpening.Method:
		t.dialog = new(link.Decode[page.EventJavascriptDialogOpening](e))
	case page.JavascriptDialogClosed.Method:
		t.dialog = nil
	case fetch.RequestPaused.Method:
		t.judge(link.Decode[fetch.EventRequestPaused](e))
	default:
		t.news.note(e, time.Since(t.lastDeed) < newsWindow || t.leash != nil)
	}
	for l := range t.listeners {
		(*l)(from, e)
	}
	t.review()
	return ended
}

// review brings free up to date and wakes those who wait. The caller holds the mutex.
func (t *tab) review() {
	var reason error
	switch {
	case t.dead != nil:
		reason = t.dead
	case t.dialog != nil:
		reason = errDialog
	case t.held > 0:
		reason = errHeld
	}
	if was := context.Cause(t.free); was != nil && was != reason { //nolint:errorlint // they are the sentinels themselves
		t.free, t.block = context.WithCancelCause(context.Background())
	}
	if reason != nil {
		t.block(reason)
	}
	t.changed.raise()
}

func (t *tab) dropDocument(frame cdp.FrameID) {
	gone := t.documents[frame]
	for id, d := range t.documents {
		if frame == t.mainFrame || d.within(gone) {
			d.replace()
			delete(t.documents, id)
		}
	}
}

func (t *tab) dropRemote(s *link.Session) (found bool) {
	delete(t.done, s)
	for id, remote := range t.remotes {
		if remote.session == s {
			delete(t.remotes, id)
			t.dropDocument(id)
			return true
		}
	}
	return false
}

func (t *tab) listen(l listener) (stop func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.listeners[&l] = true
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.listeners, &l)
	}
}

// await waits for as long as until, called under the mutex after each event, returns a time that is still to come.
func (t *tab) await(ctx context.Context, until func() time.Time) error {
	for {
		t.mu.Lock()
		wait, changed := time.Until(until()), t.changed.next()
		t.mu.Unlock()
		if wait <= 0 {
			return nil
		}
		select {
		case <-changed:
		case <-time.After(wait):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// takeTurn keeps two actions from mixing their input.
func (t *tab) takeTurn(ctx context.Context) (done func(), err error) {
	select {
	case t.turn <- struct{}{}:
		return func() { <-t.turn }, nil
	case <-time.After(turnLimit):
		return nil, fault.New(fault.TabUnresponsive, "another call is still working in this tab. Try again, or use another tab.")
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}
