package replay

import (
	"context"
	"errors"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// An extent is the part of a flow that one job runs. The plan and the run both go by it, so they cannot differ.
type extent struct {
	// flow has each step disabled that the job cannot reach.
	flow *flow.Flow
	// added counts the steps that were put before the flow's own.
	added int
	from  position
	// onPage is set if the first step that is left works on the page that is open.
	onPage bool
	// stops holds, by number, the steps that end the run when it comes to them. A commit has its reason.
	stops map[string]consent.Message
	// commitSites are those that commits name, where a rehearsal looks for their targets.
	commitSites []string
	// opening and closing tell the user where the run begins and ends, unless that is where the flow does.
	opening, closing []consent.Message
}

func (j Job) extent() (extent, error) {
	f, err := j.startedAt()
	if err != nil {
		return extent{flow: j.Flow}, err
	}
	e := extent{flow: f, added: len(f.Steps) - len(j.Flow.Steps), stops: map[string]consent.Message{}}
	e.onPage = startsInTab(f)
	if j.From == nil && j.Until == "" && !j.Options.Rehearse {
		return e, nil
	}
	e.flow = f.Clone()
	if j.From != nil {
		e.beginAt(j.From.at.shifted(e.added))
	}
	if j.Until != "" {
		err = e.endBefore(j.Until)
	}
	if j.Options.Rehearse {
		e.endBeforeCommits(e.flow.Steps, "", 0, j.Values)
		e.closing = append(e.closing, consent.Say("plan.rehearsal",
			"As a rehearsal, it stops at any step that turns out to commit."))
	}
	return e, err
}

func (e *extent) beginAt(from position) {
	e.from = from
	from.disablePast(e.flow.Steps)
	e.onPage = startsInTab(e.flow)
	goOn := consent.Say("plan.goOn", "Go on from step {{.Number}}, with the values saved so far")
	e.opening = append(e.opening, goOn.With("Number", from.number(e.flow.Steps)))
	for i, b := range from.blocks {
		if len(b.items) > 0 {
			left := consent.Say("plan.itemsLeft", "Items that the loop of step {{.Number}} has left: {{.Items}}").
				With("Number", position{from.blocks[:i], b.index}.number(e.flow.Steps)).
				With("Items", len(b.items))
			e.opening = append(e.opening, left)
		}
	}
}

// endBefore ends the run at a step, or at the first one after it if its branch is not taken.
func (e *extent) endBefore(until string) error {
	reached := false
	for number, s := range e.flow.All() {
		reached = reached || number == until
		if reached && (!s.Disabled || number == until) {
			s.Disabled = true
			e.stops[number] = consent.Message{}
		}
	}
	if !reached {
		return explained(consent.Say("run.noSuchStep", "The flow has no step {{.Number}}.").With("Number", until))
	}
	e.closing = append(e.closing, consent.Say("plan.until", "Stop before step {{.Number}}").With("Number", until))
	return nil
}

// endBeforeCommits ends the run at each step that is known to commit. The steps after a condition or a loop stay,
// since the run may never come to a commit inside it.
func (e *extent) endBeforeCommits(steps []flow.Step, outer string, before int, values flow.Values) {
	// A run that goes on in the middle of a loop's round may begin behind a commit.
	mayBeginBehind := outer != "" && slices.ContainsFunc(e.from.blocks, block.repeats)
	for i := range steps {
		s := &steps[i]
		if s.Disabled {
			continue
		}
		number := flow.Number(outer, before+i)
		reason := commitOf(s, values)
		if reason.Empty() {
			e.endBeforeCommits(s.Steps, number, 0, values)
			e.endBeforeCommits(s.Else, number, len(s.Steps), values)
			continue
		}
		s.Disabled = true
		e.stops[number] = reason
		note := consent.Say("plan.stopAtCommit", "Stop before step {{.Number}}, which would commit")
		if isLookedFor(s) {
			note = consent.Say("plan.lookAndStop", "Find the target of step {{.Number}}, which would commit, and stop")
			e.commitSites = append(e.commitSites, s.Site)
		}
		e.closing = append(e.closing, note.With("Number", number))
		if !mayBeginBehind {
			disable(steps[i:])
		}
	}
}

// commitOf says why a step would commit, as far as the flow tells. It is empty if only the run can.
func commitOf(s *flow.Step, values flow.Values) consent.Message {
	switch {
	case s.Code != "":
		return browser.CommitOfScope(consent.PageScript)
	case s.Kind == flow.Request:
		return browser.CommitOfScope(consent.NetworkSend)
	case s.Kind == flow.Upload:
		return browser.CommitOfScope(consent.FilesUpload)
	case s.Kind == flow.HandOver:
		return consent.Say("rehearsal.handOver", "It hands the tab over to you.")
	}
	// To type a secret commits nothing by itself.
	warnings := slices.DeleteFunc(s.Warnings(values), func(warning string) bool { return warning == consent.WarnSecret })
	if len(warnings) == 0 {
		return consent.Message{}
	}
	return consent.Join(" ", consent.Warnings(warnings...)...)
}

// isLookedFor reports whether a rehearsal looks for the target of a commit, so that it tests a repair of that too.
func isLookedFor(commit *flow.Step) bool {
	return acts(commit) && len(commit.Target) > 0 && !commit.Optional
}

// showExtent writes into the plan where the run begins and ends.
func (p *plan) showExtent(e extent) {
	for _, site := range e.commitSites {
		if !slices.Contains(p.Needs, consent.Need{Scope: consent.PageAct, Origin: site}) {
			p.need(consent.PageRead, site)
		}
	}
	var lines []consent.Message
	for _, note := range e.opening {
		lines = append(lines, line("", note))
	}
	lines = append(lines, p.Wording.Detail)
	for _, note := range e.closing {
		lines = append(lines, line("", note))
	}
	p.setDetail(lines...)
}

// callRehearsal words the plan's action for a rehearsal.
func (p *plan) callRehearsal() {
	action := consent.Say("plan.rehearse", "Rehearse the flow {{.Name}}, up to the first step that would commit")
	p.Wording.Action = action.With("Name", consent.Quote(p.flow.Name, 100))
	p.Action = p.Wording.Action.String()
}

// errStopped ends a run that has come to the end of its extent. It is no failure.
var errStopped = errors.New("the run has stopped as it was meant to")

// stopBefore ends the run at a step that it does not begin.
func (r *run) stopBefore(s *flow.Step, number string) error {
	r.entry = newEntry(s, number)
	err := r.stopAt(s, r.heldCommit())
	r.log()
	return err
}

// rehearseCommit takes the place of a step that is known to commit.
func (r *run) rehearseCommit(ctx context.Context, s *flow.Step, commit consent.Message) error {
	if isLookedFor(s) {
		if _, err := r.seek(ctx, s, s.Target, purposeOf(s), limit(s, targetLimit)); err != nil {
			return err
		}
	}
	return r.rehearsal.Stop(commit)
}

// stopAt ends the run at the step under way. Commit is empty if the user chose that step.
func (r *run) stopAt(s *flow.Step, commit consent.Message) error {
	r.entry.Status = Stopped
	checkpoint := r.checkpoint(s)
	checkpoint.until = ""
	stop := consent.Say("run.stoppedBefore", "The run stopped before step {{.Number}} ({{.Step}}).")
	if !commit.Empty() {
		commit = commit.MapText(r.hide)
		r.entry.remark(commit)
		stop = consent.Say("run.stoppedAtCommit",
			"The rehearsal stopped at step {{.Number}} ({{.Step}}), which would commit. {{.Reason}}").With("Reason", commit)
	}
	stop = stop.With("Number", r.entry.Step).With("Step", checkpoint.Sentence)
	r.result.Stop = &Stop{Step: r.entry.Step, Message: stop.String(), Wording: stop}
	r.result.Checkpoint = checkpoint
	return errStopped
}

// heldCommit says what a rehearsal has kept from being committed. It is empty if there is nothing, as in any real run.
func (r *run) heldCommit() consent.Message {
	if r.rehearsal == nil {
		return consent.Message{}
	}
	return r.rehearsal.Reason()
}

// noteHeldInBackground warns at the step under way if a rehearsal has held back a request that was no reason to stop.
func (r *run) noteHeldInBackground() {
	if r.rehearsal != nil && r.entry.Status == Success && r.rehearsal.TakeHeldInBackground() {
		r.entry.Status = Warning
		r.entry.remark(consent.Say("rehearsal.heldInBackground",
			"The page tried to change something by itself. That was held back, so it may be incomplete."))
	}
}

// endRehearsal is for one that has run out of steps. The last of them may yet turn out to commit.
func (r *run) endRehearsal(ctx context.Context) error {
	r.call.AwaitLateCommit(ctx)
	commit := r.heldCommit()
	if commit.Empty() {
		return context.Cause(ctx)
	}
	stop := consent.Say("run.committedLate", "The rehearsal did every step, and the last would commit. {{.Reason}}").
		With("Reason", commit.MapText(r.hide))
	r.result.Stop = &Stop{Step: r.entry.Step, Message: stop.String(), Wording: stop}
	return nil
}
