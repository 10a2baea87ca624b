// Package outline holds the lines in which a page, or a change to it, is described to an agent.
package outline

import (
	"net/url"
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

// Fit returns as many of the first lines as fit into a number of bytes.
func Fit(lines []Line, limit int) []Line {
	for i, line := range lines {
		limit -= len(line.String()) + len("\n")
		if limit < 0 {
			return lines[:i]
		}
	}
	return lines
}

// Links returns the addresses that some lines link to, as their page has written them.
func Links(lines []Line) []string {
	var links []string
	for _, line := range lines {
		if address, state := line.link(); state != "" {
			links = append(links, address)
		}
	}
	return links
}

// withoutLocalAddress drops the address of a named link that stays on its site.
// Such a link is clicked by its ref, and on many pages these addresses take a third of the outline.
func (l Line) withoutLocalAddress() Line {
	address, state := l.link()
	parsed, err := url.Parse(address)
	isLocal := state != "" && err == nil && parsed.Scheme == "" && parsed.Host == ""
	if isLocal && l.Label != "link" {
		l.States = strings.Replace(l.States, state, "", 1)
	}
	return l
}

// link returns the address of a link, and the part of its states that gives it. For any other line both are empty.
func (l Line) link() (address, state string) {
	const name = " href="
	_, rest, _ := strings.Cut(l.States, name)
	quoted, err := strconv.QuotedPrefix(rest)
	if err != nil || !strings.HasPrefix(l.Label, "link") {
		return "", ""
	}
	address, _ = strconv.Unquote(quoted)
	return address, name + quoted
}
