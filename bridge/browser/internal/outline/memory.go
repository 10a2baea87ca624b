package outline

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
)

// maxRememberedLines bounds the memory for one outline. A longer one is always given whole.
const maxRememberedLines = 5000

// repeatingRoles are those of the parts that a site shows on every page.
var repeatingRoles = []string{"banner", "complementary", "contentinfo", "menubar", "navigation", "toolbar"}

// foldedState ends the line of a part that is not given again.
const foldedState = " [as on the last page; read it for refs]"

// A Memory holds what a task has been given of its pages, so that it need not be given twice.
// It serves one MCP session at a time, since two windows of a client share a task but not a conversation.
type Memory struct {
	mu      sync.Mutex
	session string
	// lines are those of the last outline, which was of the document with that serial number.
	lines    []Line
	document int64
	// parts holds the hashes of the repeating parts that the last arrival gave, in full or folded.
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

// Remember keeps an outline of a page, and compares it with the last that the session was given. Gone counts the
// lines that have gone or changed. Known is false if that was of another page, or had its lines in another order.
func (m *Memory) Remember(session string, page *driver.Document, lines []Line) (fresh []Line, gone int, known bool) {
	m.lockFor(session)
	defer m.mu.Unlock()
	before := m.lines
	known = before != nil && m.document == page.Serial
	if !known {
		m.parts = nil // the last page is now another than that of the last arrival
	}
	m.document = page.Serial
	m.lines = nil
	if len(lines) > maxRememberedLines {
		return nil, 0, false
	}
	m.lines = slices.Clone(lines)
	kept, fresh := splitByPresence(lines, before)
	keptBefore, left := splitByPresence(before, lines)
	return fresh, len(left), known && slices.Equal(kept, keptBefore)
}

// splitByPresence sorts some lines into those that the others have too, and the rest. A line counts as often as it is there.
func splitByPresence(lines, others []Line) (shared, rest []Line) {
	counts := make(map[Line]int, len(others))
	for _, line := range others {
		counts[line]++
	}
	for _, line := range lines {
		counts[line]--
		if counts[line] >= 0 {
			shared = append(shared, line)
		} else {
			rest = append(rest, line)
		}
	}
	return shared, rest
}

// Arrive shortens the outline of a page at which the session has arrived, to at most limit bytes, and remembers that.
// A navigation bar or the like that the last arrival gave, with the same content, takes only its first line.
func (m *Memory) Arrive(session string, page *driver.Document, lines []Line, limit int) (given []Line, isCut bool) {
	m.lockFor(session)
	defer m.mu.Unlock()
	before := m.parts
	m.parts = map[[sha256.Size]byte]bool{}
	m.document = page.Serial
	m.lines = nil
	var starts []int // of the repeating parts
	next := 0
	for next < len(lines) {
		line := lines[next].withoutLocalAddress()
		part := repeatingPartAt(lines, next)
		isFolded := len(part) > 1 && before[hashOf(part)]
		if isFolded {
			line.States += foldedState
		}
		limit -= len(line.String()) + len("\n")
		if limit < 0 {
			break
		}
		given = append(given, line)
		m.lines = append(m.lines, lines[next])
		if len(part) > 1 {
			starts = append(starts, next)
		}
		next++
		if isFolded {
			next += len(part) - 1
		}
	}
	for _, start := range starts {
		if part := repeatingPartAt(lines, start); start+len(part) <= next {
			m.parts[hashOf(part)] = true
		}
	}
	return given, next < len(lines)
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
