package flows

import (
	"encoding/json"
	"image"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/consent"
)

func statusIcon(status replay.Status) fyne.CanvasObject {
	switch status {
	case replay.Success:
		return widgets.Icon(theme.ConfirmIcon(), widgets.Good, 18)
	case replay.Failed:
		return widgets.Icon(theme.ErrorIcon(), widgets.Bad, 18)
	case replay.Running:
		return widgets.Icon(theme.MediaPlayIcon(), widgets.Accent, 18)
	case replay.Stopped:
		return widgets.Icon(theme.MediaPauseIcon(), widgets.Accent, 18)
	case replay.Retrying, replay.Warning:
	}
	return widgets.Icon(theme.WarningIcon(), widgets.Caution, 18)
}

// runs is the tab of past runs: their list, and the steps of one.
func (e *editor) runs() fyne.CanvasObject {
	all, steps := e.history, widgets.Grow()
	if len(all) == 0 {
		return surface(vacancy(theme.HistoryIcon(), lang.L("It has not run yet"), lang.L("Each run is listed here, yours and your agents' alike.")))
	}
	list := newRows(46, func() int { return len(all) }, func(i int) fyne.CanvasObject {
		r := all[i]
		_, icon, color := verdictOf(r.FlowRun)
		return widgets.Row(8, widgets.Icon(icon, color, 18), widgets.Grow(widgets.Column(0, widgets.Body(moment(r.Started)).Lines(1), widgets.Note(i18n.Text(r.Wording.Client)).Lines(1))))
	})
	list.OnSelected = func(i widget.ListItemID) {
		e.shownRun = all[i].ID
		put(steps, e.pastRun(all[i]))
	}
	list.Select(max(0, slices.IndexFunc(all, func(r library.PastRun) bool { return r.ID == e.shownRun })))
	return widgets.TopRow(10, widgets.Sized(196, 0, surface(list)), steps)
}

func (e *editor) pastRun(r library.PastRun) fyne.CanvasObject {
	longest, names := int64(1), e.steps.names
	for _, entry := range r.Steps {
		longest = max(longest, entry.TookMs)
	}
	rows := newRows(stepHeight, func() int { return len(r.Steps) }, func(i int) fyne.CanvasObject {
		const full = 56
		entry := r.Steps[i]
		words := widgets.Column(0, withPlaceholders(entry.Step+". "+stepWords(entry), names, widgets.Ink, widgets.Accent).Lines(either(entry.Message == "", 2, 1)),
			when(entry.Message != "", widgets.Note(sentence(entry.Wording.Remark)).Lines(1)))
		bar := widgets.Row(0, widgets.Sized(max(3, full*float32(entry.TookMs)/float32(longest)), 3, widgets.NewFill(widgets.Accent, "", 1.5)))
		return widgets.Row(8, statusIcon(entry.Status), widgets.Grow(words), widgets.Sized(full, 0, widgets.Column(2, widgets.Note(took(entry.TookMs)).Lines(1), bar)))
	})
	rows.OnSelected = func(i widget.ListItemID) {
		rows.UnselectAll()
		e.showLogEntry(r.ID, r.Steps[i])
	}
	return surface(widgets.Column(2, widgets.Pad(10, 6, e.pastRunHead(r)), widgets.Rule(), widgets.Grow(rows)))
}

// pastRunHead says how a run went, and offers what is left of it.
func (e *editor) pastRunHead(r library.PastRun) fyne.CanvasObject {
	words, _, color := verdictOf(r.FlowRun)
	facts := []string{lang.L("Version {{.Number}}", with{"Number": r.Version}), took(r.TookMs)}
	if r.From != "" {
		facts = slices.Insert(facts, 0, lang.L("From step {{.Number}}", with{"Number": r.From}))
	}
	controls := widgets.Row(6,
		when(r.FailedStep != "", primary(lang.L("Go to the failed step"), nil, func() { e.openFailure(r, stepsTab) })),
		when(len(r.Values)+len(r.Outputs) > 0, button(lang.L("Values and outputs"), nil, func() { e.showValues(r) })))
	return widgets.Column(4,
		widgets.Row(8, widgets.Grow(widgets.Strong(words, 14).In(color)), widgets.Note(strings.Join(facts, " · "))),
		when(r.Error != "", widgets.Note(sentence(r.Wording.Cause)).Lines(3)),
		when(!r.Stop.Empty(), widgets.Note(i18n.Text(r.Stop)).Lines(3)),
		when(len(controls.Objects) > 0, controls))
}

func (e *editor) showLogEntry(runID int64, entry replay.LogEntry) {
	var shot image.Image
	var pictureErr error
	id := e.doc.saved.ID
	e.Act(func() error {
		shot, pictureErr = e.pictureOf(id, runID, entry)
		return nil
	}, e.here(func() {
		e.Modal(lang.L("Step {{.Number}}", with{"Number": entry.Step}), 640, widgets.Column(12,
			widgets.Row(10, statusIcon(entry.Status), widgets.Grow(withPlaceholders(stepWords(entry), e.steps.names, widgets.Ink, widgets.Accent)), widgets.Note(took(entry.TookMs))),
			when(entry.Message != "", widgets.Banner(widgets.Sunken, widgets.Body(sentence(entry.Wording.Remark)))), problem(pictureErr), widgets.Picture(lang.L("The page afterwards"), shot),
			when(shot == nil && pictureErr == nil, widgets.Note(lang.L("No picture of this step is kept. Settings says whether pictures are.")))),
			primary(lang.L("Close"), nil, e.Dismiss))
	}))
}

// showOutcome shows all that the user's run gave back. The history keeps less.
func (e *editor) showOutcome(r *run) {
	const mostPictures = 10
	var failure image.Image
	var shots []image.Image
	var outputs []byte
	e.Act(func() (err error) {
		failure = widgets.Decode(r.outcome.Failure)
		for _, jpeg := range r.outcome.Pictures[:min(len(r.outcome.Pictures), mostPictures)] {
			shots = append(shots, widgets.Decode(jpeg))
		}
		outputs, err = json.MarshalIndent(r.outcome.Outputs, "", "  ")
		return err
	}, e.here(func() {
		body := widgets.Column(12, when(r.outcome.Error != "", widgets.Banner(widgets.BadWash, widgets.Body(sentence(r.outcome.Cause)))), widgets.Picture(lang.L("The page where it failed"), failure),
			widgets.Headed(lang.L("Outputs"), widgets.CodeBox(string(outputs), 76, 12)),
			when(r.outcome.URL != "", widgets.Note(lang.L("It ended on {{.Address}}", with{"Address": consent.Plain(r.outcome.URL, 300)}))))
		for i, shot := range shots {
			body.Add(widgets.Column(0, widgets.Picture(lang.L("Picture {{.Number}}", with{"Number": i + 1}), shot)))
		}
		e.Modal(lang.L("The result"), 640, body, button(lang.L("Copy the outputs"), theme.ContentCopyIcon(), func() { fyne.CurrentApp().Clipboard().SetContent(string(outputs)) }),
			primary(lang.L("Close"), nil, e.Dismiss))
	}))
}
