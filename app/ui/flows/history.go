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

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
	"github.com/tabwarden/tabwarden/app/ui/internal/say"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/consent"
)

func statusIcon(status replay.Status) fyne.CanvasObject {
	switch status {
	case replay.Success:
		return look.Icon(theme.ConfirmIcon(), look.Good, 18)
	case replay.Failed:
		return look.Icon(theme.ErrorIcon(), look.Bad, 18)
	case replay.Running:
		return look.Icon(theme.MediaPlayIcon(), look.Accent, 18)
	case replay.Retrying, replay.Warning:
	}
	return look.Icon(theme.WarningIcon(), look.Caution, 18)
}

// runs is the tab of past runs: their list, and the steps of one.
func (e *editor) runs() fyne.CanvasObject {
	all, steps := e.history, look.Grow()
	if len(all) == 0 {
		return surface(vacancy(theme.HistoryIcon(), lang.L("It has not run yet"), lang.L("Each run is listed here, yours and your agents' alike.")))
	}
	list := newRows(46, func() int { return len(all) }, func(i int) fyne.CanvasObject {
		r := all[i]
		_, icon, color := verdict(r.Error)
		return look.Row(8, look.Icon(icon, color, 18), look.Grow(look.Column(0, look.Body(moment(r.Started)).Lines(1), look.Note(say.Client(r.Client)).Lines(1))))
	})
	list.OnSelected = func(i widget.ListItemID) {
		e.shownRun = all[i].ID
		put(steps, e.pastRun(all[i]))
	}
	list.Select(max(0, slices.IndexFunc(all, func(r library.PastRun) bool { return r.ID == e.shownRun })))
	return look.TopRow(10, look.Sized(196, 0, surface(list)), steps)
}

func (e *editor) pastRun(r library.PastRun) fyne.CanvasObject {
	longest, names := int64(1), e.steps.names
	for _, entry := range r.Steps {
		longest = max(longest, entry.TookMs)
	}
	rows := newRows(stepHeight, func() int { return len(r.Steps) }, func(i int) fyne.CanvasObject {
		const full = 56
		entry := r.Steps[i]
		words := look.Column(0, withPlaceholders(entry.Step+". "+say.Action(entry.Sentence), names, look.Ink, look.Accent).Lines(either(entry.Message == "", 2, 1)),
			when(entry.Message != "", look.Note(Cause(entry.Message)).Lines(1)))
		bar := look.Row(0, look.Sized(max(3, full*float32(entry.TookMs)/float32(longest)), 3, look.NewFill(look.Accent, "", 1.5)))
		return look.Row(8, statusIcon(entry.Status), look.Grow(words), look.Sized(full, 0, look.Column(2, look.Note(took(entry.TookMs)).Lines(1), bar)))
	})
	rows.OnSelected = func(i widget.ListItemID) {
		rows.UnselectAll()
		e.showLogEntry(r.Steps[i])
	}
	words, _, color := verdict(r.Error)
	facts := []string{lang.L("Version {{.Number}}", with{"Number": r.Version}), took(r.TookMs)}
	head := look.Column(2, look.Row(8, look.Grow(look.Strong(words, 14).In(color)), look.Note(strings.Join(facts, " · "))), when(r.Error != "", look.Note(Cause(r.Error)).Lines(3)))
	return surface(look.Column(2, look.Pad(10, 6, head), look.Rule(), look.Grow(rows)))
}

func (e *editor) showLogEntry(entry replay.LogEntry) {
	var shot image.Image
	var pictureErr error
	e.Act(func() error {
		if entry.Entry != 0 {
			var jpeg []byte
			jpeg, pictureErr = e.app.Picture(entry.Entry)
			shot = look.Decode(jpeg)
		}
		return nil
	}, e.here(func() {
		e.Modal(lang.L("Step {{.Number}}", with{"Number": entry.Step}), 640, look.Column(12,
			look.Row(10, statusIcon(entry.Status), look.Grow(withPlaceholders(say.Action(entry.Sentence), e.steps.names, look.Ink, look.Accent)), look.Note(took(entry.TookMs))),
			when(entry.Message != "", look.Banner(look.Sunken, look.Body(Cause(entry.Message)))), problem(pictureErr), look.Picture(lang.L("The page afterwards"), shot),
			when(shot == nil && pictureErr == nil, look.Note(lang.L("No picture of this step is kept. Settings says whether pictures are.")))),
			primary(lang.L("Close"), nil, e.Dismiss))
	}))
}

// showOutcome shows what the user's run gave back, which no history keeps.
func (e *editor) showOutcome(r *run) {
	const mostPictures = 10
	var failure image.Image
	var shots []image.Image
	var outputs []byte
	e.Act(func() (err error) {
		failure = look.Decode(r.outcome.Failure)
		for _, jpeg := range r.outcome.Pictures[:min(len(r.outcome.Pictures), mostPictures)] {
			shots = append(shots, look.Decode(jpeg))
		}
		outputs, err = json.MarshalIndent(r.outcome.Outputs, "", "  ")
		return err
	}, e.here(func() {
		body := look.Column(12, when(r.outcome.Error != "", look.Banner(look.BadWash, look.Body(Cause(r.outcome.Error)))), look.Picture(lang.L("The page where it failed"), failure),
			look.Headed(lang.L("Outputs"), look.CodeBox(string(outputs), 76, 12)),
			when(r.outcome.URL != "", look.Note(lang.L("It ended on {{.Address}}", with{"Address": consent.Plain(r.outcome.URL, 300)}))))
		for i, shot := range shots {
			body.Add(look.Column(0, look.Picture(lang.L("Picture {{.Number}}", with{"Number": i + 1}), shot)))
		}
		e.Modal(lang.L("The result"), 640, body, button(lang.L("Copy the outputs"), theme.ContentCopyIcon(), func() { fyne.CurrentApp().Clipboard().SetContent(string(outputs)) }),
			primary(lang.L("Close"), nil, e.Dismiss))
	}))
}
