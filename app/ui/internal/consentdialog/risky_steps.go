package consentdialog

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

// mostRiskyRows is how many risky steps are repeated one by one. More than that are grouped by their risk.
const mostRiskyRows = 3

// riskySteps repeats a plan's risky steps in a box that does not scroll. It is nil if there are none.
func riskySteps(steps []consent.PlanStep) fyne.CanvasObject {
	risky := slices.DeleteFunc(slices.Clone(steps), func(step consent.PlanStep) bool { return len(step.Risks) == 0 })
	if len(risky) == 0 {
		return nil
	}
	title := lang.L("Risky steps: {{.Count}}", map[string]any{"Count": len(risky)})
	list := widgets.Column(1, widgets.Row(6, widgets.Icon(theme.WarningIcon(), widgets.Caution, 18), widgets.Strong(title, 12)))
	if len(risky) > mostRiskyRows {
		list.Objects = append(list.Objects, stepsByRisk(risky)...)
		return widgets.Banner(widgets.CautionWash, list)
	}
	for _, step := range risky {
		spans := []widgets.Span{{Text: step.Number + "  ", Color: widgets.Quiet}}
		spans = append(spans, inPieces(markedSpans(step.Sentence))[0]...)
		spans = append(spans, widgets.Span{Text: "  " + i18n.Text(consent.Join(" ", step.Risks...)), Color: widgets.Caution})
		list.Objects = append(list.Objects, widgets.Spans(13, spans...).Lines(2))
	}
	return widgets.Banner(widgets.CautionWash, list)
}

// stepsByRisk makes a line for each risk, with the numbers of its steps. The last line takes all the risks that are left.
func stepsByRisk(steps []consent.PlanStep) (lines []fyne.CanvasObject) {
	const mostLines = 6
	var risks []string
	numbers := map[string][]string{}
	for _, step := range steps {
		for _, message := range step.Risks {
			risk := i18n.Text(message)
			if numbers[risk] == nil && len(risks) >= mostLines-1 {
				risk = lang.L("Other risks.")
			}
			if numbers[risk] == nil {
				risks = append(risks, risk)
			}
			numbers[risk] = append(numbers[risk], step.Number)
		}
	}
	for _, risk := range risks {
		listed := slices.Compact(numbers[risk])
		words := map[string]any{"Count": len(listed), "Numbers": consent.Plain(strings.Join(listed, ", "), longestRow)}
		lines = append(lines, widgets.Spans(13,
			widgets.Span{Text: risk + " ", Color: widgets.Ink},
			widgets.Span{Text: lang.L("Steps ({{.Count}}): {{.Numbers}}", words), Color: widgets.Quiet}).Lines(1))
	}
	return lines
}
