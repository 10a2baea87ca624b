package flows

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/consent"
)

// mostValues is how many values one card shows. Copying gives them all.
const mostValues = 50

// showValues shows the values that a run used, and its outputs.
func (e *editor) showValues(r library.PastRun) {
	body := widgets.Column(12,
		valueCard(lang.L("Values used"), r.Values),
		valueCard(lang.L("Outputs"), r.Outputs),
		when(len(r.Values)+len(r.Outputs) == 0, widgets.Body(lang.L("None are kept of this run."))),
		widgets.Note(lang.L("These are kept as long as the activity log. Secrets are never kept.")))
	copyAll := button(lang.L("Copy"), theme.ContentCopyIcon(), func() {
		fyne.CurrentApp().Clipboard().SetContent(valueLines(r.Values) + valueLines(r.Outputs))
	})
	e.Modal(lang.L("Values and outputs"), 640, body, copyAll, primary(lang.L("Close"), nil, e.Dismiss))
}

func valueCard(title string, values []replay.KeptValue) fyne.CanvasObject {
	if len(values) == 0 {
		return nil
	}
	var rows fields
	for _, v := range values[:min(len(values), mostValues)] {
		text := widgets.Column(2, widgets.Body(consent.Plain(v.Text, 600)).Lines(4))
		if v.Withheld {
			text = widgets.Column(2, widgets.Note(lang.L("Not kept, since the run did not reach its field, which may be a secret one.")))
		} else if v.Cut {
			text.Add(widgets.Note(lang.L("Only its start is kept.")))
		}
		rows = append(rows, widgets.Row(10, widgets.Sized(150, 0, widgets.Mono(consent.Plain(v.Name, 64)).Lines(1)), widgets.Grow(text)))
	}
	if len(values) > mostValues {
		rows = append(rows, widgets.Note(lang.L("There are more. Copy them to see all.")))
	}
	return widgets.Section(title, rows...)
}

func valueLines(values []replay.KeptValue) string {
	var lines strings.Builder
	for _, v := range values {
		if !v.Withheld {
			lines.WriteString(v.Name + " = " + v.Text + either(v.Cut, "…\n", "\n"))
		}
	}
	return lines.String()
}
