package chats

import (
	"strings"

	"github.com/tabwarden/tabwarden/bridge/internal/document"
)

// How large a section grows before the next line starts another. A table's is small enough to be quoted whole.
const (
	proseSectionSize = 4000
	tableSectionSize = 300
)

// A Place says where in a document a passage is.
type Place struct {
	Document string `json:"document"`
	// Label is such as "Page 40" or "Sheet Orders". It is empty in a file without pages.
	Label string `json:"label,omitempty"`
	// First and Last number the rows of a table, or the lines of a text file, from 1. Elsewhere they are zero.
	First   int  `json:"first,omitempty"`
	Last    int  `json:"last,omitempty"`
	IsTable bool `json:"isTable,omitempty"`
}

// A section is the piece of a document that is ranked as one, and shown when its citation is opened.
type section struct {
	Place
	text string
	// header is the first row of a table, unless the section has that itself.
	header string
}

// sectionsOf cuts a page between its lines, and leaves none out.
func sectionsOf(about Document, page document.Page) (sections []section) {
	isTable := about.Kind == document.CSV || about.Kind == document.XLSX
	size := proseSectionSize
	if isTable {
		size = tableSectionSize
	}
	lines := linesOf(page.Text, about.Kind == document.XLSX)
	for first := 0; first < len(lines); {
		end := first + 1
		for length := len(lines[first]); end < len(lines) && length+len(lines[end]) <= size; end++ {
			length += len(lines[end])
		}
		next := section{
			Place: Place{Document: about.Name, Label: page.Label, IsTable: isTable},
			text:  strings.Join(lines[first:end], ""),
		}
		if isTable || about.Kind == document.Text {
			next.First = first + 1
			next.Last = end
		}
		if isTable && first > 0 {
			next.header = lines[0]
		}
		sections = append(sections, next)
		first = end
	}
	return sections
}

// linesOf splits a text after each line break. In a sheet, whose CSV is always well formed, one in quotes does not count.
func linesOf(text string, isSheet bool) (lines []string) {
	start := 0
	inQuotes := false
	for i := range len(text) {
		if isSheet && text[i] == '"' {
			inQuotes = !inQuotes
		}
		if text[i] == '\n' && !inQuotes || i == len(text)-1 {
			lines = append(lines, text[start:i+1])
			start = i + 1
		}
	}
	return lines
}
