package library

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/internal/rows"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// maxRowError is how many characters are kept of a row's failure.
const maxRowError = 1000

// A secretLookup is what [replay.Job.Secret] takes.
type secretLookup = func(ctx context.Context, v flow.Variable, sites []string) (string, error)

// A rowsRun is one run over a file. It is the [rows.Worker] of its batch.
type rowsRun struct {
	*Rows
	// ctx cancels the row under way. wanted also ends when the user asks to stop after that row.
	ctx, wanted context.Context
	stop        context.CancelCauseFunc
	client      consent.Client
	progress    func(RowsStatus)

	plan    *rowsPlan
	outputs []string
	permit  *consent.Permit
	secret  secretLookup
	// status is guarded by the mutex of Rows.
	status RowsStatus
}

func (run *rowsRun) update(change func(*RowsStatus)) RowsStatus {
	defer run.library.config.Changed(false)
	run.mu.Lock()
	defer run.mu.Unlock()
	change(&run.status)
	return run.status
}

func (run *rowsRun) tell(status RowsStatus) {
	if run.progress != nil {
		run.progress(status)
	}
}

// Ready implements [rows.Worker].
func (run *rowsRun) Ready(row rows.Row) error {
	if err := cmp.Or(run.permit.Err(), context.Cause(run.wanted)); err != nil {
		return err
	}
	status := run.update(func(status *RowsStatus) { status.Row = row.Number })
	if status.Finished == 0 {
		run.tell(status)
	}
	return nil
}

// Run implements [rows.Worker].
func (run *rowsRun) Run(row rows.Row) (store.RowResult, error) {
	job, err := run.plan.jobOf(row)
	if err != nil {
		return store.RowResult{State: store.RowNotRun}, err
	}
	job.Secret = run.secret
	outcome, err := run.library.runUnder(run.ctx, run.permit.Client(), rowsTool, run.plan.flow, job)
	interrupted := cmp.Or(run.permit.Err(), context.Cause(run.ctx))
	result := store.RowResult{State: stateOf(outcome, err, interrupted != nil)}
	if result.State == store.RowNotRun {
		return result, cmp.Or(interrupted, err)
	}
	result.TookMs = outcome.Took.Milliseconds()
	result.Outputs = run.plan.Outputs(row, run.outputs, outcome.Outputs)
	if err != nil {
		result.Error = consent.Plain(run.plan.Hide(row, outcome.Cause.String()), maxRowError)
	}
	if fault.IsRefusal(err) || fault.CodeOf(err) == fault.PartlyDone { // the user said no to a step, and would to the next row's
		return result, cmp.Or(interrupted, err)
	}
	return result, nil
}

// lostSight holds the failures after which nobody can tell what the step has done.
var lostSight = []fault.Code{fault.OutcomeUnknown, fault.NoBrowser, fault.NoSuchTab, fault.TabUnresponsive}

// stateOf says what a run has come to. Where that cannot be told, it is unknown.
func stateOf(outcome *Outcome, err error, interrupted bool) store.RowState {
	switch {
	case outcome == nil:
		return store.RowNotRun
	case err == nil:
		return store.RowDone
	case errors.Is(err, errPanicked):
		return store.RowUnknown
	case len(outcome.Logs) == 0:
		return store.RowNotRun
	}
	lastStep := fault.Parse(outcome.Logs[len(outcome.Logs)-1].Message)
	if interrupted || outcome.MayHaveRun || slices.Contains(lostSight, fault.CodeOf(lastStep)) {
		return store.RowUnknown
	}
	return store.RowFailed
}

// Finished implements [rows.Worker].
func (run *rowsRun) Finished(row rows.Row, result store.RowResult) {
	if result.State == store.RowNotRun {
		return
	}
	status := run.update(func(status *RowsStatus) {
		status.Finished++
		if result.State != store.RowDone {
			status.Failed++
		}
	})
	status.Last = new(run.plan.outcomeOf(row))
	run.tell(status)
}

// runUnder does one run of a series, as the client of its permit, and returns once the run has ended.
// The outcome is nil unless the gate let it begin.
func (l *Library) runUnder(
	ctx context.Context, client consent.Client, tool string, f store.Flow, job replay.Job,
) (*Outcome, error) {
	var r run
	l.carryOut(ctx, &r, Request{Client: client, Tool: tool, Flow: f, Options: job.Options}, job)
	return r.outcome, r.err
}

// remembering looks each secret up once, so that the user is not asked for it in every row.
func remembering(lookUp secretLookup) secretLookup {
	known := map[string]string{}
	return func(ctx context.Context, v flow.Variable, sites []string) (string, error) {
		if value, isKnown := known[v.Name]; isKnown {
			return value, nil
		}
		value, err := lookUp(ctx, v, sites)
		if err == nil {
			known[v.Name] = value
		}
		return value, err
	}
}
