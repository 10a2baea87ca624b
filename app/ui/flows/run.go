package flows

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// progressEvery bounds how often a quick run redraws the editor.
const progressEvery = 100 * time.Millisecond

// A run is one that the user has started. It goes on when they leave the page.
type run struct {
	flow      store.Flow
	cancel    context.CancelFunc
	rehearses bool
	// stepper is nil unless the run goes step by step.
	stepper *stepper
	// steps holds the latest word on each step, by number, and current is the step of the very latest.
	steps   map[string]replay.LogEntry
	current replay.LogEntry
	ended   bool
	outcome *library.Outcome
	err     error
	// The banner's parts that progress changes, so that its Stop button stays the same under the pointer.
	words *widgets.Text
	bar   *fyne.Container

	// news holds the progress that the UI thread has yet to take.
	mu   sync.Mutex
	news []replay.LogEntry
}

func (r *run) underWay() bool { return r != nil && !r.ended }

// of returns how the steps went, if the document still has the steps that ran.
func (r *run) of(d *document) map[string]replay.LogEntry {
	if r == nil || r.flow.ID != d.saved.ID || r.flow.Version != d.saved.Version || d.dirty {
		return nil
	}
	return r.steps
}

// is reports whether the run has ended, and is the one with that id in the history.
func (r *run) is(id int64) bool { return r != nil && r.outcome != nil && r.outcome.RunID == id }

// waitsAt returns where a run that goes step by step waits for the user. It is zero if it does not.
func (r *run) waitsAt() replay.Checkpoint {
	if !r.underWay() || r.stepper == nil || r.stepper.next == nil {
		return replay.Checkpoint{}
	}
	return *r.stepper.next
}

// value is the field for a variable's value in one run.
func (f *form) value(v flow.Variable, given *string) fyne.CanvasObject {
	label := consent.Plain(v.Title(), 80)
	switch v.Type {
	case flow.Boolean:
		on := *given == "true"
		*given = flow.Text(on)
		return tick(label, on, func(on bool) { *given = flow.Text(on) })
	case flow.Enum:
		options := either(*given == "", []option[string]{{"", lang.L("Not chosen")}}, nil)
		for _, value := range v.Choices {
			options = append(options, option[string]{value, consent.Plain(value, 80)})
		}
		return labelled(label, choice(given, nil, options...))
	case flow.Array:
		return labelled(label, f.entry(given, lang.L("One item on each line"), 3))
	case flow.String, flow.Numeric:
	}
	field := f.entry(given, either(v.Secret, lang.L("Leave it empty to use the keyring, or to be asked"), ""), 1)
	field.Password = v.Secret
	return labelled(label, field)
}

// start runs the saved flow as the user's own. The request need only say how.
func (e *editor) start(request library.Request, wanted pace) {
	if e.run.underWay() { // a button was pressed twice while the flow was being saved
		return
	}
	p := e.Page
	ctx, cancel := context.WithCancel(e.alive)
	r := &run{
		flow:      e.doc.saved,
		cancel:    cancel,
		rehearses: request.Options.Rehearse || request.From != nil && request.From.Rehearsal,
		steps:     map[string]replay.LogEntry{},
		words:     widgets.Note("").Lines(1),
		bar:       widgets.Sized(0, 4),
	}
	request.Client = consent.InPerson(rand.Text())
	request.Tool = flow.ToolPrefix + r.flow.Slug
	request.Flow = r.flow
	request.Attended = true
	request.Progress = func(entry replay.LogEntry) { p.noteProgress(r, entry) }
	request.BeforeStep = p.setPace(r, wanted)

	p.run = r
	e.shownRun = 0
	e.steps.selected = -1
	e.steps.rows.UnselectAll()
	e.turnTo(stepsTab)
	go func() {
		defer cancel()
		outcome, err := p.flows.Run(ctx, request)
		p.do(func() {
			r.end(outcome, err)
			p.redrawEditor()
		})
	}()
}

// noteProgress is called off the UI thread.
func (p *Page) noteProgress(r *run, entry replay.LogEntry) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.news = append(r.news, entry)
	if len(r.news) > 1 {
		return
	}
	time.AfterFunc(progressEvery, func() {
		p.do(func() {
			r.takeNews()
			p.showProgress(r)
		})
	})
}

func (r *run) takeNews() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, entry := range r.news {
		r.steps[entry.Step] = entry
		r.current = entry
	}
	r.news = nil
}

func (r *run) end(outcome *library.Outcome, err error) {
	r.takeNews()
	maps.DeleteFunc(r.steps, func(_ string, entry replay.LogEntry) bool { return entry.Status == replay.Running })
	r.ended = true
	r.outcome = outcome
	r.err = err
}

func (e *editor) isOpen() bool { return e != nil && e.doc != nil && e.Visit.Err() == nil }

func (p *Page) redrawEditor() {
	if p.editor.isOpen() {
		p.editor.draw()
	}
}

func (p *Page) showProgress(r *run) {
	e := p.editor
	if !e.isOpen() || r != p.run || r.ended {
		return
	}
	r.drawProgress()
	e.steps.rows.Refresh()
	latest := cmp.Or(r.waitsAt().Step, r.current.Step)
	if i := slices.IndexFunc(e.steps.lines, func(l line) bool { return l.number == latest }); i >= 0 && r.of(e.doc) != nil {
		e.steps.rows.ScrollTo(i)
	}
}
