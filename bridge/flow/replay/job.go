// Package replay runs a flow: it puts the plan to the user, and then takes the steps through the gate one by one.
package replay

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// Options are the choices of one run.
type Options struct {
	// NewTab runs the flow in a tab of its own, not in the caller's current one.
	NewTab bool `json:"newTab,omitempty"`
	// Refresh reloads the page first, for a flow that starts on the one that is open.
	Refresh        bool `json:"refresh,omitempty"`
	CaptureNetwork bool `json:"captureNetwork,omitempty"`
	// Isolated runs it in the clean browser.
	Isolated bool `json:"isolated,omitempty"`
	// Timeout bounds the steps together. Zero means no bound but the task's.
	Timeout time.Duration `json:"timeout,omitempty"`
	// StartURL replaces the address that the flow opens first, or is opened before a flow that opens none.
	StartURL string `json:"startUrl,omitempty"`
	// Rehearse ends the run at the first step that would commit, without committing.
	Rehearse bool `json:"rehearse,omitempty"`
}

// A Job is one run that has yet to be asked about.
type Job struct {
	Flow *flow.Flow
	// Values come from [flow.Flow.Bind].
	Values  flow.Values
	Options Options
	// Patient waits for the user's answer for as long as the prompt lasts.
	Patient bool
	// Approved is called once the plan is, and stops the run if it fails. Ended is closed when the task is.
	Approved func(ended <-chan struct{}) error
	// Secret gives the value of a secret that the caller did not. It is called after the approval.
	Secret func(ctx context.Context, v flow.Variable, sites []string) (string, error)
	// Progress is told of each step as it begins and as it ends.
	Progress func(LogEntry)

	// From is where an earlier run has ended, if this one goes on from there. [Checkpoint.Job] sets it.
	From *Checkpoint
	// Until, if set, is the number of the step that the run stops before.
	Until string
	// BeforeStep, if set, is called before each step, and may hold the run until ctx ends.
	BeforeStep func(ctx context.Context, next *Checkpoint)
}

// Key is the same for identical jobs.
func (j Job) Key() string {
	parts := []any{j.Flow, j.Values, j.Options}
	if j.From != nil || j.Until != "" {
		parts = append(parts, fmt.Sprintf("from %p until %s", j.From, j.Until))
	}
	encoded, err := json.Marshal(parts)
	if err != nil {
		panic(err) // a value that is not data
	}
	return fmt.Sprintf("%x", sha256.Sum256(encoded))
}

// MissingSecrets lists the secrets that the steps use and the caller did not give.
func (j Job) MissingSecrets() (missing []flow.Variable) {
	names := j.Flow.Names()
	e, _ := j.extent() // a job that has none fails when it is run
	for s := range e.flow.Enabled() {
		for _, name := range secretsOf(j.Flow, s, names) {
			if _, given := j.Values[name]; !given && !slices.ContainsFunc(missing, func(v flow.Variable) bool { return v.Name == name }) {
				missing = append(missing, *j.Flow.Variable(name))
			}
		}
	}
	return missing
}

// Run asks about the job and runs it. There is a result if it was approved, and an error if that or a step failed.
func (j Job) Run(ctx context.Context, call *browser.Call) (result *Result, err error) {
	e, err := j.extent()
	if err != nil {
		return nil, err
	}
	inTab := e.onPage || j.tabID() != 0
	if inTab && j.Options.Isolated {
		return nil, fault.New(fault.BadArgument, "the flow starts on the page that is open, and the clean browser has none. Give it a first step that opens one.")
	}
	var p *plan
	following := browser.Following{InTab: inTab, Isolated: j.Options.Isolated, Patient: j.Patient, Draw: func(start browser.Start) (browser.Plan, error) {
		p = j.planExtent(e, start, inTab)
		return p.Plan, cmp.Or(p.fault, j.checkSecretSites(p, start))
	}}
	following.TabID = j.tabID()
	err = call.Follow(ctx, following, func(ctx context.Context, start browser.Start, ended <-chan struct{}) error {
		if err := j.Approved(ended); errors.Is(err, ErrOvertaken) {
			return err
		} else if err != nil {
			return fault.New(fault.Denied, "the run cannot be written to the flow's history (%v), so no step was done. Tell the user.", err)
		}
		r := j.newRun(call, p, start)
		result = r.result
		return r.finish(ctx, r.all(ctx, inTab))
	})
	return result, err
}

