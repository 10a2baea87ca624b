package consentdialog

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

// An agentLine says whether the agent waits for the answer, and what Allow does if not.
// It has the room for either text from the start, so that no button moves.
type agentLine struct {
	box     fyne.CanvasObject
	waiting fyne.CanvasObject
	stopped fyne.CanvasObject
}

func newAgentLine(p consent.Prompt) *agentLine {
	allowing := lang.L("Allow runs nothing unless it asks again first.")
	if p.KeepsLateAnswer {
		allowing = lang.L("Allow runs this only if it asks again within a minute.")
	}
	notice := widgets.Spans(12,
		widgets.Span{Text: lang.L("The agent has stopped waiting.") + " ", Color: widgets.Caution, Style: fyne.TextStyle{Bold: true}},
		widgets.Span{Text: allowing, Color: widgets.Ink})
	l := &agentLine{
		waiting: widgets.Column(0, widgets.Note(lang.L("The agent is waiting for your answer."))),
		stopped: widgets.Layers(widgets.NewFill(widgets.CautionWash, "", 6), widgets.Pad(8, 3, notice)),
	}
	l.box = widgets.Sized(0, widgets.HeightFor(l.stopped, inner), l.waiting, l.stopped)
	l.set(true)
	return l
}

func (l *agentLine) set(waits bool) {
	if waits {
		l.stopped.Hide()
		l.waiting.Show()
	} else {
		l.waiting.Hide()
		l.stopped.Show()
	}
	l.box.Refresh()
}
