package widgets

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	tabWidth = 4
	// hang indents the rest of a broken line, so that it does not read as a line of its own.
	hang = 3
)

// A Listing is a text broken into rows. Making one draws nothing, so a long one can be made off the UI thread.
type Listing struct {
	text   string
	starts []int32
}

// NewListing breaks text into rows of at most the given number of columns, after a space if one is near.
func NewListing(text string, columns int) Listing {
	l := Listing{text: text, starts: []int32{0}}
	var used, wordAt, wordWidth int
	for at, r := range text {
		if r == '\n' {
			l.starts, used, wordAt, wordWidth = append(l.starts, int32(at+1)), 0, at+1, 0
			continue
		}
		if used+cells(r) > columns {
			if wordWidth > columns/3 {
				wordAt, wordWidth = at, 0
			}
			l.starts, used = append(l.starts, int32(wordAt)), hang+wordWidth
		}
		if used, wordWidth = used+cells(r), wordWidth+cells(r); r == ' ' {
			wordAt, wordWidth = at+1, 0
		}
	}
	return l
}

// continues reports whether a row is the rest of the line above.
func (l Listing) continues(i int) bool { return i > 0 && l.text[l.starts[i]-1] != '\n' }

func cells(r rune) int {
	switch {
	case r == '\t':
		return tabWidth
	case r >= utf8.RuneSelf && width.LookupRune(r).Kind() == width.EastAsianWide:
		return 2
	}
	return 1
}

// Rows counts the rows.
func (l Listing) Rows() int { return len(l.starts) }

// Row returns a row as it is drawn: with spaces for tabs, and indented if it continues a line.
func (l Listing) Row(i int) string {
	text := strings.ReplaceAll(strings.TrimSuffix(l.row(i), "\n"), "\t", strings.Repeat(" ", tabWidth))
	if l.continues(i) {
		return strings.Repeat(" ", hang) + text
	}
	return text
}

func (l Listing) row(i int) string {
	if i+1 < len(l.starts) {
		return l.text[l.starts[i]:l.starts[i+1]]
	}
	return l.text[l.starts[i]:]
}
