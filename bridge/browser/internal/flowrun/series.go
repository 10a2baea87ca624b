package flowrun

import (
	"context"
	"crypto/rand"
	"log/slog"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// renewTaskAfter is the age at which a series gives up its task between two runs.
// A task lasts an hour at most, so every run has at least the other half.
const renewTaskAfter = consent.TaskLimit / 2

// AskSeries asks about many runs at once, and returns the permit whose client may then [Follow] each.
// It does nothing in the browser.
func AskSeries(
	ctx context.Context, call *approval.Call, plan Plan, series consent.Series, isolated bool,
) (*consent.Permit, error) {
	b, err := browserForRun(ctx, call.Session, isolated)
	if err != nil {
		return nil, err
	}
	a := planAction(plan, b)
	a.Plan.Series = &series
	a.BindTo(rand.Text()) // two series never share an answer
	patient := call.Using(approval.Patient{Gate: call.Gate})
	return approval.Get(ctx, patient, a, func(pass driver.Pass) (*consent.Permit, error) {
		return pass.Approval().Permit()
	})
}

// browserForRun returns the browser for a flow that opens its own first page.
// Under a permit it is the one that the user approved, whichever they are in now.
func browserForRun(ctx context.Context, session *task.Session, isolated bool) (*driver.Browser, error) {
	permit := session.Client.Permit()
	if permit == nil {
		return session.BrowserForNewTab(ctx, task.Isolation{Clean: isolated})
	}
	profile := permit.Profile()
	if profile.Clean() {
		return session.BrowserForNewTab(ctx, task.Isolation{Clean: true})
	}
	if _, err := session.Browsers(ctx); err != nil { // this gives a browser a moment to connect again
		return nil, err
	}
	if b := session.BrowserWithProfile(profile.ID); b != nil {
		return b, nil
	}
	return nil, fault.New(fault.NoBrowser, "the browser that was approved, %s, is not connected.", profile.Label)
}

// tidyAfterRun closes the tabs that a run of a series has opened, so that they do not pile up.
// After a row that succeeded it keeps the first tab for the next row, and reports that the task goes on.
// After Stop it closes none.
func tidyAfterRun(pass driver.Pass, session *task.Session, b *driver.Browser, failure error) (keepsTask bool) {
	permit := session.Client.Permit()
	if permit == nil || pass.Err() != nil {
		return false
	}
	tabs, err := b.Tabs(pass)
	if err != nil {
		return false
	}
	var own []int64
	for _, tab := range tabs {
		if session.Owns(b, tab.ID) {
			own = append(own, tab.ID)
		}
	}
	slices.Sort(own) // the browser numbers its tabs as they open
	keepsTask = failure == nil && !permit.Unattended() && pass.Approval().Task().Age() < renewTaskAfter
	if keepsTask && len(own) > 0 {
		session.Select(b, own[0])
		own = own[1:]
	}
	for _, id := range own {
		if err := b.CloseTab(pass, id); err != nil {
			slog.Warn("cannot close a tab that a flow opened", "error", err)
		}
	}
	return keepsTask
}
