package browser

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/flowrun"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/recorder"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// RecordWith notes what the user does until they stop, the last tab is closed, or the approval ends.
// It is for the user alone: no tool may call it.
func (c *Call) RecordWith(ctx context.Context, o RecordOptions) ([]Moment, error) {
	return recorder.Record(ctx, c.call, o, c.hub.config.Translate)
}

// Record is [Call.RecordWith] for a caller that merges no steps until the end. The marker lists each moment as one.
func (c *Call) Record(ctx context.Context, profileID string, begun func(), stop <-chan struct{}) ([]Moment, error) {
	unmerged := func(moments []Moment) (steps []flow.Step) {
		for _, m := range moments {
			if !m.Arrived {
				m.Value = consent.Dots
				steps = append(steps, m.Step)
			}
		}
		return steps
	}
	o := RecordOptions{ProfileID: profileID, Begun: begun, Stop: stop, Merge: unmerged, Changed: func([]flow.Step) {}}
	return c.RecordWith(ctx, o)
}

// PickWith has the user click an element in any tab, and returns it as the target of a step. It is for the user alone.
func (c *Call) PickWith(ctx context.Context, o PickOptions) (flow.Step, error) {
	return recorder.PickTarget(ctx, c.call, o, c.hub.config.Translate)
}

// PickTarget is [Call.PickWith] with only a limit.
func (c *Call) PickTarget(ctx context.Context, limit time.Duration) (flow.Step, error) {
	return c.PickWith(ctx, PickOptions{Limit: limit})
}

// Trail returns what the caller has done in its task.
func (c *Call) Trail() []Moment { return c.hub.history.OfCaller(c.call) }

// Follow asks about a plan, and then calls steps. Each step still passes the gate, which asks again about
// whatever the plan did not show. Ended is closed when the task is.
func (c *Call) Follow(
	ctx context.Context, f Following, steps func(ctx context.Context, start Start, ended <-chan struct{}) error,
) error {
	receipt, err := flowrun.Follow(ctx, c.forFlows, f, func(run *flowrun.Run, start Start) error {
		restore := c.switchTo(run.Call, run)
		defer restore()
		return steps(run.Pass, start, run.Pass.ForTask().Done())
	})
	c.call.SetReceipt(receipt)
	return err
}

// Seek waits for a target's element, across changes of page. It fails rather than guess between two.
func (c *Call) Seek(ctx context.Context, search Search) (Found, error) {
	found, err := flowrun.Find(ctx, c.call, search)
	c.flow.NoteFound(found)
	return found, err
}

// Probe reads a part of the current tab's page. Passwords and text that nobody could see are left out.
func (c *Call) Probe(ctx context.Context, probe Probe) (value any, found Found, err error) {
	return flowrun.Extract(ctx, c.call, probe)
}

// Enter makes a tab the current one, without bringing it to the front.
func (c *Call) Enter(ctx context.Context, tabID int64, limit time.Duration) (address, title string, err error) {
	return flowrun.EnterTab(ctx, c.call, tabID, limit)
}

// Return makes a tab that a flow has been in the current one again.
func (c *Call) Return(tabID int64) { flowrun.ReturnToTab(c.call, tabID) }

// Milestone notes where the current tab stands, for [Call.AwaitMove]. It tells nothing about it.
func (c *Call) Milestone() Milestone { return c.call.Milestone() }

// The methods below are for the steps that [Call.Follow] calls.

// Conceal has hide applied to all that the steps put into prompts and into the log.
func (c *Call) Conceal(hide func(string) string) { c.flow.Hide = hide }

// ConcealInAddresses keeps the flow's secrets out of the browser's addresses in any result, also after the run.
func (c *Call) ConcealInAddresses(secrets []string) {
	c.call.Session.Selection().Browser.Secrets.AddValues(secrets...)
}

// Reach says that a step of the plan begins.
func (c *Call) Reach(step PlannedStep) { c.flow.BeginStep(step) }

// Outcome returns the log entry of the step's last action, and whether the user was asked during the step.
func (c *Call) Outcome() (entry int64, wasAsked bool) {
	return c.flow.Outcome.Entry, c.flow.Outcome.Asked
}

// Sent reports whether any input of the step has gone to the page.
func (c *Call) Sent() bool { return c.flow.Outcome.Sent }

// LastLook pictures the page where a flow failed. It returns nil rather than ask, or if the page cannot answer.
func (c *Call) LastLook(ctx context.Context) (jpeg []byte) { return c.flow.FailurePicture(ctx) }

// KeepPicture keeps a picture with the log entry of the step under way, if the user keeps pictures.
func (c *Call) KeepPicture(jpeg []byte) { c.hub.evidence.Keep(c.flow.Outcome.Entry, jpeg) }

// WatchRequests has the flow's tabs report their requests from their next action on.
func (c *Call) WatchRequests() { c.flow.WatchRequests() }

// Snippets returns the requests since it was last called, of those pages whose requests may be watched.
func (c *Call) Snippets() []Snippet { return c.flow.TakeRequests() }

// AwaitMove waits until a tab has gone to another address, shows a dialog or has closed, and reports whether it has.
func (c *Call) AwaitMove(ctx context.Context, since Milestone, limit time.Duration) (moved bool, err error) {
	return c.flow.AwaitNavigation(ctx, since, limit)
}

// AwaitDialog waits until the current tab shows a dialog, or the time is up.
func (c *Call) AwaitDialog(ctx context.Context, limit time.Duration) error {
	return c.flow.AwaitDialog(ctx, limit)
}

// AwaitTabs waits for tabs that the current one opens some time after an action, and makes them the client's own.
func (c *Call) AwaitTabs(ctx context.Context, limit time.Duration) (ids []int64, err error) {
	return c.flow.AwaitPopups(ctx, limit)
}
