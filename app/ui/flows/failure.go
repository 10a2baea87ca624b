package flows

import (
	"image"
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
)

// A failure is a run, the user's or an agent's, whose failed step the editor marks.
type failure struct {
	run library.PastRun
	// lines are those of the version that ran, if that is still kept.
	lines outline
	// picture is of the page where it failed, or nil.
	picture image.Image
}

// lineIn returns the line of the failed step in an outline that may have been edited since, or -1.
// Edited is set if the step itself was.
func (f *failure) lineIn(lines outline) (at int, edited bool) {
	was := slices.IndexFunc(f.lines, func(l line) bool { return l.mark == aStep && l.number == f.run.FailedStep })
	if was < 0 {
		return -1, false
	}
	same := func(a, b line) bool { return a.mark == b.mark && reflect.DeepEqual(a.step, b.step) }
	// Of steps that are alike, it is the one that has as many before it.
	twinsBefore := 0
	for _, l := range f.lines[:was] {
		if same(l, f.lines[was]) {
			twinsBefore++
		}
	}
	for i, l := range lines {
		if !same(l, f.lines[was]) {
			continue
		}
		if twinsBefore == 0 {
			return i, false
		}
		twinsBefore--
	}
	inItsPlace := was < len(lines) && lines[was].mark == aStep && lines[was].step.Kind == f.lines[was].step.Kind
	if inItsPlace && len(lines) >= len(f.lines) && slices.EqualFunc(f.lines[:was], lines[:was], same) {
		return was, true
	}
	return -1, false
}

// followLatestRun shows the failure of each run that is new, and drops that of an earlier one.
func (e *editor) followLatestRun() {
	if len(e.history) == 0 {
		return
	}
	latest := e.history[0]
	if latest.ID == e.followedRun || latest.Error == library.Unfinished {
		return
	}
	e.followedRun = latest.ID
	e.failure = nil
	if latest.FailedStep != "" && !e.dismissed[latest.ID] {
		e.openFailure(latest, e.tab)
	}
}

// openFailure reads what is left of a failed run, and then shows that on a tab.
func (e *editor) openFailure(run library.PastRun, tab int) {
	f := &failure{run: run}
	id := e.doc.saved.ID
	followed := e.followedRun
	turns := tab != e.tab
	e.Act(func() error {
		if ran, err := e.flows.Version(id, run.Version); err == nil { // without it, no step is marked
			f.lines = outlineOf(ran.Steps...)
		}
		if len(run.Steps) > 0 {
			f.picture, _ = e.pictureOf(id, run.ID, run.Steps[len(run.Steps)-1]) // the step's own sheet says why there is none
		}
		return nil
	}, e.here(func() {
		if e.followedRun != followed {
			return
		}
		e.failure = f
		if turns {
			e.tab = tab
		}
		e.draw()
		if e.steps.failed >= 0 {
			e.steps.rows.ScrollTo(e.steps.failed)
		}
	}))
}

// pictureOf returns the picture of a step of a run, or nil. It is too slow for the UI thread.
func (v view) pictureOf(flowID string, runID int64, entry replay.LogEntry) (image.Image, error) {
	if halt := v.flows.Halt(flowID); halt.RunID == runID && halt.Picture != nil && entry.Status == replay.Failed {
		return widgets.Decode(halt.Picture), nil
	}
	if entry.Entry == 0 {
		return nil, nil
	}
	jpeg, err := v.app.Picture(entry.Entry)
	return widgets.Decode(jpeg), err
}

// checkpoint returns where the run that the editor shows stands, or nil.
func (e *editor) checkpoint() *replay.Checkpoint {
	if e.run.underWay() && e.run.stepper != nil && e.run.flow.ID == e.doc.saved.ID {
		return e.run.stepper.next
	}
	if e.run.is(e.halt.RunID) || e.failure != nil && e.failure.run.ID == e.halt.RunID {
		return e.halt.Checkpoint
	}
	return nil
}

func (e *editor) failureBanner() fyne.CanvasObject {
	f := e.failure
	if f == nil || e.run.underWay() || e.tab != stepsTab && !e.run.is(f.run.ID) {
		return nil
	}
	facts := i18n.Text(f.run.Wording.Client) + " · " + moment(f.run.Started)
	if f.run.Version != e.doc.saved.Version {
		facts += " · " + lang.L("Version {{.Number}}", with{"Number": f.run.Version})
	}
	words := widgets.Column(2, widgets.Body(failureWords(f.run)).Lines(3), widgets.Note(facts).Lines(1))
	dismiss := quiet("", theme.CancelIcon(), func() {
		if e.run.is(f.run.ID) {
			e.run = nil
		}
		e.dismissed[f.run.ID] = true
		e.failure = nil
		e.draw()
	})
	head := widgets.Row(10, widgets.Icon(theme.ErrorIcon(), widgets.Bad, 20), widgets.Grow(words), e.thumbnail(f.picture), dismiss)
	return widgets.Banner(widgets.BadWash, widgets.Column(6, head, e.failureControls(f)))
}

