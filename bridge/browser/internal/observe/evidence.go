package observe

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// Evidence keeps pictures of pages with the entries of the activity log, if the user wants that.
type Evidence struct {
	Gate    *consent.Gate
	Enabled func() bool
	// Store is given a picture for the log entry with that id.
	Store func(entry int64, jpeg []byte)
}

// Keep keeps a picture with a log entry.
func (e Evidence) Keep(entry int64, jpeg []byte) {
	if e.Enabled() {
		e.Store(entry, jpeg)
	}
}

// AfterWrites is an [approval.Listener] that pictures the page after each action that may have changed it.
// No call waits for that.
func (e Evidence) AfterWrites(event approval.Event) {
	if event.Stage != approval.InputSent || event.Action.Needs[0].Scope == consent.PageRead || !e.Enabled() {
		return
	}
	release := event.Tab.Hold()
	entry := event.Pass.Approval().Entry()
	go func() {
		defer release()
		ctx, cancel := context.WithTimeout(context.Background(), driver.UserPictureTimeout)
		defer cancel()
		top, err := event.Tab.Top(ctx)
		if err != nil || e.Gate.Forbids(top.Origin) {
			return
		}
		if jpeg := top.PictureForUser(ctx, nil); jpeg != nil {
			e.Store(entry, jpeg)
		}
	}()
}
