package browser

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/flowrun"
	"github.com/tabwarden/tabwarden/consent"
)

// A Call is one tool call's way to a browser. It is for one goroutine, and dies when the tool returns.
type Call struct {
	hub *Hub
	// call takes the actions. While the steps of a batch or a flow run, it is theirs.
	call *approval.Call
	// forFlows is the same call without the action history, since a flow's steps are not saved as a flow again.
	forFlows *approval.Call
	// flow is set while a flow's steps run.
	flow *flowrun.Run

	// These hold what SetLoading and TakeWholePaths have set, to be passed on to each action that needs it.
	loading Loading
	saveTo  files.Destination
}

// Client is who makes the call.
func (c *Call) Client() consent.Client { return c.call.Session.Client }

// Step says which tool acts from here on, and with what arguments.
func (c *Call) Step(tool string, arguments []byte) { c.call.SetTool(tool, arguments) }

// SetLoading applies to what the call opens or reloads from here on.
func (c *Call) SetLoading(l Loading) { c.loading = l }

// OutlinesArrivals reports whether an action that leads to a new page gives its outline as [Effect.Changes].
func (c *Call) OutlinesArrivals() bool { return c.call.Session.OutlinesArrivals }

// OutlineArrivals sets that for the call's later actions.
func (c *Call) OutlineArrivals(on bool) { c.call.Session.OutlinesArrivals = on }

// SkipArrivals outlines no page until restore is called. It is for a step on the way, whose page no result tells.
func (c *Call) SkipArrivals() (restore func()) { return c.call.Session.SkipArrivals() }

// TakeWholePaths lets the call save a file at an absolute path that the agent gave, and not
// only in the downloads folder.
func (c *Call) TakeWholePaths() { c.saveTo.WholePaths = true }

// RequestAccess asks, in one prompt, for the grants that a task will need. It does nothing in the browser.
func (c *Call) RequestAccess(
	ctx context.Context, sites []string, scopes []consent.Scope, reason string,
) ([]consent.Need, error) {
	return approval.RequestAccess(ctx, c.call, sites, scopes, reason)
}

// RequestAccessToCarry is [Call.RequestAccess], and also asks that text may move between the sites.
func (c *Call) RequestAccessToCarry(
	ctx context.Context, sites []string, scopes []consent.Scope, reason string,
) ([]consent.Need, error) {
	return approval.RequestAccessToCarry(ctx, c.call, sites, scopes, reason)
}

// Together puts several steps under one prompt. It calls steps first for a dry run, in which nothing happens
// and results are empty, and then for real. Each step still passes the gate, so a risky one asks by itself.
func (c *Call) Together(ctx context.Context, steps func(ctx context.Context) error) error {
	return approval.Batch(ctx, c.call, func(ctx context.Context, stepCall *approval.Call) error {
		restore := c.switchTo(stepCall, c.flow)
		defer restore()
		return steps(ctx)
	})
}

// switchTo sends the actions to the call for some steps, until restore is called.
func (c *Call) switchTo(stepCall *approval.Call, flow *flowrun.Run) (restore func()) {
	outerCall := c.call
	outerFlow := c.flow
	c.call = stepCall
	c.flow = flow
	return func() {
		c.call = outerCall
		c.flow = outerFlow
	}
}

// Rehearsing reports whether the steps of [Call.Together] are in their dry run.
func (c *Call) Rehearsing() bool { return c.call.IsDryRun() }

// StepFailed words the failure of a later step, after earlier ones have had their effect.
func (c *Call) StepFailed(err error, step, total int) error {
	return approval.StepFailed(c.call, err, step, total)
}

// Shelve keeps the result of the action that has just run, and returns its id.
// A value with the method Size() int counts for that many bytes towards what a task may keep.
func (c *Call) Shelve(value any) int64 { return approval.CacheResult(c.call, value) }

// Unshelve returns a result that was kept, if the client may still see all that went into it.
// Part only tells calls apart.
func (c *Call) Unshelve(ctx context.Context, id int64, part int) (any, error) {
	return approval.CachedResult(ctx, c.call, id, part)
}

// Receipt returns that of the action that has just run.
func (c *Call) Receipt() Receipt { return c.call.Receipt() }

// Inherit lets a call shelve the result of another by the same client.
func (c *Call) Inherit(r Receipt) { c.call.SetReceipt(r) }

// Pause is for a wait that an agent or a flow asked for. It ends early with ctx.
func Pause(ctx context.Context, d time.Duration) error { return driver.Pause(ctx, d) }
