package replay

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// maxTries is how many steps one run may take, loops and retries included.
const maxTries = 20_000

// A run is an approved job under way.
type run struct {
	job    Job
	call   *browser.Call
	plan   *plan
	start  browser.Start
	hide   func(string) string
	result *Result
	// rehearsal is nil in a real run.
	rehearsal *browser.Rehearsal

	state
	at    position
	tab   int64
	entry LogEntry // of the step under way
}

// newRun returns a job's run, once its plan is approved.
func (j Job) newRun(call *browser.Call, p *plan, start browser.Start) *run {
	r := &run{job: j, call: call, plan: p, start: start, result: &Result{Started: time.Now()}}
	r.typed = map[string]bool{}
	if j.From != nil {
		r.state = j.From.clone()
	}
	r.values = maps.Clone(j.Values)
	return r
}

func (r *run) all(ctx context.Context, inTab bool) error {
	r.hide = hider(r.plan.flow, r.values)
	for _, v := range r.job.MissingSecrets() {
		value, err := r.job.Secret(ctx, v, r.plan.secretSites(v.Name))
		if err != nil {
			return err
		}
		r.values[v.Name] = value
	}
	r.hide = hider(r.plan.flow, r.values)
	r.call.Conceal(r.hide)
	r.call.ConcealInAddresses(secretValues(r.plan.flow, r.values))
	o := r.job.Options
	if o.Rehearse {
		r.rehearsal = r.call.Rehearse()
	}
	if o.CaptureNetwork {
		r.call.WatchRequests()
	}
	if o.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, o.Timeout, fault.New(fault.Timeout, "the run took longer than its timeoutMs."))
		defer cancel()
	}
	if r.start.TabID != 0 && !o.NewTab {
		r.enter(r.start.TabID)
	}
	var err error
	switch {
	case inTab && o.NewTab:
		err = r.open(ctx, r.start.URL, 0, loadLimit)
	case inTab && o.Refresh:
		err = r.took(r.call.Travel(ctx, browser.Where{}, 0))
	}
	if err != nil {
		return err
	}
	err = r.steps(ctx, r.plan.flow.Steps, "", 0, r.plan.extent.from)
	if err == nil && o.Rehearse {
		return r.endRehearsal(ctx)
	}
	return err
}

// finish completes the result, with a picture if the run failed.
func (r *run) finish(ctx context.Context, err error) error {
	f, result := r.plan.flow, r.result
	result.Took, result.URL, result.Outputs = time.Since(result.Started), r.hide(result.URL), map[string]any{}
	for name, value := range r.values {
		if v := f.Variable(name); (v == nil || !v.Secret) && (len(f.Outputs) == 0 || slices.Contains(f.Outputs, name)) {
			result.Outputs[name] = hidden(value, r.hide)
		}
	}
	result.Kept = r.kept()
	if r.start.Clean { // no other task can reach its browser
		result.Checkpoint = nil
	}
	if err == nil || errors.Is(err, errStopped) {
		return nil
	}
	result.Err = fault.From(err)
	result.Error = result.Err.Error()
	if result.Cause.Empty() { // it was not a step that failed
		result.Cause = r.explain(err)
	}
	if r.tab != 0 && !refused(err) {
		r.call.Reach(browser.PlannedStep{})
		if result.Failure = r.call.LastLook(ctx); result.Failure != nil && len(result.Logs) > 0 {
			r.call.KeepPicture(result.Failure)
			result.Logs[len(result.Logs)-1].Entry, _ = r.call.Outcome()
		}
	}
	return err
}

func refused(err error) bool {
	return fault.IsRefusal(err) || fault.CodeOf(err) == fault.PartlyDone
}

// steps runs a list of steps from a position in it. Their numbers are inside outer, and count on from before.
func (r *run) steps(ctx context.Context, steps []flow.Step, outer string, before int, from position) error {
	next := from.outermost()
	if len(from.blocks) > 0 {
		if err := r.inside(ctx, &steps[next], flow.Number(outer, before+next), from.blocks[0], from.inner()); err != nil {
			return err
		}
		next++
	}
	for i := next; i < len(steps); i++ {
		r.at.index = i
		if err := r.visit(ctx, &steps[i], flow.Number(outer, before+i)); err != nil {
			return err
		}
	}
	return nil
}

// visit runs a step with those that it holds, unless the run skips it or ends before it.
func (r *run) visit(ctx context.Context, s *flow.Step, number string) error {
	commit, stops := r.plan.extent.stops[number]
	if stops && commit.Empty() {
		return r.stopBefore(s, number)
	}
	if s.Disabled && !stops {
		return nil
	}
	if r.job.BeforeStep != nil {
		r.job.BeforeStep(ctx, r.checkpoint(s))
	}
	inner, err := r.step(ctx, s, number)
	if err != nil || inner == nil {
		return err
	}
	return inner()
}

// step tries one step as often as it allows. Inner, if set, runs the steps that it holds.
func (r *run) step(ctx context.Context, s *flow.Step, number string) (inner func() error, err error) {
	for try := 0; ; try++ {
		r.entry = newEntry(s, number)
		r.job.Progress(r.entry)
		if len(r.result.Logs) >= maxTries {
			return nil, r.failure(s, number, fault.New(fault.TooLarge, "a run may take 20,000 steps at most."))
		}
		began := time.Now()
		inner, err = r.try(ctx, s, number)
		err = r.conclude(ctx, s, try, err)
		r.noteHeldInBackground()
		r.entry.TookMs = time.Since(began).Milliseconds()
		r.entry.Requests = r.call.Snippets()
		r.entry.Entry, _ = r.call.Outcome()
		r.log()
		if r.entry.Status != Retrying {
			return inner, err
		}
		_ = browser.Pause(ctx, time.Duration(s.RetryMs)*time.Millisecond) // the next try meets the same end
	}
}

