package widgets

import (
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
)

// advance measures one character. Fyne remembers each measurement, so adding
// them up is far cheaper than shaping every candidate for a line.
func advance(r rune, size float32, style fyne.TextStyle) float32 {
	return fyne.MeasureText(string(r), size, style).Width
}

type glyph struct {
	r     rune
	span  int
	width float32
}

func widthOfGlyphs(line []glyph) (width float32) {
	for _, g := range line {
		width += g.width
	}
	return width
}

// wrap breaks spans into at least one line: at spaces, and inside a word that would leave half a line empty.
func wrap(spans []Span, size, width float32, maxLines int) (lines [][]Span) {
	var line []glyph
	var used float32
	for i, s := range spans {
		for _, r := range s.Text {
			g := glyph{r, i, advance(r, size, s.Style)}
			full := used+g.width > width && len(line) > 0
			if !full && r != '\n' {
				line, used = append(line, g), used+g.width
				continue
			}
			if len(lines)+1 == maxLines {
				return append(lines, join(spans, ellipsis(line, glyph{'…', i, advance('…', size, s.Style)}, width)))
			}
			end := len(line)
			if r != ' ' && r != '\n' {
				line = append(line, g)
				end = wordStart(line)
			}
			lines, line = append(lines, join(spans, line[:end])), line[end:]
			used = widthOfGlyphs(line)
		}
	}
	return append(lines, join(spans, line))
}

// wordStart finds where to break a line whose last glyph does not fit. Chinese has no spaces, and breaks before any character but punctuation.
func wordStart(line []glyph) int {
	last := len(line) - 1
	for i := last; i > last/2; i-- {
		if line[i-1].r == ' ' || unicode.Is(unicode.Han, line[i].r) && !strings.ContainsRune("“（", line[i-1].r) {
			return i
		}
	}
	return last
}

func ellipsis(line []glyph, mark glyph, width float32) []glyph {
	for len(line) > 0 && widthOfGlyphs(line)+mark.width > width {
		line = line[:len(line)-1]
	}
	return append(line, mark)
}

func join(spans []Span, line []glyph) (joined []Span) {
	for len(line) > 0 {
		var text []rune
		span := line[0].span
		for ; len(line) > 0 && line[0].span == span; line = line[1:] {
			text = append(text, line[0].r)
		}
		joined = append(joined, Span{string(text), spans[span].Color, spans[span].Style})
	}
	return joined
}