// failureWords says why a run has failed, without the advice that is meant for a run from the start.
func failureWords(run library.PastRun) string {
	if len(run.Steps) == 0 || run.Steps[len(run.Steps)-1].Wording.Remark.Empty() {
		return sentence(run.Wording.Cause)
	}
	cause := sentence(run.Steps[len(run.Steps)-1].Wording.Remark)
	return lang.L("Step {{.Number}} failed. {{.Cause}}", with{"Number": run.FailedStep, "Cause": cause})
}

func (e *editor) failureControls(f *failure) fyne.CanvasObject {
	fix := onlyIf(e.steps.failed >= 0, primary(lang.L("Fix this step"), theme.DocumentCreateIcon(), func() {
		e.turnTo(stepsTab)
		e.steps.askEdit(e.steps.failed)
	}))
	indent := widgets.Sized(24, 0)
	more := []*fyne.MenuItem{fyne.NewMenuItem(lang.L("Values and outputs"), func() { e.showValues(f.run) })}
	if r := e.run; r.is(f.run.ID) {
		more = append(more, fyne.NewMenuItem(lang.L("Show the result"), func() { e.showOutcome(r) }))
	}
	moreButton := quiet("", theme.MoreHorizontalIcon(), nil)
	at := e.halt.Checkpoint
	if at == nil || e.halt.RunID != f.run.ID {
		excuse := widgets.Note(lang.L("This run can no longer go on. Run the flow from its start.")).Lines(2)
		return widgets.Row(6, indent, fix, e.menu(moreButton, more...), widgets.Grow(excuse))
	}
	retry := func(rehearse bool) func() {
		return func() { e.retry(library.Request{From: at, Options: replay.Options{Rehearse: rehearse}}) }
	}
	rehearse := fyne.NewMenuItem(lang.L("Rehearse from here"), retry(true))
	goOn := button(either(at.Rehearsal, rehearse.Label, lang.L("Retry from here")), theme.MediaReplayIcon(), retry(false))
	return widgets.Row(6, indent, fix, e.showTabButton(at.TabID), goOn, e.menu(moreButton, slices.Insert(more, 0, rehearse)...))
}

// thumbnail shows the picture of a failure, and enlarges it on a click. It is nil for none.
func (e *editor) thumbnail(picture image.Image) fyne.CanvasObject {
	if picture == nil {
		return nil
	}
	enlarge := button("", theme.ZoomInIcon(), func() {
		large := widgets.NewFrame("")
		large.Fill(picture, "")
		e.Modal(lang.L("The page where it failed"), 760, widgets.Sized(0, 430, large.Container), primary(lang.L("Close"), nil, e.Dismiss))
	})
	small := &canvas.Image{Image: picture, FillMode: canvas.ImageFillContain}
	return widgets.Sized(96, 62, enlarge, widgets.Pad(3, 3, small))
}

// retry goes on from a failed step. If that may have had its effect, the user says whether to do it again.
func (e *editor) retry(request library.Request) {
	if !request.From.MayHaveRun {
		e.goOn(request)
		return
	}
	goOn := func(skip bool) func() {
		return func() {
			e.Dismiss()
			request.SkipStep = skip
			e.goOn(request)
		}
	}
	advice := widgets.Body(lang.L("It failed after it had reached the page, so it may have had its effect. Look at the tab before you choose."))
	again := &widget.Button{Text: lang.L("Do it again"), Importance: widget.DangerImportance, OnTapped: goOn(false)}
	e.Modal(lang.L("Step {{.Number}} may be done already", with{"Number": request.From.Step}), 620,
		widgets.Column(10, advice, widgets.Row(0, e.showTabButton(request.From.TabID))),
		button(lang.L("Cancel"), nil, e.Dismiss), button(lang.L("Go on after it"), nil, goOn(true)), again)
}

// goOn saves the edits, and starts a run from a checkpoint at the pace of the user's last one.
func (e *editor) goOn(request library.Request) {
	wanted := either(e.run.is(e.halt.RunID) && e.choices.flowID == e.doc.saved.ID, e.choices.pace, fullSpeed)
	e.save(func() { e.start(request, wanted) })
}
