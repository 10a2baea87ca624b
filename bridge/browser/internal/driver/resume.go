package driver

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// The browser detaches the extension's debugger when a frame of another extension starts to load, such as a password
// manager's menu or the PDF viewer. The extension attaches again, and keeps the sessions' ids and settings.
// What is lost are the events in between, and the handles of objects in the page.

// The extension's events about that.
const (
	resumedEvent   = "Relay.resumed"
	displacedEvent = "Relay.displaced"
)

// menuDelay is how long after a field has got the focus a password manager may take to show its menu.
const menuDelay = 400 * time.Millisecond

// A resumption is what a tab knows of the breaks in its attachment.
type resumption struct {
	count atomic.Int64

	mu     sync.Mutex
	guards int
	last   time.Time
	// caughtUp is closed once the events that were missed in the last break have been made up for. It is nil before one.
	caughtUp chan struct{}
}

// A displacement is a break from which the extension could not resume.
type displacement struct {
	tabID int64
	at    time.Time
}

// nameDisplacement blames a failed attachment on the menu that has just displaced the last one. While such a menu keeps
// coming back, the browser leaves commands unanswered, and takes an attachment of ours for another debugger.
func (t *Tab) nameDisplacement(err error) error {
	last := t.Browser.lastDisplaced.Load()
	recent := last != nil && last.tabID == t.ID && time.Since(last.at) < 2*QuickTimeout
	if recent && IsAny(err, ErrUnresponsive, errOtherDebugger) {
		return ErrExtensionFrame
	}
	return err
}

// Resumptions counts how often the attachment was broken and resumed.
func (t *Tab) Resumptions() int64 { return t.resumption.count.Load() }

// Guard says that an agent acts in the tab, until release is called. Meanwhile other extensions' menus are set aside,
// and the page's writes fail for as long as they cannot be held.
func (t *Tab) Guard(Pass) (release func()) {
	t.countGuards(1)
	return sync.OnceFunc(func() { t.countGuards(-1) })
}

func (t *Tab) countGuards(change int) {
	r := &t.resumption
	r.mu.Lock()
	defer r.mu.Unlock()
	wasOn := r.guards > 0
	r.guards += change
	if on := r.guards > 0; on != wasOn && t.Browser.Route == ViaExtension {
		link.Send(t.Session().link, cdp.Command[Args, cdp.Empty]{Method: "Relay.guard"}, Args{"on": on})
	}
}

// AwaitMenu waits for the menu that a field may get after it was focused at some time, so that the break which comes
// with it does not fall into the next action. It returns at once in a browser that has shown no menu.
func (t *Tab) AwaitMenu(pass Pass, focused time.Time) error {
	if !t.Browser.hasMenus.Load() {
		return nil
	}
	_, err := t.Events.AwaitCondition(pass, time.Until(focused.Add(menuDelay)), func() bool {
		t.resumption.mu.Lock()
		defer t.resumption.mu.Unlock()
		return t.resumption.last.After(focused)
	})
	return err
}

// NoteMenu says that a break came after a field was focused.
func (b *Browser) NoteMenu() { b.hasMenus.Store(true) }

func (t *Tab) onResumed() {
	r := &t.resumption
	done := make(chan struct{})
	r.mu.Lock()
	r.last = time.Now()
	r.caughtUp = done
	r.mu.Unlock()
	r.count.Add(1)
	go func() {
		defer close(done)
		t.catchUp()
	}()
}

// awaitCaughtUp waits until the tab knows again which page it shows.
func (t *Tab) awaitCaughtUp(ctx context.Context) error {
	t.resumption.mu.Lock()
	done := t.resumption.caughtUp
	t.resumption.mu.Unlock()
	if done == nil {
		return nil
	}
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// catchUp makes up the events of a page that has arrived, or finished loading, during the break.
func (t *Tab) catchUp() {
	ctx, cancel := context.WithTimeout(context.Background(), QuickTimeout)
	defer cancel()
	// The tab's health is not heeded: a request that counts as held has ended with the break.
	session := t.Session().link
	t.frames.frameAttached()
	tree, err := link.Call(ctx, session, cdppage.GetFrameTree, cdp.Empty{})
	if err != nil {
		return
	}
	main := tree.FrameTree.Frame
	if t.frames.missedPage(main) {
		t.makeUpEvent(cdppage.FrameNavigated.Method, Args{"frame": main})
	}
	state, err := link.Call(ctx, session, runtime.Evaluate, runtime.EvaluateParams{
		Expression:        "document.readyState",
		ThrowOnSideEffect: new(true), // the page could have put a function of its own there
	})
	if err != nil || string(state.Result.Value) == `"loading"` {
		return
	}
	t.makeUpEvent(cdppage.DomContentEventFired.Method, Args{})
	if string(state.Result.Value) == `"complete"` {
		t.makeUpEvent(cdppage.FrameStoppedLoading.Method, Args{"frameId": main.ID})
	}
}

func (t *Tab) makeUpEvent(method string, params Args) {
	if encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions); err == nil {
		t.onEvent(t.Session().link, link.Event{Method: method, Params: encoded})
	}
}
