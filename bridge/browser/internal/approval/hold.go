package approval

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

var errUserIsActive = fault.New(fault.Paused,
	"the user is typing or clicking in your tab, and this step was not done. "+
		"Repeat this exact call to go on waiting; it runs when they leave off.")

// AwaitUser holds the call while the user has paused its client, or is at work in the tab or in the task's latest one.
// The tab may be nil. A step whose input has left is never held, so that no pause cuts it in two.
func (c *Call) AwaitUser(ctx context.Context, tab *driver.Tab) error {
	if c.resources.sent > c.resources.sentBeforeStep {
		return nil
	}
	for {
		if err := c.AwaitResume(ctx); err != nil {
			return err
		}
		wait := max(tab.QuietIn(), c.Session.LatestTab().QuietIn())
		if wait == 0 {
			return nil
		}
		if !c.Since.IsZero() && time.Since(c.Since) > consent.Patience {
			return errUserIsActive
		}
		if err := driver.Pause(ctx, wait); err != nil {
			return err
		}
		if err := c.screen(c.baseRequest(nil), callSentence(c.tool)); err != nil { // the user may have pressed Stop
			return err
		}
	}
}

// IsHeld reports whether the user has paused the call's client, or is at work in the tab.
func (c *Call) IsHeld(tab *driver.Tab) bool {
	return tab.QuietIn() > 0 || c.Gate.IsPaused(c.Session.Client)
}

// BeginPart lets the user hold the rest of a step that can be cut here, as a text can between two keys.
func (c *Call) BeginPart() { c.resources.sentBeforeStep = c.resources.sent }

// AwaitResume holds the call while the user has paused its client.
func (c *Call) AwaitResume(ctx context.Context) error {
	return c.Gate.AwaitResume(ctx, c.baseRequest(nil))
}

// HandOver puts a hand-over to the gate, as this call's. The action's Pin must keep clients out of the tab.
func (c *Call) HandOver(ctx context.Context, a Action, tabID int64, showTab func()) error {
	err := c.Gate.HandOver(ctx, consent.HandOver{Request: c.request(a), Tab: tabID, ShowTab: showTab})
	if err == nil {
		c.Emit(Event{Stage: HandedBack, Action: a, Task: c.Gate.TaskOf(c.Session.Client)})
	}
	return err
}
