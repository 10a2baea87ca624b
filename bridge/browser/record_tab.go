package browser

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// A watchedTab turns the events of one recorded tab into moments. The tab's mutex guards what follows stop.
type watchedTab struct {
	recording *recording
	tab       *tab
	stop      func()

	requested  string // the address that the page itself last asked for
	started    page.EventFrameStartedNavigating
	dialog     page.EventJavascriptDialogOpening
	dialogSite string
	lastInput  time.Time
}

type redirected struct {
	Type    string      `json:"type"`
	FrameID cdp.FrameID `json:"frameId"`
	From    struct {
		URL string `json:"url"`
	} `json:"redirectResponse"`
}

// release lets go of the tab. W may be nil.
func (w *watchedTab) release() {
	if w != nil && w.tab != nil {
		w.stop()
		w.tab = nil
	}
}

// watch attaches to a tab, or does so again after it has shown a page that cannot be attached to.
func (k *recording) watch(ctx context.Context, found chromeTab) {
	w := k.tabs[found.ID]
	if w == nil || w.tab == nil || k.profile.attachedTab(found.ID) != w.tab {
		w.release()
		t, detach, err := k.profile.attach(ctx, found.ID)
		if err != nil {
			return
		}
		again := w != nil
		w = &watchedTab{recording: k, tab: t}
		k.tabs[found.ID] = w
		opening := Moment{Step: flow.Step{Kind: flow.Navigate, URL: found.address()}, TabID: found.ID}
		if !again { // it becomes no step if a page has opened the tab
			opening.Page = opening.URL
		}
		k.add(opening)
		unlisten := t.listen(func(_ *link.Session, e link.Event) { w.note(t, e) })
		w.stop = func() {
			unlisten()
			detach()
		}
		t.reportRequests(t.session)
	}
	k.arm(ctx, w.tab)
}

func (w *watchedTab) note(t *tab, e link.Event) {
	add := func(m Moment) {
		m.TabID = t.id
		w.recording.add(m)
	}
	switch e.Method {
	case runtime.BindingCalled.Method:
		if m, ok := w.recording.read(link.Decode[runtime.EventBindingCalled](e)); ok {
			if m.Kind != flow.Scroll { // it glides on while the user types an address, and leads nowhere
				w.lastInput = time.Now()
			}
			add(m)
		}
		return
	case "chrome.tabOpened":
		w.recording.add(Moment{Step: flow.Step{Kind: flow.SwitchTab}, TabID: link.Decode[popup](e).ID})
	case page.JavascriptDialogOpening.Method:
		w.dialog, w.dialogSite = *t.dialog, t.dialogSite()
	case page.JavascriptDialogClosed.Method:
		w.lastInput = time.Now()
		add(w.answered(link.Decode[page.EventJavascriptDialogClosed](e)))
	case network.RequestWillBeSent.Method:
		if r := link.Decode[redirected](e); r.Type == "Document" && r.FrameID == t.mainFrame && r.From.URL != "" {
			add(Moment{Step: flow.Step{Site: siteOf(r.From.URL)}, Arrived: true})
		}
		return
	case page.FrameRequestedNavigation.Method:
		if r := link.Decode[page.EventFrameRequestedNavigation](e); r.FrameID == t.mainFrame {
			w.requested = r.URL
		}
	case page.FrameStartedNavigating.Method:
		if s := link.Decode[page.EventFrameStartedNavigating](e); s.FrameID == t.mainFrame {
			w.started = s
		}
	case page.NavigatedWithinDocument.Method:
		if n := link.Decode[page.EventNavigatedWithinDocument](e); n.FrameID == t.mainFrame {
			w.committed(n.URL, add)
		}
	case page.FrameNavigated.Method:
		if frame := link.Decode[page.EventFrameNavigated](e).Frame; frame != nil && frame.ID == t.mainFrame {
			w.committed(frame.URL, add)
		}
	case page.FrameStoppedLoading.Method, page.DomContentEventFired.Method, link.Detached:
	default:
		return
	}
	select {
	case w.recording.wake <- struct{}{}:
	default:
	}
}

// committed tells a navigation that the user made in the browser's own controls from one that the page made.
func (w *watchedTab) committed(address string, add func(Moment)) {
	const reaction = 300 * time.Millisecond // history.back() and a frame's link to the top are not announced
	started, requested := w.started, w.requested
	w.started, w.requested = page.EventFrameStartedNavigating{}, ""
	switch {
	case started.URL == "" || started.URL == requested || time.Since(w.lastInput) < reaction:
	case strings.HasPrefix(string(started.NavigationType), "reload"):
		add(Moment{Step: flow.Step{Kind: flow.Reload}})
	default:
		add(Moment{Step: flow.Step{Kind: flow.Navigate, URL: started.URL}})
	}
	add(Moment{Step: flow.Step{Site: siteOf(address)}, Arrived: true})
}

func (w *watchedTab) answered(closed page.EventJavascriptDialogClosed) Moment {
	m := Moment{Step: flow.Step{Kind: flow.Dialog, Site: w.dialogSite, Dismiss: !closed.Result && w.dialog.Type != page.DialogTypeAlert}}
	if w.dialog.Type == page.DialogTypePrompt && closed.Result {
		m.Value, m.Label, m.Secret = closed.UserInput, consent.Plain(w.dialog.Message, 80), consent.LooksSecret(w.dialog.Message)
		m.Risks = flow.RisksOf(consent.Risks(w.dialog.Message))
	}
	return m
}

// read turns what recorder.js has told into a moment. Only our own world in an armed document can reach a binding.
func (k *recording) read(called runtime.EventBindingCalled) (m Moment, ok bool) {
	var told struct {
		flow.Step
		Element element
		Choices []string
		ByKey   bool
	}
	k.mu.Lock()
	doc := k.armed[called.Name]
	k.mu.Unlock()
	if doc == nil || json.Unmarshal([]byte(called.Payload), &told) != nil {
		return m, false
	}
	el := &told.Element
	el.doc = doc
	m = el.moment(told.Step)
	m.Choices, m.ByKey = told.Choices, told.ByKey
	var warnings []string
	switch m.Kind {
	case flow.Press:
		strokes, err := ChordStrokes(m.Keys)
		if err != nil || len(strokes) != 1 {
			return m, false
		}
		warnings = keyWarnings(el, strokes[0])
	case flow.Click, flow.Drag:
		warnings = el.pressWarnings()
	default:
	}
	m.Risks = flow.RisksOf(warnings)
	return m, true
}
