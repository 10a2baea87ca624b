package action

import (
	"strings"

	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/outline"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
)

// How long the outline of what changed may be, and that of a page at which an action has arrived.
const (
	maxChangesLength = 2000
	maxArrivalLength = 6000
)

// enterNewPagesEarly puts the page scripts into a page that the run leads to as soon as it is parsed, until stop is
// called. That happens while the run waits for the page's pictures and scripts, and asks where the tab is.
func enterNewPagesEarly(r *Run) (stop func()) {
	return r.Tab.Events.Listen(r.Pass, func(event driver.Event) {
		if event.Method == cdppage.DomContentEventFired.Method && event.From == r.Tab.Session() {
			go func() { _, _ = r.Tab.Top(r.Pass) }() // changesOf meets the same failure
		}
	})
}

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
	patience := driver.FrameTimeout
	if r.call.Session.WantsArrivals() { // without it, the agent needs one more call
		patience = driver.QuickTimeout
	}
	pass, cancel := r.Pass.WithTimeout(patience)
	defer cancel()
	page, err := r.Tab.Top(pass)
	if err != nil || !r.mayReveal(page.Origin) {
		return nil
	}
	if r.call.Session.WantsArrivals() && page.OpenShadowRoots(pass) == nil {
		type reply struct{ Lines string }
		whole, _ := driver.Run[*reply](pass, page, driver.QuickTimeout, "outline", driver.Args{"ifSmall": true})
		if whole != nil {
			return outline.Parse(page, whole.Lines, 0)
		}
	}
	alerts, _ := driver.Run[string](pass, page, driver.QuickTimeout, "alerts", nil)
	return outline.Parse(page, alerts, 0)
}

// outlineChanges words the lines of changesOf. More is set if they leave some changes out.
func outlineChanges(r *Run, lines []outline.Line, more bool) string {
	given := outline.Fit(lines, maxChangesLength)
	isCut := len(given) < len(lines)
	hasArrived := r.Doc == nil || r.Doc.Replaced()
	if hasArrived && r.call.Session.WantsArrivals() && len(lines) > 0 {
		session := r.call.Session
		page, _ := outline.ElementOf(lines[0])
		given, isCut = task.Local[outline.Memory](session).Arrive(session.Client.Session, page, lines, maxArrivalLength)
	}
	var text strings.Builder
	for _, line := range given {
		text.WriteString(line.String() + "\n")
	}
	if more || isCut {
		text.WriteString("… and more; read the page to see it all")
	}
	return strings.TrimSpace(text.String())
}