// tabID returns the tab that the job must go on in, or zero.
func (j Job) tabID() int64 {
	if j.From == nil {
		return 0
	}
	return j.From.TabID
}

// startedAt returns the flow as StartURL changes it. Steps that were recorded on the first site follow it to the new one.
func (j Job) startedAt() (*flow.Flow, error) {
	if j.Options.StartURL == "" {
		return j.Flow, nil
	}
	address, err := consent.ParseAddress(j.Options.StartURL)
	if err != nil {
		return nil, fault.New(fault.BlockedURL, "startUrl cannot be opened: %v. Give one such as https://example.com/page.", err)
	}
	f := j.Flow.Clone()
	first := slices.IndexFunc(f.Steps, func(s flow.Step) bool { return !s.Disabled })
	if first < 0 || f.Steps[first].Kind != flow.Navigate {
		f.Steps, first = slices.Insert(f.Steps, 0, flow.Step{ID: "startUrl", Kind: flow.Navigate}), 0
	}
	was := j.Values.OriginOf(f.Steps[first].URL)
	f.Steps[first].URL = flow.LiteralURL(address.URL)
	for _, s := range f.All() {
		if s.Site == was && was != "" {
			s.Site = address.Origin
		}
	}
	return f, nil
}

// planExtent draws up the plan for the part of the flow that the job runs.
func (j Job) planExtent(e extent, start browser.Start, inTab bool) *plan {
	p := j.plan(e.flow, start, inTab)
	p.extent = e
	p.showExtent(e)
	if j.Options.Rehearse {
		p.callRehearsal()
	}
	if j.From != nil && e.onPage {
		p.fault = cmp.Or(j.From.checkTab(start), p.fault)
	}
	return p
}

// shownValues returns the values for the plan. One that an earlier run has read from a page may hold a secret.
func (j Job) shownValues() flow.Values {
	if j.From == nil {
		return j.Values
	}
	hide := hider(j.Flow, j.Values)
	shown := flow.Values{}
	for name, value := range j.Values {
		shown[name] = hidden(value, hide)
	}
	return shown
}

func (j Job) plan(f *flow.Flow, start browser.Start, inTab bool) *plan {
	refreshes := inTab && j.Options.Refresh && !j.Options.NewTab
	start.Own = start.Own || j.Options.NewTab
	p := draw(f, j.shownValues(), start)
	p.Hash = j.Key()
	var opening consent.Message
	if refreshes {
		opening = consent.Say("plan.firstReload", "First reload {{.Address}}")
	} else if inTab && j.Options.NewTab {
		opening = consent.Say("plan.firstNewTab", "First open a new tab on {{.Address}}")
	}
	if !opening.Empty() {
		p.need(consent.PageRead, start.Origin)
		opening = opening.With("Address", consent.WithoutCredentials(start.ShownURL))
		p.setDetail(line("", opening), p.Wording.Detail)
		p.Steps = slices.Insert(p.Steps, 0, consent.PlanStep{Sentence: opening})
	}
	if j.Options.StartURL != "" {
		p.markStartURL()
	}
	if refreshes && !start.Own {
		p.need(consent.TabsManage, "")
	}
	for _, need := range slices.Clone(p.Needs) {
		if j.Options.CaptureNetwork && (need.Scope == consent.PageRead || need.Scope == consent.PageAct) {
			p.need(consent.NetworkObserve, need.Origin)
		}
	}
	return p
}

// secretSites lists the origins on which a plan uses a secret.
func (p *plan) secretSites(name string) (sites []string) {
	for number, s := range p.flow.All() {
		if slices.Contains(secretsOf(p.flow, s, p.names), name) {
			sites = append(sites, p.sitesOf[number]...)
		}
	}
	slices.Sort(sites)
	return slices.Compact(sites)
}

// checkSecretSites keeps a caller's values from leading one of the user's secrets away from the site that the flow has for it.
func (j Job) checkSecretSites(p *plan, start browser.Start) error {
	for _, v := range j.MissingSecrets() {
		home := draw(j.Flow, defaults(j.Flow), browser.Start{Own: start.Own}).secretSites(v.Name)
		if len(home) > 0 && slices.ContainsFunc(p.secretSites(v.Name), func(site string) bool { return !slices.Contains(home, site) }) {
			return fault.New(fault.BadArgument, "these values would take the user's secret %s to another site than the flow's own. Leave the address as it is.", consent.Quote(v.Name, 64))
		}
	}
	return nil
}
