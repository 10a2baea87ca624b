package consentdialog

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// givenMark stands before and after each value of the caller's. No step holds a control character of its own.
	givenMark = "\x1f"
	// longestRow is the most characters in one row, which is laid out as a whole.
	longestRow  = 600
	planColumns = 66
	// longestNumber leaves room for the text of a step inside many loops. A longer number wraps.
	longestNumber = 9
)

// A planRow is a piece of a step: its sentence, one of its risks, or a row of one of its details.
type planRow struct {
	step  *consent.PlanStep
	first bool // of its step
	size  float32
	spans []widgets.Span
	given bool // it holds a value of the caller's
}

// planRows breaks steps into rows. It draws nothing, so it can run off the UI thread.
func planRows(steps []consent.PlanStep) (rows []planRow) {
	for i := range steps {
		step := &steps[i]
		first := true
		add := func(size float32, spans []widgets.Span) {
			given := slices.ContainsFunc(spans, func(s widgets.Span) bool { return s.Color == widgets.Accent })
			rows = append(rows, planRow{step: step, first: first, size: size, spans: spans, given: given})
			first = false
		}
		for _, piece := range inPieces(markedSpans(step.Sentence)) {
			add(13, piece)
		}
		for _, risk := range step.Risks {
			add(12, []widgets.Span{{Text: i18n.Text(risk), Color: widgets.Caution}})
		}
		for _, detail := range step.Details {
			for _, span := range detailRows(detail) {
				add(12, []widgets.Span{span})
			}
		}
	}
	return rows
}

// givenSpan sets off a value of the caller's, by its weight as well as its colour.
func givenSpan(text string) widgets.Span {
	return widgets.Span{Text: text, Color: widgets.Accent, Style: fyne.TextStyle{Bold: true}}
}

// markedSpans translates a message, and sets off the caller's values in it.
func markedSpans(message consent.Message) (spans []widgets.Span) {
	for i, text := range strings.Split(i18n.Text(message.BracketGiven(givenMark, givenMark)), givenMark) {
		switch {
		case text == "":
		case i%2 == 1:
			spans = append(spans, givenSpan(text))
		default:
			spans = append(spans, widgets.Span{Text: text, Color: widgets.Ink})
		}
	}
	return spans
}

// inPieces divides a sentence into pieces of at most longestRow characters.
func inPieces(spans []widgets.Span) [][]widgets.Span {
	pieces := [][]widgets.Span{nil}
	length := 0
	for _, span := range spans {
		for rest := []rune(span.Text); len(rest) > 0; {
			if length == longestRow {
				pieces = append(pieces, nil)
				length = 0
			}
			taken := min(len(rest), longestRow-length)
			span.Text = string(rest[:taken])
			pieces[len(pieces)-1] = append(pieces[len(pieces)-1], span)
			length += taken
			rest = rest[taken:]
		}
	}
	return pieces
}

// detailRows returns a span for each row of a detail. A detail is the caller's as a whole, or not at all.
func detailRows(detail consent.Message) (rows []widgets.Span) {
	text, given := strings.CutPrefix(i18n.Text(detail.BracketGiven(givenMark, "")), givenMark)
	style := widgets.Span{Color: widgets.Ink}
	if given {
		style.Color = widgets.Accent
	}
	style.Style.Monospace = true
	listing := widgets.NewListing(text, planColumns)
	for i := range listing.Rows() {
		style.Text = listing.Row(i)
		rows = append(rows, style)
	}
	return rows
}

// object draws the row. Only the first of a step has a number, so that no text can pass for a step.
func (r planRow) object() fyne.CanvasObject {
	risky := len(r.step.Risks) > 0
	number := widgets.Column(0)
	sign := widgets.Column(0)
	var above float32
	if r.first {
		above = 3
		number.Add(widgets.Spans(13, widgets.Span{Text: r.step.Number, Color: widgets.Quiet}))
	}
	if r.first && risky {
		sign.Add(widgets.Icon(theme.WarningIcon(), widgets.Caution, 18))
	}
	// An inner step's number is longer, which indents it.
	numberWidth := float32(6 + 8*min(max(len(r.step.Number), 2+r.step.Depth), longestNumber))
	text := widgets.Grow(widgets.Spans(r.size, r.spans...))
	line := widgets.TopRow(4, widgets.Sized(numberWidth, 0, number), text, widgets.Sized(18, 0, sign))
	content := widgets.Pad(planInset, 0, widgets.Column(0, widgets.Sized(0, above), line))
	if risky {
		return widgets.Layers(widgets.NewFill(widgets.CautionWash, "", 0), content)
	}
	return content
}
