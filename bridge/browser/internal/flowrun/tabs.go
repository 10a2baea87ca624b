package flowrun

import (
	"context"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// newTabPollInterval is how often a tab is looked at that the debugger cannot be attached to
// yet, and so sends no events.
const newTabPollInterval = 50 * time.Millisecond

// errNoTab is for a wait outside a flow, where the run is nil, or in one that has not reached a tab.
var errNoTab = fault.New(fault.Unsupported, "there is no tab to wait in.")

func (r *Run) currentTab(ctx context.Context) (*driver.Tab, error) {
	if r == nil {
		return nil, errNoTab
	}
	return r.Call.ReachTab(ctx, task.Where{})
}

// AwaitNavigation waits until a tab has gone to another address, shows a dialog or has closed,
// and reports whether it has.
func (r *Run) AwaitNavigation(ctx context.Context, since approval.Milestone, timeout time.Duration) (bool, error) {
	tab, navigations := approval.TabOf(since)
	if r == nil || tab == nil {
		return false, errNoTab
	}
	pass, stop := r.Pass.Until(ctx)
	defer stop()
	return tab.Events.AwaitCondition(pass, timeout, func() bool {
		status := tab.Status()
		return tab.Navigations() != navigations || status.DialogOpen() || status.Dead != nil
	})
}

// AwaitDialog waits until the current tab shows a dialog, or the time is up.
func (r *Run) AwaitDialog(ctx context.Context, timeout time.Duration) error {
	tab, err := r.currentTab(ctx)
	if err != nil {
		return err
	}
	pass, stop := r.Pass.Until(ctx)
	defer stop()
	_, err = tab.Events.AwaitCondition(pass, timeout, func() bool { return tab.Status().DialogOpen() })
	return err
}

// AwaitPopups waits for tabs that the current one opens some time after an action, and makes them the client's own.
func (r *Run) AwaitPopups(ctx context.Context, timeout time.Duration) ([]int64, error) {
	tab, err := r.currentTab(ctx)
	if err != nil {
		return nil, err
	}
	pass, stop := r.Pass.Until(ctx)
	defer stop()
	return action.AwaitPopups(pass, r.Call.Session, tab, timeout)
}

// EnterTab makes a tab the current one, without bringing it to the front.
// A tab that has only just opened is given time to get an address.
func EnterTab(
	ctx context.Context, call *approval.Call, tabID int64, timeout time.Duration,
) (address, title string, err error) {
	tab, err := awaitAddress(ctx, call.Session, tabID, timeout)
	if err != nil {
		return "", "", err
	}
	site := tab.Site()
	if site == consent.Blank && call.Session.Owns(tab.Browser, tab.ID) { // a popup that its opener has yet to fill
		site = call.LastSite()
	}
	description := approval.Description{
		Verb:     approval.VerbArrange,
		Sentence: consent.Say("action.enterTab", "Go on in {{.Tab}}").With("Tab", approval.TabName(tab.ChromeTab)),
	}
	err = call.Run(ctx, approval.InBrowser(description, tab.Browser, approval.ReadOf(site)), func(driver.Pass) error {
		call.Session.Select(tab.Browser, tab.ID)
		address = tab.Address()
		title = tab.Title
		return nil
	})
	return address, title, err
}

func awaitAddress(
	ctx context.Context, session *task.Session, tabID int64, timeout time.Duration,
) (task.FoundTab, error) {
	deadline := time.Now().Add(timeout)
	for {
		tab, err := session.FindTab(ctx, task.Where{TabID: tabID})
		if err != nil || tab.URL != "" || !time.Now().Before(deadline) {
			return tab, err
		}
		if err := driver.Pause(ctx, newTabPollInterval); err != nil {
			return tab, err
		}
	}
}

// ReturnToTab makes a tab that the flow has been in the current one again.
// What it then does there passes the gate as ever.
func ReturnToTab(call *approval.Call, tabID int64) {
	call.Session.ChangeSelection(func(selection *task.Selection) { selection.TabID = tabID })
}
