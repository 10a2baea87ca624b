package action

import (
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
)

// maxChangesLength keeps the outline of what changed short.
const maxChangesLength = 2000

// changesOf returns the lines that tell what an action has changed.
// The old page is gone after a load, so there they are the alerts and field errors of the new one.
func changesOf(r *Run, seen observation) []outline.Line {
	if r.Doc != nil && !r.Doc.Replaced() {
		return outline.Parse(r.Doc, seen.report.Lines, 0)
	}
	if seen.fetching || seen.parsing {
		return nil
	}
	// The action is done, so a new page that is slow to answer costs only these lines.
	pass, cancel := r.Pass.WithTimeout(driver.FrameTimeout)
	defer cancel()
	page, err := r.Tab.Top(pass)
	if err != nil || !r.mayReveal(page.Origin) {
		return nil
	}
	alerts, _ := driver.Run[string](pass, page, driver.QuickTimeout, "alerts", nil)
	return outline.Parse(page, alerts, 0)
}

func outlineChanges(lines []outline.Line, more bool) string {
	var text strings.Builder
	for _, line := range lines {
		written := line.String()
		if text.Len()+len(written) > maxChangesLength {
			more = true
			break
		}
		text.WriteString(written + "\n")
	}
	if more {
		text.WriteString("… and more; read the page to see it all")
	}
	return strings.TrimSpace(text.String())
}
