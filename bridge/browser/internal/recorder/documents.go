package recorder

import (
	"encoding/json"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/bridge/flow"
)

const (
	recordingBanner = "● Tabwarden is recording. Stop from its tray menu or its button in the toolbar."
	// armTimeout keeps one busy page from holding up the others.
	armTimeout = 2 * time.Second
)

// armedDocuments are those whose page scripts report what the user does. Each calls a binding of its own for that.
type armedDocuments struct {
	mu        sync.Mutex
	byBinding map[string]*driver.Document
}

// armTab arms a tab's page and its frames. What fails is tried again at the next poll.
func (d *armedDocuments) armTab(pass driver.Pass, tab *driver.Tab, allowed driver.OriginFilter) {
	limited, cancel := pass.WithTimeout(armTimeout)
	defer cancel()
	arm := func(doc *driver.Document, banner string) {
		binding, isNew := d.register(doc)
		if isNew {
			params := runtime.AddBindingParams{Name: binding, ExecutionContextName: driver.WorldName}
			driver.Post(pass, doc.Session, runtime.AddBinding, params)
		}
		_ = doc.Do(limited, "record", driver.Args{"binding": binding, "sign": banner})
	}
	top, err := tab.Top(limited)
	if err != nil || !allowed(top.Origin) {
		return
	}
	arm(top, recordingBanner)
	documents, err := top.WithFrames(limited, allowed)
	if err != nil {
		return
	}
	for _, frame := range documents[1:] {
		arm(frame, "")
	}
}

func (d *armedDocuments) register(doc *driver.Document) (binding string, isNew bool) {
	binding = fmt.Sprint("tabwarden", doc.Serial)
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byBinding == nil {
		d.byBinding = map[string]*driver.Document{}
	}
	isNew = d.byBinding[binding] == nil
	d.byBinding[binding] = doc
	return binding, isNew
}

func (d *armedDocuments) forgetReplaced() {
	d.mu.Lock()
	defer d.mu.Unlock()
	maps.DeleteFunc(d.byBinding, func(_ string, doc *driver.Document) bool { return doc.Replaced() })
}

func (d *armedDocuments) disarm(pass driver.Pass) {
	d.mu.Lock()
	armed := maps.Clone(d.byBinding)
	d.mu.Unlock()
	var disarming sync.WaitGroup
	for binding, doc := range armed {
		disarming.Go(func() {
			_ = doc.Do(pass, "stopRecording", nil) // by its answer, all that the page has reported has arrived
			driver.Post(pass, doc.Session, runtime.RemoveBinding, runtime.RemoveBindingParams{Name: binding})
		})
	}
	disarming.Wait()
}

// A userInput is one thing that the page scripts have seen the user do.
type userInput struct {
	flow.Step
	Element driver.Element
	Choices []string
	ByKey   bool
}

// momentFrom reads a call of a binding. Only our own world in an armed document can reach one.
func (d *armedDocuments) momentFrom(called runtime.EventBindingCalled) (m Moment, valid bool) {
	d.mu.Lock()
	doc := d.byBinding[called.Name]
	d.mu.Unlock()
	var seen userInput
	if doc == nil || json.Unmarshal([]byte(called.Payload), &seen) != nil {
		return Moment{}, false
	}
	el := &seen.Element
	el.Doc = doc
	m = momentOn(el, seen.Step)
	m.Choices = seen.Choices
	m.ByKey = seen.ByKey
	judged := approval.Action{Target: el}
	switch m.Kind {
	case flow.Press:
		strokes, err := keys.Chords(m.Keys)
		if err != nil || len(strokes) != 1 {
			return Moment{}, false
		}
		judged.JudgeKey(strokes[0])
	case flow.Click, flow.Drag:
		judged.JudgePress()
	}
	m.Risks = risksOf(judged.Warnings)
	return m, true
}
