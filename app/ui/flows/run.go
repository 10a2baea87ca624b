package flows

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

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
	flow   store.Flow
	cancel context.CancelFunc
	// steps holds the latest word on each step, by number, and current is the step of the very latest.
	steps   map[string]replay.LogEntry
	current replay.LogEntry
	ended   bool
	outcome *library.Outcome
	err     error
	// The banner's parts that progress changes, so that its Stop button stays the same under the pointer.
	words *widgets.Text
	bar   *fyne.Container
}

func (r *run) underWay() bool { return r != nil && !r.ended }

// of returns how the steps went, if the document still has the steps that ran.
func (r *run) of(d *document) map[string]replay.LogEntry {
	if r == nil || r.flow.ID != d.saved.ID || r.flow.Version != d.saved.Version || d.dirty {
		return nil
	}
	return r.steps
}

func (e *editor) askRun() {
	edited, options := e.doc.Flow, replay.Options{}
	given := make([]string, len(edited.Variables))
	for i, v := range edited.Variables {
		given[i] = typed(v.Default)
	}
	e.ask(lang.L("Run {{.Name}}", with{"Name": consent.Quote(edited.Name, 80)}), either(e.doc.dirty, lang.L("Save and run"), lang.L("Run")), func(f *form) (all fields) {
		for i, v := range edited.Variables {
			all = append(all, f.value(v, &given[i]))
		}
		return append(all, flag(lang.L("Run it in a new tab"), &options.NewTab))
	}, func(*form) error {
		values := map[string]any{}
		for i, v := range edited.Variables {
			if given[i] == "" && v.Required && !v.Secret {
				return errors.New(lang.L("“{{.Label}}” needs a value.", with{"Label": consent.Plain(v.Title(), 80)}))
			} else if given[i] != "" || !v.Secret && slices.Contains([]flow.Type{"", flow.String, flow.Array}, v.Type) {
				values[v.Name] = given[i]
			}
		}
		if _, err := edited.Bind(values); err != nil {
			return err
		}
		e.save(func() { e.start(values, options) })
		return nil
	})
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

func (e *editor) start(values map[string]any, options replay.Options) {
	ctx, cancel := context.WithCancel(e.alive)
	p, r := e.Page, &run{flow: e.doc.saved, cancel: cancel, steps: map[string]replay.LogEntry{}, words: widgets.Note("").Lines(1), bar: widgets.Sized(0, 4)}
	p.run, e.tab, e.shownRun, e.steps.selected = r, stepsTab, 0, -1
	e.steps.rows.UnselectAll()
	e.draw()

	var mu sync.Mutex
	var news []replay.LogEntry
	takeNews := func() {
		mu.Lock()
		defer mu.Unlock()
		for _, entry := range news {
			r.steps[entry.Step], r.current = entry, entry
		}
		news = nil
	}
	progress := func(entry replay.LogEntry) {
		mu.Lock()
		defer mu.Unlock()
		if news = append(news, entry); len(news) == 1 {
			time.AfterFunc(progressEvery, func() { p.do(func() { takeNews(); p.showProgress(r) }) })
		}
	}
	go func() {
		defer cancel()
		outcome, err := p.flows.Run(ctx, library.Request{Client: consent.InPerson(rand.Text()), Tool: flow.ToolPrefix + r.flow.Slug, Flow: r.flow,
			Arguments: values, Options: options, Attended: true, Progress: progress})
		p.do(func() {
			takeNews()
			maps.DeleteFunc(r.steps, func(_ string, entry replay.LogEntry) bool { return entry.Status == replay.Running })
			if r.ended, r.outcome, r.err = true, outcome, err; p.editor.isOpen() {
				p.editor.draw()
			}
		})
	}()
}

func (e *editor) isOpen() bool { return e != nil && e.doc != nil && e.Visit.Err() == nil }

func (p *Page) showProgress(r *run) {
	if e := p.editor; e.isOpen() && r == p.run && !r.ended {
		r.drawProgress()
		e.steps.rows.Refresh()
		if i := slices.IndexFunc(e.steps.lines, func(l line) bool { return l.number == r.current.Step }); i >= 0 && r.of(e.doc) != nil {
			e.steps.rows.ScrollTo(i)
		}
	}
}

func (r *run) drawProgress() {
	r.words.Set(either(r.current.Step == "", lang.L("Waiting for your approval."), r.current.Step+". "+stepWords(r.current)))
	done := r.bar.Size().Width * float32(len(r.steps)) / float32(max(1, countSteps(r.flow.Flow)))
	put(r.bar, widgets.NewFill(widgets.AccentWash, "", 2), widgets.TopRow(0, widgets.Sized(max(4, done), 0, widgets.NewFill(widgets.Accent, "", 2))))
}

// runBanner tells how the user's run goes, or how it went.
func (e *editor) runBanner() fyne.CanvasObject {
	r := e.run
	if r == nil || r.ended && r.flow.ID != e.doc.saved.ID {
		return nil
	} else if !r.ended {
		r.drawProgress()
		title := lang.L("Running {{.Name}}", with{"Name": consent.Quote(r.flow.Name, 80)})
		return banner(theme.MediaPlayIcon(), widgets.Accent, widgets.AccentWash, widgets.Column(3, widgets.Strong(title, 13).Lines(1), r.words, r.bar),
			button(lang.L("Stop"), theme.MediaStopIcon(), r.cancel))
	}
	controls := fields{when(r.outcome != nil, button(lang.L("Show the result"), nil, func() { e.showOutcome(r) })),
		quiet("", theme.CancelIcon(), func() { e.run = nil; e.draw() })}
	switch {
	case errors.Is(r.err, context.Canceled):
		return banner(theme.MediaStopIcon(), widgets.Caution, widgets.CautionWash, widgets.Body(lang.L("You stopped the run.")), controls...)
	case r.outcome == nil && IsDeclined(r.err):
		return banner(theme.MediaStopIcon(), widgets.Caution, widgets.CautionWash, widgets.Body(lang.L("The run was not allowed, so nothing was done.")), controls...)
	case r.err != nil:
		cause := Explain(r.err)
		if r.outcome != nil && !r.outcome.Cause.Empty() {
			cause = sentence(r.outcome.Cause)
		}
		return banner(theme.ErrorIcon(), widgets.Bad, widgets.BadWash, widgets.Body(cause).Lines(3), controls...)
	}
	return banner(theme.ConfirmIcon(), widgets.Good, widgets.GoodWash, widgets.Strong(lang.L("Passed in {{.Time}}", with{"Time": took(r.outcome.Took.Milliseconds())}), 13), controls...)
}
