package presence

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"sync"
	"time"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// heartbeat is how often the marks are renewed. A page takes them down by itself if the app has gone.
	heartbeat = 5 * time.Second
	// loadDelay leaves a page that has just arrived to the action that loaded it.
	loadDelay = 250 * time.Millisecond
)

// A watch keeps one task's marks in a tab, and hears of the input there, until the task ends or another acts there.
type watch struct {
	Follower
	tab    *driver.Tab
	client consent.Client
	pass   driver.Pass
	end    context.CancelFunc
	due    chan struct{}
	// afterLoad has the marks drawn once for all the events of one load.
	afterLoad *time.Timer

	mu sync.Mutex
	// documents are those that report, by the name of their CDP binding.
	documents map[string]*driver.Document
	// actedFrames are watched as well as the page.
	actedFrames map[*driver.Document]bool
	// typed holds the secret fields that each document has last reported during a hand-over.
	typed map[*driver.Document]secrets.Fields
}

// A pageReport is what a watched document tells its binding: input, or else its secret fields.
type pageReport struct {
	Input   driver.InputKind
	Secrets *secrets.Fields
}

func newWatch(f Follower, pass driver.Pass, client consent.Client, tab *driver.Tab) *watch {
	w := &watch{
		Follower:    f,
		tab:         tab,
		client:      client,
		due:         make(chan struct{}, 1),
		documents:   map[string]*driver.Document{},
		actedFrames: map[*driver.Document]bool{},
		typed:       map[*driver.Document]secrets.Fields{},
	}
	w.afterLoad = time.AfterFunc(loadDelay, w.redraw)
	w.afterLoad.Stop()
	w.pass, w.end = pass.ForTask().ForUser().WithCancel()
	return w
}

// run returns when the watch has ended. The tab stays attached until then, so that the marks can be taken down.
func (w *watch) run() {
	defer w.tab.Events.Listen(w.pass, w.onEvent)()
	beats := time.NewTicker(heartbeat)
	defer beats.Stop()
	for w.pass.Err() == nil && w.tab.Status().Dead == nil {
		select {
		case <-w.due:
			w.draw()
		case <-beats.C:
			w.draw()
		case <-w.pass.Done():
		}
	}
	w.end()
}

// redraw has the marks drawn soon.
func (w *watch) redraw() {
	select {
	case w.due <- struct{}{}:
	default:
	}
}

// include makes sure that a document which was acted in is watched.
func (w *watch) include(doc *driver.Document) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if doc != nil && w.documents[bindingOf(doc)] != nil && !doc.Replaced() {
		return
	}
	if doc != nil && doc.Parent != nil {
		w.actedFrames[doc] = true
	}
	w.redraw()
}

func (w *watch) draw() {
	top, err := w.tab.Top(w.pass)
	if err != nil {
		return
	}
	handedOver := w.tab.Browser.IsHandedOver(w.tab.ID)
	// The user may have taken the tab to a site that the task has nothing to do with.
	if w.Gate.Forbids(top.Origin) || !handedOver && !w.Gate.HasRead(w.client, top.Origin) {
		return
	}
	w.arm(top, w.label(handedOver), handedOver)
	for _, frame := range w.frames(top, handedOver) {
		w.arm(frame, "", handedOver)
	}
}

func (w *watch) label(handedOver bool) string {
	label := consent.Say("presence.working", "{{.Client}} is working in this tab").With("Client", w.client.Wording())
	if handedOver {
		label = consent.Say("presence.handedOver", "Your turn. No agent can see this tab.")
	}
	return w.Translate(label)
}

// frames returns the frames to watch. During a hand-over that is all, since a code is often asked for in one.
func (w *watch) frames(top *driver.Document, handedOver bool) []*driver.Document {
	if handedOver {
		all, err := top.WithFrames(w.pass, func(origin string) bool { return !w.Gate.Forbids(origin) })
		if err != nil {
			return nil
		}
		return all[1:]
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	maps.DeleteFunc(w.actedFrames, func(doc *driver.Document, _ bool) bool { return doc.Replaced() })
	var frames []*driver.Document
	for frame := range w.actedFrames {
		frames = append(frames, frame)
	}
	return frames
}

func bindingOf(doc *driver.Document) string { return fmt.Sprint("tabwardenInput", doc.Serial) }

// arm has a document report its input, and show a frame with the label unless that is empty.
func (w *watch) arm(doc *driver.Document, label string, handedOver bool) {
	binding := bindingOf(doc)
	w.mu.Lock()
	isNew := w.documents[binding] == nil
	w.documents[binding] = doc
	w.mu.Unlock()
	if isNew {
		w.forgetReplaced()
		params := runtime.AddBindingParams{Name: binding, ExecutionContextName: driver.WorldName}
		driver.Post(w.pass, doc.Session, runtime.AddBinding, params)
	}
	// What fails is tried again at the next heartbeat.
	_ = doc.Mark(w.pass, "showPresence", driver.Args{"binding": binding, "label": label, "handedOver": handedOver})
}

func (w *watch) forgetReplaced() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for binding, doc := range w.documents {
		if doc.Replaced() {
			driver.Post(w.pass, doc.Session, runtime.RemoveBinding, runtime.RemoveBindingParams{Name: binding})
			delete(w.documents, binding)
		}
	}
}

// takeDown removes the marks.
func (w *watch) takeDown() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, doc := range w.documents {
		doc.Post(w.pass.ForCleanup(), "endPresence", nil)
	}
}

func (w *watch) onEvent(event driver.Event) {
	switch event.Method {
	case runtime.BindingCalled.Method:
		w.onReport(driver.Decode[runtime.EventBindingCalled](event))
	case cdppage.FrameNavigated.Method, cdppage.DomContentEventFired.Method:
		w.afterLoad.Reset(loadDelay)
	case driver.HandedOver, driver.Detached:
		w.redraw()
	}
}

func (w *watch) onReport(called runtime.EventBindingCalled) {
	w.mu.Lock()
	defer w.mu.Unlock()
	doc := w.documents[called.Name]
	var report pageReport
	if doc == nil || json.Unmarshal([]byte(called.Payload), &report) != nil {
		return
	}
	switch {
	case report.Secrets != nil:
		w.typed[doc] = *report.Secrets
	case w.tab.Status().HandedOver(): // no agent works here now
	case w.tab.NoteInput(report.Input):
		w.Changed()
		time.AfterFunc(driver.UserQuietTime, w.Changed)
	case report.Input == driver.PointerDown:
		doc.Post(w.pass, "markPress", nil)
	}
}

// hideTyped keeps the secrets that the user has typed during a hand-over out of later results.
func (w *watch) hideTyped() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for doc, fields := range w.typed {
		secrets.Note(doc, fields)
	}
	clear(w.typed)
}
