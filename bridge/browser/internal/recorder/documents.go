package recorder

import (
	"cmp"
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

// armTimeout keeps one busy page from holding up the others.
const armTimeout = 2 * time.Second

// armedDocuments are those whose page scripts report what the user does. Each calls a binding of its own for that.
type armedDocuments struct {
	mu        sync.Mutex
	byBinding map[string]*driver.Document
}

// armTab arms a tab's page and its frames. What fails is tried again at the next poll.
func (d *armedDocuments) armTab(
	pass driver.Pass, tab *driver.Tab, allowed driver.OriginFilter, requestFor func(*driver.Document) driver.Args,
) {
	limited, cancel := pass.WithTimeout(armTimeout)
	defer cancel()
	arm := func(doc *driver.Document) {
		binding, isNew := d.register(doc)
		if isNew {
			params := runtime.AddBindingParams{Name: binding, ExecutionContextName: driver.WorldName}
			driver.Post(pass, doc.Session, runtime.AddBinding, params)
		}
		request := requestFor(doc)
		request["binding"] = binding
		_ = doc.Do(limited, "record", request)
	}
	top, err := tab.Top(limited)
	if err != nil || !allowed(top.Origin) {
		return
	}
	arm(top)
	documents, err := top.WithFrames(limited, allowed)
	if err != nil {
		return
	}
	for _, frame := range documents[1:] {
		arm(frame)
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
	// Title stands in for the name of a field that has none.
	Title string
	// Command is set, and nothing else, if the user has worked the marker.
	Command command
}

// inputFrom reads a call of a binding. Only our own world in an armed document can reach one.
func (d *armedDocuments) inputFrom(called runtime.EventBindingCalled) (seen userInput, valid bool) {
	d.mu.Lock()
	doc := d.byBinding[called.Name]
	d.mu.Unlock()
	if doc == nil || json.Unmarshal([]byte(called.Payload), &seen) != nil {
		return userInput{}, false
	}
	seen.Element.Doc = doc
	return seen, true
}

func (seen userInput) moment() (m Moment, valid bool) {
	el := &seen.Element
	m = momentOn(el, seen.Step)
	m.Label = cmp.Or(seen.Title, m.Label)
	m.Choices = seen.Choices
	m.ByKey = seen.ByKey
	m.ByHand = true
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
