// Package presence shows the user where an agent works, and lets them take over there.
package presence

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// State says where a task stands in the browser.
type State struct {
	// HasTab is set if it has worked in a tab that is still open.
	HasTab bool
	// UserIsActive is set while the user's own input in that tab holds the task.
	UserIsActive bool
}

// StateOf returns the state of a session's task.
func StateOf(session *task.Session) State {
	tab := session.LatestTab()
	return State{HasTab: tab != nil, UserIsActive: tab.QuietIn() > 0}
}

// Show brings the tab that a task last worked in on screen. It is for the user alone.
func Show(ctx context.Context, session *task.Session) error {
	tab := session.LatestTab()
	if tab == nil {
		return driver.ErrNoSuchTab
	}
	return tab.Browser.ShowToUser(ctx, tab.ID)
}

// Picture returns a JPEG of that tab, or nil. It is for the user alone.
func Picture(ctx context.Context, gate *consent.Gate, session *task.Session) []byte {
	tab := session.LatestTab()
	if tab == nil {
		return nil
	}
	top, err := tab.Top(ctx)
	if err != nil || gate.Forbids(top.Origin) {
		return nil
	}
	return top.PictureForUser(ctx, nil)
}
