package replay

import (
	"maps"
	"reflect"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// A Checkpoint is all that a run had when it came to a step, from which another run can go on.
// It holds the run's secrets, so it stays in memory. It never changes.
type Checkpoint struct {
	// Step is the number of the step that is next, and Sentence says what it does.
	Step     string
	Sentence consent.Message
	// TabID is zero if the run has no tab.
	TabID int64
	// MayHaveRun is set if that step has failed after it may have had its effect.
	MayHaveRun bool
	// Rehearsal is set if the run was one. So is any that goes on from it.
	Rehearsal bool

	flow     *flow.Flow
	at       position
	startURL string
	// until is the step that the run was to stop before, if it has not come so far.
	until string
	// needs are those of the run's plan.
	needs []consent.Need
	state
}

// ErrOvertaken is for [Job.Approved], if another run may have done the steps that a checkpoint has left.
var ErrOvertaken = explained(consent.Say("retry.overtaken",
	"The flow has run again since, so that run cannot go on. Run the flow from its start."))

// state is what a run's steps leave for the later ones.
type state struct {
	values flow.Values
	tabs   []int64  // in the order that they opened; 0 for one that has closed
	site   string   // that the last step was planned for
	found  []string // the names whose values came from a page
	// missedTab is set if the step before looked for a tab in vain.
	missedTab bool
	// typed holds the names whose values have gone into a field, with true if that field was a secret one.
	typed map[string]bool
}

func (s state) clone() state {
	s.values = maps.Clone(s.values)
	s.tabs = slices.Clone(s.tabs)
	s.found = slices.Clone(s.found)
	s.typed = maps.Clone(s.typed)
	return s
}

// checkpoint returns where the run stands before a step. It goes by the flow's own numbers.
func (r *run) checkpoint(s *flow.Step) *Checkpoint {
	at := r.at.shifted(-r.plan.extent.added)
	return &Checkpoint{
		Step:      at.number(r.job.Flow.Steps),
		Sentence:  s.Wording(nil),
		TabID:     r.tab,
		Rehearsal: r.job.Options.Rehearse,
		flow:      r.job.Flow,
		at:        at,
		startURL:  r.job.Options.StartURL,
		until:     r.job.Until,
		needs:     r.plan.Needs,
		state:     r.clone(),
	}
}

// mayHaveRun reports whether a step that has failed may have changed something all the same.
func (r *run) mayHaveRun(s *flow.Step, err error) bool {
	unknown := fault.CodeOf(err) == fault.OutcomeUnknown
	return r.halfDone(s, err) || s.Kind == flow.Request && !fault.IsRefusal(err) ||
		s.Code != "" && r.call.Sent() || unknown && acts(s)
}

// AfterStep returns the checkpoint as it would be if its step were done.
func (c *Checkpoint) AfterStep() *Checkpoint {
	after := *c
	after.at.index++
	return &after
}

// Job returns the job that goes on from the checkpoint. The flow may have been edited since, from that step on.
func (c *Checkpoint) Job(f *flow.Flow) (Job, error) {
	if !c.at.hasSamePast(c.flow.Steps, f.Steps) {
		return Job{}, explained(consent.Say("retry.stepsChanged",
			"Steps that the run has done were edited since, so it cannot go on. Undo those edits, or run the flow from its start."))
	}
	values, err := c.valuesFor(f)
	if err != nil {
		return Job{}, err
	}
	options := Options{StartURL: c.startURL, Rehearse: c.Rehearsal}
	return Job{Flow: f, Values: values, Options: options, From: c, Until: c.untilIn(f)}, nil
}

// valuesFor returns the run's values, and the defaults of the variables that were added since.
func (c *Checkpoint) valuesFor(f *flow.Flow) (flow.Values, error) {
	errChanged := explained(consent.Say("retry.variablesChanged",
		"The variables have changed since that run, so it cannot go on. Run the flow from its start."))
	for _, was := range c.flow.Variables {
		if now := f.Variable(was.Name); now == nil || now.Secret != was.Secret {
			return nil, errChanged
		}
	}
	added := slices.DeleteFunc(slices.Clone(f.Variables), func(v flow.Variable) bool { return c.flow.Variable(v.Name) != nil })
	values, err := (&flow.Flow{Variables: added}).Bind(nil)
	if err != nil {
		return nil, errChanged
	}
	maps.Copy(values, c.values)
	return values, nil
}

// untilIn finds the step that the run was to stop before, which an edit may have given another number.
// If that step has changed too, the run stops at the checkpoint rather than pass it.
func (c *Checkpoint) untilIn(f *flow.Flow) string {
	was := stepNumbered(c.flow, c.until)
	if was == nil {
		return ""
	}
	next := c.at.number(f.Steps)
	reached := false
	for number, s := range f.All() {
		reached = reached || number == next
		if reached && reflect.DeepEqual(withoutInner(*s), withoutInner(*was)) {
			return number
		}
	}
	return next
}

func stepNumbered(f *flow.Flow, wanted string) *flow.Step {
	for number, s := range f.All() {
		if number == wanted {
			return s
		}
	}
	return nil
}

// checkTab keeps the next steps from acting on a page that the user has opened in the run's tab since.
func (c *Checkpoint) checkTab(start browser.Start) error {
	isThere := func(need consent.Need) bool { return need.Origin == start.Origin }
	if c.TabID != 0 && slices.ContainsFunc(c.needs, isThere) {
		return nil
	}
	return explained(consent.Say("retry.otherSite",
		"The run's tab is on another site now, or has closed. Go back to where it was, or run the flow from its start."))
}
