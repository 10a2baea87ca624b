// Package flowrun has a flow approved as one plan, and lends its steps the means to find and read their elements.
package flowrun

import (
	"context"
	"sync/atomic"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/consent"
)

// A Start is the tab that a flow would begin in.
// It is for drawing up the plan, and must not reach an agent before that is approved.
type Start struct {
	// TabID is zero if the session has no tab and the flow needs none.
	TabID       int64
	Origin, URL string
	Own, Clean  bool
	// ShownURL is URL without its secrets.
	ShownURL string
}

// A Plan is a flow as the user is asked about it.
type Plan struct {
	Action, Detail string
	// Wording holds Action, Detail and Warnings as messages. If its Action is set, it is used in their place.
	Wording consent.Wording
	// Steps says as a list what Detail says.
	Steps []consent.PlanStep
	// Hash covers the steps, the values and the options.
	Hash     string
	Needs    []consent.Need
	Warnings []string
	// Listed holds the gate's warnings that Detail shows for each step.
	Listed map[string][]string
}

// A Following says how a plan is put to the user.
type Following struct {
	// InTab is set if the flow begins on the page that is open, rather than by opening one.
	InTab bool
	// TabID names that page's tab. With zero it is the session's current one.
	TabID int64
	// Isolated has it run in the clean browser. It does not go with InTab.
	Isolated bool
	// Patient waits for the answer as long as the prompt lasts, for a caller that cannot give up and retry.
	Patient bool
	Draw    func(Start) (Plan, error)
}

// runningFlows counts a task's flows that are under way.
type runningFlows struct{ atomic.Int64 }

// Follow asks about a plan, and then calls steps.
// Each step still passes the gate, which asks again about whatever the plan did not show.
func Follow(
	ctx context.Context, call *approval.Call, following Following, steps func(*Run, Start) error,
) (approval.Receipt, error) {
	b, start, err := findStart(ctx, call, following)
	if err != nil {
		return approval.Receipt{}, err
	}
	plan, err := following.Draw(start)
	if err != nil {
		return approval.Receipt{}, err
	}
	a := planAction(plan, b)
	if following.InTab {
		a.BindTo(start)
	}
	if following.Patient {
		call = call.Using(approval.Patient{Gate: call.Gate})
	}
	keepsTask := false
	err = call.Run(ctx, a, func(pass driver.Pass) error {
		running := task.Local[runningFlows](call.Session)
		othersRunning := running.Add(1) > 1
		defer running.Add(-1)
		if following.InTab && !isStillAt(pass, call.Session, start) {
			return approval.ErrChanged
		}
		if !following.InTab && othersRunning { // the current tab may be another flow's
			start.TabID = 0
		}
		started, err := call.Session.Start(pass, b)
		if err != nil {
			return err
		}
		run := newRun(pass, call, call.Session.Fork(started, start.TabID), a.Needs)
		defer call.CoverSteps(run.Call)
		err = steps(run, start)
		keepsTask = tidyAfterRun(pass, call.Session, started, err)
		return err
	})
	if permit := call.Session.Client.Permit(); permit != nil && !keepsTask {
		call.Gate.FinishTask(permit)
	}
	return call.Receipt(), err
}

func planAction(plan Plan, b *driver.Browser) approval.Action {
	wording := plan.Wording
	if wording.Action.Empty() {
		wording = consent.Wording{
			Action:   consent.Verbatim(plan.Action),
			Detail:   consent.Verbatim(plan.Detail),
			Warnings: consent.Warnings(plan.Warnings...),
		}
	}
	description := approval.Description{
		Verb:     consent.Say("verb.runFlow", "run a flow in your browser"),
		Sentence: wording.Action,
		Detail:   wording.Detail,
		Steps:    plan.Steps,
	}
	a := approval.InBrowser(description, b, plan.Needs...)
	a.Warnings = wording.Warnings
	a.Plan = &consent.Plan{Listed: plan.Listed, Hash: plan.Hash}
	a.Arguments = "flow " + plan.Hash
	// Each step has its own entry in the log. Until a step is reached, it may not be known that its field is secret.
	a.Unlogged = true
	return a
}

func isStillAt(ctx context.Context, session *task.Session, start Start) bool {
	now, err := session.FindTab(ctx, task.Where{TabID: start.TabID})
	return err == nil && now.Address() == start.URL
}

func findStart(ctx context.Context, call *approval.Call, following Following) (*driver.Browser, Start, error) {
	session := call.Session
	if following.InTab {
		tab, err := session.FindTab(ctx, task.Where{TabID: following.TabID})
		if err != nil {
			return nil, Start{}, err
		}
		return tab.Browser, startIn(session, tab), call.CheckSite(tab.Browser, tab.Site())
	}
	b, err := browserForRun(ctx, session, following.Isolated)
	if err != nil {
		return nil, Start{}, err
	}
	// A flow that opens its own first page does so in the current tab, if that is the client's own.
	current := session.Selection()
	_, id := driver.SplitID(current.TabID)
	if current.TabID != 0 && current.Browser == b && session.Owns(b, id) {
		if tab, err := session.FindTab(ctx, task.Where{TabID: current.TabID}); err == nil {
			return b, startIn(session, tab), nil
		}
	}
	return b, Start{Clean: b.IsClean()}, nil
}

func startIn(session *task.Session, tab task.FoundTab) Start {
	return Start{
		TabID:    tab.PublicID(),
		Origin:   tab.Site(),
		URL:      tab.Address(),
		ShownURL: tab.Browser.ShownAddress(tab.Address()),
		Own:      session.Owns(tab.Browser, tab.ID),
		Clean:    tab.Browser.IsClean(),
	}
}
