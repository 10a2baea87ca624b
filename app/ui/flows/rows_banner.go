package flows

import (
	"errors"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// A rowsBanner tells how a flow's run over rows goes, or how it went, whether it was started here or by a command.
type rowsBanner struct {
	view
	flowID string
	root   *fyne.Container

	// The banner of a run under way is built once, so that its button stays the same under the pointer.
	running      fyne.CanvasObject
	title, words *widgets.Text
	share        *shareLayout
	bar          *fyne.Container
	stop         *widget.Button
}

// newRowsBanner returns a container that is hidden while there is nothing to tell. It calls resized after each change.
func newRowsBanner(v view, flowID string, resized func()) fyne.CanvasObject {
	b := &rowsBanner{view: v, flowID: flowID, root: widgets.Layers(), share: &shareLayout{}}
	b.root.Hide()
	b.title = widgets.Strong("", 13).Lines(1)
	b.words = widgets.Note("").Lines(1)
	b.bar = container.New(b.share, widgets.NewFill(widgets.Surface, "", 3), widgets.NewFill(widgets.Accent, "", 3))
	b.stop = button(lang.L("Stop after this row"), theme.MediaStopIcon(), func() { v.app.Rows().Stop(flowID) })
	b.running = banner(theme.MediaPlayIcon(), widgets.Accent, widgets.AccentWash,
		widgets.Column(3, b.title, b.words, widgets.Sized(0, 6, b.bar)), b.stop)
	v.Live(func() any {
		if status, exists := v.app.Rows().Status(flowID); exists {
			return status
		}
		return nil
	}, func(data any) {
		switch status, exists := data.(library.RowsStatus); {
		case !exists:
			put(b.root)
		case status.Ended:
			put(b.root, b.ending(status))
		default:
			b.showProgress(status)
		}
		resized()
	})
	return b.root
}

func (b *rowsBanner) showProgress(status library.RowsStatus) {
	file := consent.Quote(filepath.Base(status.Request.File), 80)
	b.title.Set(lang.L("Running over the rows of {{.File}}", with{"File": file}))
	words := lang.L("Finished: {{.Finished}} of {{.Due}}.", with{"Finished": status.Finished, "Due": status.Due})
	if status.Failed > 0 {
		words += " " + lang.L("Failed: {{.Number}}.", with{"Number": status.Failed})
	}
	b.stop.Text = lang.L("Stop after this row")
	if status.Row == 0 {
		words = lang.L("Waiting for your approval.")
		b.stop.Text = lang.L("Cancel")
	}
	b.words.Set(words)
	if status.Stopping {
		b.stop.Disable()
	} else {
		b.stop.Enable()
	}
	b.stop.Refresh()
	b.share.done = float32(status.Finished) / float32(max(status.Due, 1))
	b.bar.Refresh()
	put(b.root, b.running)
}

func (b *rowsBanner) ending(status library.RowsStatus) fyne.CanvasObject {
	dismiss := quiet("", theme.CancelIcon(), func() { b.app.Rows().Dismiss(b.flowID) })
	report := status.Report
	stopped := errors.Is(status.Err, library.ErrRowsStopped)
	switch nothingRan := report == nil || report.Results == "" && report.Ran == 0; {
	case nothingRan && (stopped || IsDeclined(status.Err)):
		words := widgets.Body(lang.L("The run was not allowed, so nothing was done."))
		return banner(theme.MediaStopIcon(), widgets.Caution, widgets.CautionWash, words, dismiss)
	case nothingRan:
		return banner(theme.ErrorIcon(), widgets.Bad, widgets.BadWash, widgets.Body(Explain(status.Err)).Lines(3), dismiss)
	}
	var cause string
	switch {
	case stopped:
		cause = lang.L("You stopped the run.")
	case status.Err != nil:
		cause = Explain(status.Err)
	case report.Ran == 0:
		cause = lang.L("No row ran, because all have run before.")
	}
	words := widgets.Column(2,
		widgets.Strong(rowCounts(report.Counts), 13).Lines(2),
		when(cause != "", widgets.Body(cause).Lines(2)),
		when(report.Results != "", widgets.Note(consent.Plain(filepath.Base(report.Results), 200)).Lines(1)))
	goOn := button(lang.L("Go on"), nil, func() {
		request := status.Request
		request.Again = nil
		b.runRows(b.flowID, request)
	})
	show := button(lang.L("Show folder"), nil, func() { b.ShowFolder(filepath.Dir(report.Results)) })
	controls := fields{when(report.Counts[store.RowNotRun] > 0, goOn), when(report.Results != "", show), dismiss}
	if status.Err == nil && len(report.Counts) == 1 && report.Counts[store.RowDone] > 0 {
		return banner(theme.ConfirmIcon(), widgets.Good, widgets.GoodWash, words, controls...)
	}
	return banner(theme.WarningIcon(), widgets.Caution, widgets.CautionWash, words, controls...)
}

// rowCounts says how many rows of the file are in each state.
func rowCounts(counts map[store.RowState]int) string {
	number := func(state store.RowState) with { return with{"Number": counts[state]} }
	parts := []string{lang.L("Rows done: {{.Number}}.", number(store.RowDone))}
	if counts[store.RowFailed] > 0 {
		parts = append(parts, lang.L("Failed: {{.Number}}.", number(store.RowFailed)))
	}
	if counts[store.RowUnknown] > 0 {
		parts = append(parts, lang.L("Outcome unknown: {{.Number}}.", number(store.RowUnknown)))
	}
	if counts[store.RowNotRun] > 0 {
		parts = append(parts, lang.L("Not run: {{.Number}}.", number(store.RowNotRun)))
	}
	return strings.Join(parts, " ")
}

// A shareLayout lays out a progress bar: its track, and over that the share which is done.
type shareLayout struct{ done float32 }

func (*shareLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (l *shareLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(size)
	objects[1].Resize(fyne.NewSize(max(size.Height, size.Width*l.done), size.Height))
}