func (r *run) try(ctx context.Context, s *flow.Step, number string) (inner func() error, err error) {
	if err := context.Cause(ctx); err != nil {
		return nil, err
	}
	r.reach(s, number)
	if commit, stops := r.plan.extent.stops[number]; stops {
		err = r.rehearseCommit(ctx, s, commit)
	} else {
		inner, err = r.do(ctx, s, number)
	}
	r.noteTyped(s, err)
	if err != nil && fault.CodeOf(err) != fault.OutcomeUnknown { // Stop must not hide that the step's input has left
		err = cmp.Or(context.Cause(ctx), err)
	}
	return inner, err
}

// conclude sets the status of a try, and returns the error with which it ends the run, if it does.
func (r *run) conclude(ctx context.Context, s *flow.Step, try int, err error) error {
	if commit := r.heldCommit(); !commit.Empty() {
		return r.stopAt(s, commit)
	}
	if err == nil {
		if r.entry.Status == Running {
			r.entry.Status = Success
		}
		return nil
	}
	r.entry.Message = fault.Conceal(err, r.hide).Error()
	r.entry.Wording.Remark = r.explain(err)
	final := ctx.Err() != nil || refused(err)
	switch {
	case !final && try < s.Retries && repeatable(s, err) && !r.halfDone(s, err):
		r.entry.Status = Retrying
		return nil
	case !final && s.Optional:
		r.entry.Status = Warning
		return nil
	}
	r.entry.Status = Failed
	if !errors.Is(context.Cause(ctx), context.Canceled) { // a run that its caller has called off needs no repair
		r.result.Checkpoint = r.checkpoint(s)
		r.result.MayHaveRun = r.mayHaveRun(s, err)
		r.result.Checkpoint.MayHaveRun = r.result.MayHaveRun
		r.result.FailedStep = r.result.Checkpoint.Step
	}
	return r.failure(s, r.entry.Step, err)
}

// log adds the entry of the step under way to the result.
func (r *run) log() {
	r.result.Logs = append(r.result.Logs, r.entry)
	r.job.Progress(r.entry)
}

// failure ends the run at a step. It notes the cause for the user, and returns the failure for the agent.
// A refusal keeps its code, which tells an agent to stop.
func (r *run) failure(s *flow.Step, number string, err error) error {
	if s.ID != "" {
		number += ", " + consent.Quote(s.ID, 60)
	}
	sentence := s.Wording(nil)
	r.result.Cause = consent.Say("failure.step", "Step {{.Number}} ({{.Step}}) failed: {{.Cause}}").
		With("Number", number).With("Step", sentence).With("Cause", r.explain(err))
	cause := fault.Conceal(err, r.hide)
	if refused(err) {
		return fault.Prefix(cause, "step %s (%s) failed: ", number, sentence)
	}
	next := consent.Say("failure.earlierStepsDone",
		"The steps before it were done: look at the page before you run the flow again.")
	r.result.Cause = consent.Join(" ", r.result.Cause, next)
	return fault.New(fault.FlowFailed, "step %s (%s) failed: %v %s", number, sentence, cause, next)
}

// reach tells the browser which step of the plan is next, and what the plan showed of it.
func (r *run) reach(s *flow.Step, number string) { r.call.Reach(r.planned(s, number)) }

func (r *run) planned(s *flow.Step, number string) browser.PlannedStep {
	planned := browser.PlannedStep{Number: number, Pinned: s.Site != "" && (s.Kind == flow.Press || s.Kind == flow.Dialog)}
	if s.URL != "" {
		r.site = r.values.OriginOf(s.URL)
	}
	if sites := r.plan.sitesOf[number]; slices.Contains(sites, r.site) {
		planned.Site = r.site
	} else if len(sites) > 0 {
		planned.Site = sites[0]
	} else {
		planned.Site = consent.Blank // the plan could name none, so it listed nothing for any
	}
	planned.Presses = s.Kind == flow.Click || s.Kind == flow.Press || s.Kind == flow.Drag
	planned.Risk = consent.Join(" ", consent.Warnings(s.Warnings(r.values)...)...)
	name, _ := r.values.FillTarget(s.Target).Name()
	fromPage := slices.ContainsFunc(s.Uses(r.plan.names), func(name string) bool { return slices.Contains(r.found, name) })
	planned.Name = name.Value
	planned.Unlisted = s.Kind == flow.Upload && fromPage
	if secretsOf(r.plan.flow, s, r.plan.names) != nil {
		planned.MaskedSentence = s.Wording(nil)
		planned.Masked = planned.MaskedSentence.String()
	}
	return planned
}

func (r *run) save(s *flow.Step, value any) {
	if s.SaveAs != "" {
		r.values[s.SaveAs] = value
	}
	for name, path := range s.Assign {
		r.values[name] = flow.Part(value, path)
	}
	for _, name := range s.Saves() {
		r.markFound(name)
	}
}

func (r *run) markFound(name string) {
	if !slices.Contains(r.found, name) {
		r.found = append(r.found, name)
	}
}

func badValue(err error) error {
	if err == nil || errors.Is(fault.From(err), err) {
		return err
	}
	return fault.New(fault.BadArgument, "%v.", err)
}
