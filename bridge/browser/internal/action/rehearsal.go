package action

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
)

// outlastRehearsal keeps the guard on until the tab's next action takes its place, so that no write of a rehearsal
// slips through between two steps. After the last step, late writes are held as they are after any action.
func (g *writeGuard) outlastRehearsal(rehearsal *approval.Rehearsal) {
	select {
	case <-rehearsal.Over:
	case <-g.lease.Done():
		g.close()
		return
	}
	top, err := g.slot.tab.Top(g.lease)
	if err != nil { // the page cannot tell of the user's input, as when it shows a dialog
		_ = driver.Pause(g.lease, lateWriteWindow)
		g.close()
		return
	}
	g.closeAfterUserInput(top)
}

// AwaitLateWrite waits until a rehearsal has held a write back, or the input that was sent last can cause none any more.
func AwaitLateWrite(ctx context.Context, rehearsal *approval.Rehearsal, lastInput time.Time) {
	select {
	case <-rehearsal.Stopped():
	case <-time.After(time.Until(lastInput.Add(lateWriteWindow))):
	case <-ctx.Done():
	}
}

// MaySendUnheld reports whether pressing an element could send something by a way that cannot be held.
func MaySendUnheld(ctx context.Context, el *driver.Element) bool {
	return postsToNewTab(el) || el.Doc.MayHaveOpenSocket(ctx)
}
