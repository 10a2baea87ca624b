package action

import (
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
)

// How long the outline of what changed may be, and that of a page at which an action has arrived.
const (
	maxChangesLength = 2000
	maxArrivalLength = 6000
)

// changesOf returns the lines that tell what an action has changed.
// The old page is gone after a load, so there they are the alerts and field errors of the new one,
// or all of it if the session asks for that and the page is small enough to be outlined at once.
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
	if r.call.Session.OutlinesArrivals {
		type reply struct{ Lines string }
		whole, _ := driver.Run[*reply](pass, page, driver.QuickTimeout, "outline", driver.Args{"ifSmall": true})
		if whole != nil {
			return outline.Parse(page, whole.Lines, 0)
		}
	}
	alerts, _ := driver.Run[string](pass, page, driver.QuickTimeout, "alerts", nil)
	return outline.Parse(page, alerts, 0)
}

func outlineChanges(r *Run, lines []outline.Line, more bool) string {
	limit := maxChangesLength
	if r.call.Session.OutlinesArrivals && (r.Doc == nil || r.Doc.Replaced()) {
		limit = maxArrivalLength
	}
	var text strings.Builder
	for _, line := range lines {
		written := line.String()
		if text.Len()+len(written) > limit {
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
