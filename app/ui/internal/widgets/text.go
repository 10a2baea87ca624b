package widgets

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/consent"
)

const bodySize = 13

// A Span is a stretch of text in one style.
type Span struct {
	Text  string
	Color fyne.ThemeColorName
	Style fyne.TextStyle
}

// Text is plain text that wraps. Unlike a label it has no padding, and can say how tall
// it will be before it is shown, which is what keeps a window from moving afterwards.
type Text struct {
	widget.BaseWidget
	spans    []Span
	size     float32
	maxLines int

	wrapped   [][]Span
	wrappedAt float32
}

// Spans makes a text of several styles.
func Spans(size float32, spans ...Span) *Text {
	t := &Text{spans: spans, size: size}
	t.ExtendBaseWidget(t)
	return t
}

// Body makes ordinary text.
func Body(text string) *Text { return Spans(bodySize, Span{Text: text, Color: Ink}) }

// Note makes small, quiet text.
func Note(text string) *Text { return Spans(12, Span{Text: text, Color: Quiet}) }

// Strong makes bold text.
func Strong(text string, size float32) *Text {
	return Spans(size, Span{text, Ink, fyne.TextStyle{Bold: true}})
}

// Mono makes text of fixed pitch.
func Mono(text string) *Text { return Spans(12, Span{text, Ink, fyne.TextStyle{Monospace: true}}) }

// Site shows an origin whole, with its registrable domain stressed.
func Site(origin string, size float32) *Text { return Spans(size, SiteSpans(origin)...) }

// SiteSpans returns the three spans of [Site].
func SiteSpans(origin string) []Span {
	before, domain, after := consent.SplitSite(origin)
	return []Span{{Text: before, Color: Quiet}, {domain, Ink, fyne.TextStyle{Bold: true}}, {Text: after, Color: Quiet}}
}

// SiteName returns the text of [Site].
func SiteName(origin string) string {
	before, domain, after := consent.SplitSite(origin)
	return before + domain + after
}

// In sets the colour of the whole text.
func (t *Text) In(color fyne.ThemeColorName) *Text {
	for i := range t.spans {
		t.spans[i].Color = color
	}
	t.wrapped = nil
	return t
}

// Lines cuts the text, with an ellipsis, after n lines.
func (t *Text) Lines(n int) *Text {
	t.maxLines, t.wrapped = n, nil
	return t
}

// Set replaces the text and keeps the style of its start.
func (t *Text) Set(text string) { t.SetSpans(Span{text, t.spans[0].Color, t.spans[0].Style}) }

// SetSpans replaces the text.
func (t *Text) SetSpans(spans ...Span) {
	if t.wrapped == nil || !slices.Equal(spans, t.spans) {
		t.spans, t.wrapped = spans, nil
		t.Refresh()
	}
}

func (t *Text) String() (text string) {
	for _, s := range t.spans {
		text += s.Text
	}
	return text
}

func (t *Text) lineHeight() float32 { return float32(math.Ceil(float64(t.size) * 1.42)) }

func (t *Text) lines(width float32) [][]Span {
	if t.wrapped == nil || t.wrappedAt != width {
		t.wrapped, t.wrappedAt = wrap(t.spans, t.size, width, t.maxLines), width
	}
	return t.wrapped
}

func (t *Text) heightFor(width float32) float32 { return float32(len(t.lines(width))) * t.lineHeight() }

func (t *Text) naturalWidth() (width float32) {
	for _, s := range t.spans {
		for _, r := range s.Text {
			width += advance(r, t.size, s.Style)
		}
	}
	return width + 1
}

// CreateRenderer implements [fyne.Widget].
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	return &drawing{owner: t, draw: func(size fyne.Size) (pieces []fyne.CanvasObject) {
		if size.Width <= 0 {
			return nil
		}
		for i, line := range t.lines(size.Width) {
			at := fyne.NewPos(0, float32(i)*t.lineHeight())
			for _, s := range line {
				pieces = append(pieces, lettering(s, t.size, at, t.lineHeight())...)
				at.X += fyne.MeasureText(s.Text, t.size, s.Style).Width
			}
		}
		return pieces
	}}
}
