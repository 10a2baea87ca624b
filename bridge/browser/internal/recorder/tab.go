package recorder

import (
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// reactionTime is how soon after the user's input a navigation counts as the page's reaction to it.
// A call of history.back(), and a frame's link to the top, are not announced in any other way.
const reactionTime = 300 * time.Millisecond

// A recordedTab turns the events of one tab into moments. Only its listener touches the fields after stop.
type recordedTab struct {
	recording *recording
	tab       *driver.Tab
	// stop lets go of the tab. It is nil once that is done.
	stop func()

	// requestedURL is the address that the page itself last asked for.
	requestedURL string
	started      cdppage.EventFrameStartedNavigating
	dialog       driver.Dialog
	lastInput    time.Time
}

func listenToTab(r *recording, tab *driver.Tab, detach func()) *recordedTab {
	recorded := &recordedTab{recording: r, tab: tab}
	stopListening := tab.Events.Listen(r.pass, recorded.onEvent)
	recorded.stop = func() {
		stopListening()
		detach()
	}
	tab.Session().ReportRequests(r.pass)
	return recorded
}

// attached reports whether the tab's events are still coming. It is false for nil.
func (t *recordedTab) attached() bool { return t != nil && t.stop != nil && t.tab.Attached() }

// release lets go of the tab. It does nothing for nil.
func (t *recordedTab) release() {
	if t != nil && t.stop != nil {
		t.stop()
		t.stop = nil
	}
}

func (t *recordedTab) add(m Moment) {
	m.TabID = t.tab.ID
	t.recording.timeline.add(m)
}

func (t *recordedTab) addArrival(address string) {
	t.add(Moment{Step: flow.Step{Site: driver.SiteOf(address)}, Arrived: true})
}

// pollSoon is for an event after which there may be a new tab or document to arm.
func (t *recordedTab) pollSoon() {
	select {
	case t.recording.pollNow <- struct{}{}:
	default:
	}
}

func (t *recordedTab) onEvent(event driver.Event) {
	switch event.Method {
	case runtime.BindingCalled.Method:
		t.onUserInput(driver.Decode[runtime.EventBindingCalled](event))
	case network.RequestWillBeSent.Method:
		sent := driver.Decode[driver.RequestEvent](event)
		if sent.Type == "Document" && sent.FrameID == t.tab.MainFrame() && sent.RedirectResponse != nil {
			t.addArrival(sent.RedirectResponse.URL)
		}
	case driver.TabOpened:
		t.recording.timeline.add(Moment{Step: flow.Step{Kind: flow.SwitchTab}, TabID: driver.Decode[driver.Popup](event).ID})
		t.pollSoon()
	case cdppage.JavascriptDialogOpening.Method:
		if dialog := t.tab.Dialog(); dialog != nil {
			t.dialog = *dialog
		}
	case cdppage.JavascriptDialogClosed.Method:
		t.lastInput = time.Now()
		t.add(answerTo(t.dialog, driver.Decode[cdppage.EventJavascriptDialogClosed](event)))
		t.pollSoon()
	case cdppage.FrameRequestedNavigation.Method, cdppage.FrameStartedNavigating.Method,
		cdppage.NavigatedWithinDocument.Method, cdppage.FrameNavigated.Method:
		t.onNavigationEvent(event)
		t.pollSoon()
	case cdppage.FrameStoppedLoading.Method, cdppage.DomContentEventFired.Method, driver.Detached:
		t.pollSoon()
	}
}

func (t *recordedTab) onUserInput(called runtime.EventBindingCalled) {
	seen, valid := t.recording.documents.inputFrom(called)
	if !valid {
		return
	}
	if seen.Command != "" {
		select {
		case t.recording.commands <- seen.Command:
		default: // a listener must not wait
		}
		return
	}
	m, valid := seen.moment()
	if !valid {
		return
	}
	if m.Kind != flow.Scroll { // a scroll glides on while the user types an address, and leads nowhere
		t.lastInput = time.Now()
	}
	t.add(m)
}

func (t *recordedTab) onNavigationEvent(event driver.Event) {
	mainFrame := t.tab.MainFrame()
	switch event.Method {
	case cdppage.FrameRequestedNavigation.Method:
		if requested := driver.Decode[cdppage.EventFrameRequestedNavigation](event); requested.FrameID == mainFrame {
			t.requestedURL = requested.URL
		}
	case cdppage.FrameStartedNavigating.Method:
		if started := driver.Decode[cdppage.EventFrameStartedNavigating](event); started.FrameID == mainFrame {
			t.started = started
		}
	case cdppage.NavigatedWithinDocument.Method:
		if navigated := driver.Decode[cdppage.EventNavigatedWithinDocument](event); navigated.FrameID == mainFrame {
			t.onCommitted(navigated.URL)
		}
	case cdppage.FrameNavigated.Method:
		if frame := driver.Decode[cdppage.EventFrameNavigated](event).Frame; frame != nil && frame.ID == mainFrame {
			t.onCommitted(frame.URL)
		}
	}
}

// onCommitted adds a step for a navigation that the user made in the browser's own controls, and none
// for one that the page made.
func (t *recordedTab) onCommitted(address string) {
	byPage := t.started.URL == "" || t.started.URL == t.requestedURL || time.Since(t.lastInput) < reactionTime
	switch {
	case byPage:
	case strings.HasPrefix(string(t.started.NavigationType), "reload"):
		t.add(Moment{Step: flow.Step{Kind: flow.Reload}})
	default:
		t.add(Moment{Step: flow.Step{Kind: flow.Navigate, URL: t.started.URL}})
	}
	t.addArrival(address)
	t.started = cdppage.EventFrameStartedNavigating{}
	t.requestedURL = ""
}

func answerTo(dialog driver.Dialog, closed cdppage.EventJavascriptDialogClosed) Moment {
	dismissed := !closed.Result && dialog.Type != cdppage.DialogTypeAlert
	m := Moment{Step: flow.Step{Kind: flow.Dialog, Site: dialog.Site, Dismiss: dismissed}}
	if dialog.Type == cdppage.DialogTypePrompt && closed.Result {
		m.Value = closed.UserInput
		m.Label = consent.Plain(dialog.Message, 80)
		m.Secret = consent.LooksSecret(dialog.Message)
		m.Risks = risksOf(approval.LabelWarnings(dialog.Message))
	}
	return m
}
