// Package outline holds the lines in which a page, or a change to it, is described to an agent.
package outline

import (
	"strconv"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
)

// maxIndent is the deepest level that is shown by indentation.
const maxIndent = 20

// A Line is one line of a page's outline.
type Line struct {
	Depth int
	// Label is the role and the quoted name. States is what follows the ref.
	Label, States string

	doc *driver.Document
	id  int
}

// Ref returns the ref of the line's element, or "" if it has none.
func (l Line) Ref() string {
	if l.id == 0 {
		return ""
	}
	return l.doc.Ref(l.id)
}

// String gives, for example: - button "Save" [ref=ref_7]
func (l Line) String() string {
	text := strings.Repeat("  ", min(l.Depth, maxIndent)) + "- " + l.Label
	if l.id != 0 {
		text += " [ref=" + l.Ref() + "]"
	}
	return text + l.States
}

// ElementOf returns the document and the id of a line's element.
func ElementOf(l Line) (*driver.Document, int) { return l.doc, l.id }

// Parse reads the rows that the page scripts write: depth, id, label and states, separated by tabs.
func Parse(doc *driver.Document, rows string, baseDepth int) []Line {
	var lines []Line
	for row := range strings.SplitSeq(rows, "\n") {
		fields := strings.SplitN(row, "\t", 4)
		if len(fields) != 4 {
			continue
		}
		depth, _ := strconv.Atoi(fields[0])
		id, _ := strconv.Atoi(fields[1])
		lines = append(lines, Line{Depth: baseDepth + depth, Label: fields[2], States: fields[3], doc: doc, id: id})
	}
	return lines
}

// Links returns the addresses that some lines link to, as their page has written them.
func Links(lines []Line) []string {
	var links []string
	for _, line := range lines {
		if !strings.HasPrefix(line.Label, "link") {
			continue
		}
		_, rest, _ := strings.Cut(line.States, " href=")
		if quoted, err := strconv.QuotedPrefix(rest); err == nil {
			link, _ := strconv.Unquote(quoted)
			links = append(links, link)
		}
	}
	return links
}
