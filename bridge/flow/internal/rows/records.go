package rows

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
)

// A record is a row of a page that is not empty.
type record struct {
	// number counts the empty rows too, as a spreadsheet does.
	number int
	cells  []string
	// misquoted is set if its quotation marks break the rules of CSV, so that its cells cannot be told apart.
	misquoted bool
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

// width counts the cells up to the last that is not empty.
func (r record) width() int {
	width := len(r.cells)
	for width > 0 && isBlank(r.cells[width-1]) {
		width--
	}
	return width
}

// records reads a page with one separator.
func records(text string, separator rune) iter.Seq[record] {
	return func(yield func(record) bool) {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma = separator
		reader.FieldsPerRecord = -1
		reader.TrimLeadingSpace = separator != '\t' // that would swallow the tab after an empty cell
		number := 0
		offset := int64(0)
		for {
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			// The reader passes over empty lines in silence.
			source := text[offset:reader.InputOffset()]
			number += 1 + len(source) - len(strings.TrimLeft(source, "\n"))
			offset = reader.InputOffset()
			isEmpty := err == nil && !slices.ContainsFunc(cells, func(cell string) bool { return !isBlank(cell) })
			if !isEmpty && !yield(record{number: number, cells: cells, misquoted: err != nil}) {
				return
			}
		}
	}
}
