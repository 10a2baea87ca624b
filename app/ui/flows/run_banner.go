package flows

import (
	"context"
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/consent"
)

// runBanner tells how the user's run goes, or how it went. A failed step has a banner of its own.
func (e *editor) runBanner() fyne.CanvasObject {
	r := e.run
	switch {
	case r.underWay():
		return e.progressBanner(r)
	case r == nil || r.flow.ID != e.doc.saved.ID:
		return nil
	case r.outcome == nil || r.err != nil:
		return e.setbackBanner(r)
	case r.outcome.Stop != nil:
		return e.stopBanner(r)
	}
	passed := lang.L("Passed in {{.Time}}", with{"Time": took(r.outcome.Took.Milliseconds())})
	if r.rehearses {
		passed = lang.L("The rehearsal did every step, and met none that would commit.")
	}
	return banner(theme.ConfirmIcon(), widgets.Good, widgets.GoodWash, widgets.Strong(passed, 13), e.resultButton(r), e.closeRunButton())
}

func (e *editor) resultButton(r *run) fyne.CanvasObject {
	return when(r.outcome != nil, button(lang.L("Show the result"), nil, func() { e.showOutcome(r) }))
}

func (e *editor) closeRunButton() fyne.CanvasObject {
	return quiet("", theme.CancelIcon(), func() {
		e.run = nil
		e.draw()
	})
}

func (e *editor) progressBanner(r *run) fyne.CanvasObject {
	r.drawProgress()
	name := with{"Name": consent.Quote(r.flow.Name, 80)}
	title := either(r.rehearses, lang.L("Rehearsing {{.Name}}", name), lang.L("Running {{.Name}}", name))
	words := widgets.Column(3, widgets.Strong(title, 13).Lines(1), r.words, r.bar)
	stop := button(lang.L("Stop"), theme.MediaStopIcon(), r.cancel)
	s := r.stepper
	if s == nil || s.released.Load() {
		return banner(theme.MediaPlayIcon(), widgets.Accent, widgets.AccentWash, words, stop)
	}
	andDraw := func(press func()) func() {
		return func() {
			press()
			e.draw()
		}
	}
	waits := s.next != nil
	words.Add(widgets.Pad(0, 3, widgets.Row(6,
		onlyIf(waits, primary(lang.L("Do this step"), theme.MediaSkipNextIcon(), andDraw(s.step))),
		onlyIf(waits, button(lang.L("Run the rest"), theme.MediaFastForwardIcon(), andDraw(s.release))),
		e.showTabButton(r.waitsAt().TabID),
		stop,
	)))
	return banner(theme.MediaPauseIcon(), widgets.Accent, widgets.AccentWash, words)
}

func (r *run) drawProgress() {
	switch next := r.waitsAt(); {
	case next.Step != "":
		r.words.Set(lang.L("Next: {{.Number}}. {{.Step}}", with{"Number": next.Step, "Step": i18n.Text(next.Sentence)}))
	case r.current.Step != "":
		r.words.Set(r.current.Step + ". " + stepWords(r.current))
	default:
		r.words.Set(lang.L("Starting. If a dialog asks, answer it first."))
	}
	done := r.bar.Size().Width * float32(len(r.steps)) / float32(max(1, countSteps(r.flow.Flow)))
	filled := widgets.Sized(max(4, done), 0, widgets.NewFill(widgets.Accent, "", 2))
	put(r.bar, widgets.NewFill(widgets.AccentWash, "", 2), widgets.TopRow(0, filled))
}

// setbackBanner is for a run that was cancelled, refused or has failed.
func (e *editor) setbackBanner(r *run) fyne.CanvasObject {
	controls := fields{e.resultButton(r), e.closeRunButton()}
	caution := func(text string) fyne.CanvasObject {
		return banner(theme.MediaStopIcon(), widgets.Caution, widgets.CautionWash, widgets.Body(text), controls...)
	}
	switch {
	case errors.Is(r.err, context.Canceled):
		return caution(lang.L("You stopped the run."))
	case r.outcome == nil && IsDeclined(r.err):
		return caution(lang.L("The run was not allowed, so nothing was done."))
	case e.failure != nil && r.is(e.failure.run.ID):
		return nil
	}
	cause := Explain(r.err)
	if r.outcome != nil && !r.outcome.Cause.Empty() {
		cause = sentence(r.outcome.Cause)
	}
	return banner(theme.ErrorIcon(), widgets.Bad, widgets.BadWash, widgets.Body(cause).Lines(3), controls...)
}

// stopBanner is for a rehearsal, or a run up to a step, that has ended as it was meant to.
func (e *editor) stopBanner(r *run) fyne.CanvasObject {
	controls := widgets.Row(6)
	if at := e.halt.Checkpoint; at != nil && r.is(e.halt.RunID) {
		goOn := primary(lang.L("Go on from here"), theme.MediaPlayIcon(), func() { e.goOn(library.Request{From: at}) })
		controls = widgets.Row(6, when(!at.Rehearsal, goOn), e.showTabButton(at.TabID))
	}
	controls.Add(e.resultButton(r))
	words := widgets.Column(6, widgets.Body(i18n.Text(r.outcome.Stop.Wording)).Lines(4), controls)
	return banner(theme.MediaPauseIcon(), widgets.Accent, widgets.AccentWash, words, e.closeRunButton())
}

// showTabButton is disabled for the tab zero.
func (e *editor) showTabButton(tabID int64) fyne.CanvasObject {
	return onlyIf(tabID != 0, button(lang.L("Show tab"), theme.VisibilityIcon(), func() {
		e.Act(func() error {
			if err := e.flows.ShowTab(e.alive, tabID); err != nil {
				return errors.New(Explain(err))
			}
			return nil
		}, nil)
	}))
}
