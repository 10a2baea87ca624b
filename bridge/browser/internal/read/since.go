package read

import (
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
)

// maxRememberedLines bounds the memory for one outline. A longer one is always given whole.
const maxRememberedLines = 5000

// lastOutline is the outline that a task was last given, and the session and the document that it was for.
type lastOutline struct {
	mu       sync.Mutex
	session  string
	document int64
	lines    map[outline.Line]int // how often each is there
}

// Remember keeps a whole outline of the page, and compares it with the last that this session was given.
// Known is false if that was of another page. Gone counts the lines that have gone or changed.
func (p *Page) Remember(lines []outline.Line) (fresh []outline.Line, gone int, known bool) {
	last := task.Local[lastOutline](p.call.Session)
	last.mu.Lock()
	defer last.mu.Unlock()
	before := last.lines
	known = before != nil && last.session == p.call.Session.Client.Session && last.document == p.top.Serial
	last.session = p.call.Session.Client.Session
	last.document = p.top.Serial
	last.lines = nil
	if len(lines) > maxRememberedLines {
		return nil, 0, false
	}
	last.lines = make(map[outline.Line]int, len(lines))
	for _, line := range lines {
		last.lines[line]++
		if last.lines[line] > before[line] {
			fresh = append(fresh, line)
		}
	}
	for line, count := range before {
		gone += max(count-last.lines[line], 0)
	}
	return fresh, gone, known
}
