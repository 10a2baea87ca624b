package outline

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
)

const (
	// maxRememberedLines bounds the memory for one outline. A longer one is always given whole.
	maxRememberedLines = 5000
	// maxRememberedParts is how many repeating parts of pages are kept. With more, all are forgotten.
	maxRememberedParts = 1000
)

// repeatingRoles are those of the parts that a site shows on every page, or draws anew at every step.
var repeatingRoles = []string{"banner", "complementary", "contentinfo", "menubar", "navigation", "toolbar"}

// A Memory holds what a task has been given of its pages, so that it need not be given twice.
// It serves one MCP session at a time, since two windows of a client share a task but not a conversation.
type Memory struct {
	mu      sync.Mutex
	session string
	// lines holds how often each line was in the last outline, which was of the document with that serial number.
	lines    map[Line]int
	document int64
	// parts holds a hash of each repeating part that was given.
	parts map[[sha256.Size]byte]bool
}

// lockFor takes the mutex, and forgets what another session was given.
func (m *Memory) lockFor(session string) {
	m.mu.Lock()
	if m.session != session {
		m.session = session
		m.lines = nil
		m.parts = nil
	}
}

// Remember keeps an outline of a page, and compares it with the last that the session was given.
// Known is false if that was of another page. Gone counts the lines that have gone or changed.
func (m *Memory) Remember(session string, page *driver.Document, lines []Line) (fresh []Line, gone int, known bool) {
	m.lockFor(session)
	defer m.mu.Unlock()
	before := m.lines
	known = before != nil && m.document == page.Serial
	m.document = page.Serial
	m.lines = nil
	if len(lines) > maxRememberedLines {
		return nil, 0, false
	}
	m.lines = make(map[Line]int, len(lines))
	for _, line := range lines {
		m.lines[line]++
		if m.lines[line] > before[line] {
			fresh = append(fresh, line)
		}
	}
	for line, count := range before {
		gone += max(count-m.lines[line], 0)
	}
	return fresh, gone, known
}

// Fold returns as many of the first lines as fit into a number of bytes, and how many lines those stand for.
// A navigation bar or the like that the session was given before, with the same content, takes only its first line.
func (m *Memory) Fold(session string, lines []Line, limit int) (given []Line, covered int) {
	m.lockFor(session)
	defer m.mu.Unlock()
	if m.parts == nil || len(m.parts) > maxRememberedParts {
		m.parts = map[[sha256.Size]byte]bool{}
	}
	var starts []int // of the repeating parts that are given in full
	for covered < len(lines) {
		line := lines[covered]
		length := 1
		part := repeatingPartAt(lines, covered)
		if len(part) > 1 && m.parts[hashOf(part)] {
			line.States += " [as before]"
			length = len(part)
		} else if len(part) > 1 {
			starts = append(starts, covered)
		}
		limit -= len(line.String()) + len("\n")
		if limit < 0 {
			break
		}
		given = append(given, line)
		covered += length
	}
	for _, start := range starts {
		if part := repeatingPartAt(lines, start); start+len(part) <= covered {
			m.parts[hashOf(part)] = true
		}
	}
	return given, covered
}

// repeatingPartAt returns a line and all that is in it, or nil unless it has one of the repeating roles.
func repeatingPartAt(lines []Line, start int) []Line {
	role, _, _ := strings.Cut(lines[start].Label, " ")
	if !slices.Contains(repeatingRoles, role) {
		return nil
	}
	end := start + 1
	for end < len(lines) && lines[end].Depth > lines[start].Depth {
		end++
	}
	return lines[start:end]
}

// hashOf sums up what a part says, whatever its refs and its place in the page.
func hashOf(part []Line) [sha256.Size]byte {
	var text []byte
	for _, line := range part {
		text = fmt.Appendln(text, line.Depth-part[0].Depth, line.Label, line.States)
	}
	return sha256.Sum256(text)
}
