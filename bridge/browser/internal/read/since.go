package read

import (
	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
)

// Remember is [outline.Memory.Remember] for a whole outline of the page.
func (p *Page) Remember(lines []outline.Line) (fresh []outline.Line, gone int, known bool) {
	session := p.call.Session
	return task.Local[outline.Memory](session).Remember(session.Client.Session, p.top, lines)
}
