package driver

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	cdptarget "github.com/chromedp/cdproto/target"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

// turnTimeout is how long an action waits for the one before it in the same tab.
const turnTimeout = 30 * time.Second

// A Tab is one attachment of the debugger to a tab, and what its events have told. All clients share it.
type Tab struct {
	Browser *Browser
	// ID is the browser's own id, not the one that agents see.
	ID int64
	// Locals holds the features' state for as long as this attachment lasts.
	Locals locals.Set
	Events Events

	attached  chan struct{} // closed once session or attachErr is set
	attachErr error
	session   atomic.Pointer[link.Session]
	holds     int // guarded by Browser.mu

	turn       chan struct{} // filled by the action that is under way
	health     health
	frames     frameTree
	amendments amendments
	resumption resumption
	input      inputTimes
	marking    sync.Mutex // held while marks are drawn, or hidden for a screenshot

	awake   atomic.Bool // see Wake
	drawing atomic.Bool // see keepDrawing
}

func newTab(b *Browser, id int64) *Tab {
	t := &Tab{Browser: b, ID: id, attached: make(chan struct{}), turn: make(chan struct{}, 1)}
	t.health.init()
	t.frames.init()
	t.followHandOvers()
	return t
}

// PublicID returns the id by which agents know the tab.
func (t *Tab) PublicID() int64 { return t.Browser.PublicID(t.ID) }

// Session returns the session of the tab's main frame.
func (t *Tab) Session() Session { return Session{t, t.session.Load()} }

// MainFrame returns the id of the main frame. It is empty until [Tab.Top] or [Tab.FetchMainFrame] has been called.
func (t *Tab) MainFrame() cdp.FrameID { return t.frames.mainFrameID() }

// Navigations counts how often the tab has changed its address, also within one document.
func (t *Tab) Navigations() int { return t.frames.navigationCount() }

// DocumentWithSerial returns one of the tab's present documents, or nil.
func (t *Tab) DocumentWithSerial(_ Pass, serial int64) *Document {
	for _, d := range t.frames.allDocuments() {
		if d.Serial == serial {
			return d
		}
	}
	return nil
}

// Status says whether the page can answer.
func (t *Tab) Status() Status { return t.health.status() }

// TakeTurn waits for the action before this one to end, so that two actions never mix their input.
func (t *Tab) TakeTurn(pass Pass) (done func(), err error) {
	select {
	case t.turn <- struct{}{}:
		return func() { <-t.turn }, nil
	case <-time.After(turnTimeout):
		return nil, fault.New(fault.TabUnresponsive,
			"another call is still working in this tab. Try again, or use another tab.")
	case <-pass.Done():
		return nil, context.Cause(pass)
	}
}

func (t *Tab) onEvent(from *link.Session, raw link.Event) {
	event := Event{Method: raw.Method, From: Session{t, from}, params: raw}
	t.Events.dispatch(event, t.apply)
}

// apply brings the tab's own state up to date, before any listener hears of the event.
func (t *Tab) apply(event Event) {
	fromMainSession := event.From == t.Session()
	switch event.Method {
	case cdppage.FrameNavigated.Method:
		if frame := Decode[cdppage.EventFrameNavigated](event).Frame; frame != nil {
			t.frames.navigated(frame, fromMainSession && frame.ParentID == "")
		}
	case cdppage.NavigatedWithinDocument.Method:
		t.frames.navigatedWithinDocument(Decode[cdppage.EventNavigatedWithinDocument](event).FrameID)
	case cdppage.FrameAttached.Method:
		t.frames.frameAttached()
	case cdppage.FrameDetached.Method:
		t.frames.frameDetached(Decode[cdppage.EventFrameDetached](event).FrameID)
	case cdptarget.AttachedToTarget.Method:
		child := Decode[cdptarget.EventAttachedToTarget](event)
		if child.TargetInfo != nil && child.TargetInfo.Type == "iframe" && !t.frames.isPDFViewer(child.TargetInfo) {
			session := Session{t, t.Browser.link.Adopt(child.SessionID, t.onEvent)}
			t.frames.addRemote(cdp.FrameID(child.TargetInfo.TargetID), remoteFrame{session, event.From})
		}
	case Detached:
		t.frames.dropSession(event.From)
		if fromMainSession {
			t.Browser.forget(t)
			t.health.change(func(s *Status) {
				if !errors.Is(s.Dead, ErrDisplaced) {
					s.Dead = ErrTabLost
				}
			})
		}
	case resumedEvent:
		t.onResumed()
	case displacedEvent:
		t.Browser.lastDisplaced.Store(&displacement{t.ID, time.Now()})
		t.Browser.forget(t)
		t.health.change(func(s *Status) { s.Dead = ErrDisplaced })
	case "Inspector.targetCrashed":
		if fromMainSession {
			t.health.change(func(s *Status) { s.Dead = ErrCrashed })
		}
	case cdppage.JavascriptDialogOpening.Method:
		dialog := newDialog(t, Decode[cdppage.EventJavascriptDialogOpening](event))
		t.health.change(func(s *Status) { s.dialog = dialog })
	case cdppage.JavascriptDialogClosed.Method:
		t.health.change(func(s *Status) { s.dialog = nil })
	}
}
