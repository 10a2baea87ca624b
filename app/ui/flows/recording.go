package flows

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/consent"
)

// liveSteps is how many of a recording's latest steps the page lists.
const liveSteps = 5

// recordingBanner tells how the recording goes. It is nil if there is none.
func (v view) recordingBanner(r library.Recording) fyne.CanvasObject {
	if r.Asking {
		return banner(theme.QuestionIcon(), widgets.Accent, widgets.AccentWash,
			widgets.Body(lang.L("The recording is about to begin. If a dialog asks, answer it.")),
			button(lang.L("Cancel"), nil, v.flows.StopRecording))
	}
	if !r.Active {
		return nil
	}
	stop := button(lang.L("Stop recording"), theme.MediaStopIcon(), v.flows.StopRecording)
	stop.Importance = widget.DangerImportance
	words := widgets.Column(0, widgets.Strong(lang.L("Recording"), 13),
		widgets.Note(lang.L("Do the job in your browser, then stop. What you type becomes a variable.")))
	return widgets.Column(8, banner(theme.MediaRecordIcon(), widgets.Bad, widgets.BadWash, words, stop), latestSteps(r.SoFar))
}

func latestSteps(f *flow.Flow) fyne.CanvasObject {
	if f == nil || len(f.Steps) == 0 {
		return nil
	}
	lines := outlineOf(f.Steps...)
	rows := widgets.Column(0)
	for _, line := range lines[max(len(lines)-liveSteps, 0):] {
		rows.Add(line.row(nil, nil))
	}
	return widgets.Banner(widgets.Sunken, rows)
}

// unsavedBanner offers ways to keep a recording that could not be stored. It is nil for none.
func (v view) unsavedBanner(f *flow.Flow) fyne.CanvasObject {
	if f == nil {
		return nil
	}
	words := lang.L("The recording {{.Name}} is not stored yet, and is lost if you quit.", with{"Name": consent.Quote(f.Name, 60)})
	export := func() { v.export("recording", func() ([]byte, []string) { return convert.Export(f), nil }) }
	return banner(theme.WarningIcon(), widgets.Caution, widgets.CautionWash, widgets.Body(words),
		button(lang.L("Save as a file"), nil, export),
		primary(lang.L("Try again"), nil, func() { v.Act(v.flows.SaveUnsaved, nil) }))
}

// recordMoreButton saves the flow, and records steps that go under the selected line.
func (l *stepList) recordMoreButton() *widget.Button {
	return button(lang.L("Record steps"), theme.MediaRecordIcon(), func() {
		place := library.Place{FlowID: l.doc.saved.ID}
		if l.selected >= 0 {
			place.After = l.lines[l.selected].number
		}
		l.save(func() {
			l.flows.RecordInPerson(place)
			l.Show("")
		})
	})
}
