package library

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow/internal/rows"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// rowsTool is what the log calls a run over rows.
const rowsTool = "flow run --rows"

// ErrRowsStopped ends a run over rows that the user has asked to stop between two rows.
var ErrRowsStopped = errors.New("you stopped the run")

// ErrRowsRunning refuses a second run over rows of one flow.
var ErrRowsRunning = errors.New("this flow is running over rows already; wait for that run, or stop it")

// Rows runs flows over the rows of files, one file at a time for each flow. No tool may reach it.
type Rows struct {
	library *Library
	gate    *consent.Gate
	// downloads is the folder for the results that are given no path.
	downloads string

	mu     sync.Mutex
	latest map[string]*rowsRun // by flow id
}

// A RowsStatus says how a run over rows stands.
type RowsStatus struct {
	Request RowsRequest `json:"-"`
	// Due counts the rows that are to run, and Finished those of them that have. Failed is a part of Finished.
	Due      int `json:"due"`
	Finished int `json:"finished"`
	Failed   int `json:"failed"`
	// Row is the number of the row under way. It is zero until the user has approved the rows.
	Row int `json:"row"`
	// Last is the row that has just finished. It is set only for the progress of [Rows.Run].
	Last *RowOutcome `json:"last,omitempty"`
	// Stopping is set once the user has asked to stop after this row.
	Stopping bool `json:"stopping,omitempty"`

	// Ended is set once the run has. Report and Err are then what [Rows.Run] returned, without the single rows.
	Ended  bool        `json:"-"`
	Report *RowsReport `json:"-"`
	Err    error       `json:"-"`
}

// A RowsReport says what has come of every row of a file, in this run or an earlier one.
type RowsReport struct {
	Rows   []RowOutcome           `json:"rows"`
	Counts map[store.RowState]int `json:"counts"`
	// Ran counts the rows that were begun this time.
	Ran int `json:"ran"`
	// Results is the path of the results file. It is empty if none was written.
	Results string `json:"results"`
}

// A RowOutcome is what came of one row. It holds no secret.
type RowOutcome struct {
	Number int            `json:"row"`
	State  store.RowState `json:"state"`
	Error  string         `json:"error,omitempty"`
	TookMs int64          `json:"tookMs"`
	// Earlier is set if the row was begun by an earlier run.
	Earlier bool `json:"earlier,omitempty"`
}

// NewRows returns the runner of a library's flows.
func NewRows(l *Library, gate *consent.Gate, downloads string) *Rows {
	return &Rows{library: l, gate: gate, downloads: downloads, latest: map[string]*rowsRun{}}
}

// Status returns that of a flow's latest run over rows, if there is one. It is cheap.
func (r *Rows) Status(flowID string) (status RowsStatus, exists bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if run := r.latest[flowID]; run != nil {
		return run.status, true
	}
	return status, false
}

// Stop ends a flow's run over rows once the row under way has finished. It returns at once.
func (r *Rows) Stop(flowID string) {
	r.mu.Lock()
	run := r.latest[flowID]
	r.mu.Unlock()
	if run != nil {
		run.stop(ErrRowsStopped)
		run.update(func(status *RowsStatus) { status.Stopping = true })
	}
}

// Dismiss forgets the status of a run that has ended.
func (r *Rows) Dismiss(flowID string) {
	defer r.library.config.Changed(false)
	r.mu.Lock()
	defer r.mu.Unlock()
	if run := r.latest[flowID]; run != nil && run.status.Ended {
		delete(r.latest, flowID)
	}
}

// Run checks every row, asks the user once, and runs the rows that have not run before.
// There is a report unless the file was refused, and an error unless every row that was due was tried.
// Progress, which may be nil, is called as the rows begin and after each.
func (r *Rows) Run(
	ctx context.Context, client consent.Client, f store.Flow, request RowsRequest, progress func(RowsStatus),
) (*RowsReport, error) {
	r.library.work.Add(1)
	defer r.library.work.Done()
	run := &rowsRun{Rows: r, ctx: ctx, client: client, progress: progress, status: RowsStatus{Request: request}}
	run.wanted, run.stop = context.WithCancelCause(ctx)
	defer run.stop(nil)
	if err := r.claim(f.ID, run); err != nil {
		return nil, err
	}
	var report *RowsReport
	err := failOnPanic(func() (err error) {
		report, err = run.all(f, request)
		return err
	})
	run.update(func(status *RowsStatus) {
		status.Ended = true
		status.Err = err
		if report != nil {
			status.Report = &RowsReport{Counts: report.Counts, Ran: report.Ran, Results: report.Results}
		}
	})
	return report, err
}

// claim keeps two runs from reading the same rows as due.
func (r *Rows) claim(flowID string, run *rowsRun) error {
	defer r.library.config.Changed(false)
	r.mu.Lock()
	defer r.mu.Unlock()
	if other := r.latest[flowID]; other != nil && !other.status.Ended {
		return ErrRowsRunning
	}
	r.latest[flowID] = run
	return nil
}

func (run *rowsRun) all(f store.Flow, request RowsRequest) (report *RowsReport, err error) {
	run.plan, err = run.library.planRows(run.wanted, f, request)
	if err != nil {
		return nil, err
	}
	path, err := run.resultsPath()
	if err != nil {
		return nil, err
	}
	run.outputs = rows.OutputNames(f.Flow)
	if len(run.plan.Due) > 0 {
		if err := run.ask(); err != nil {
			return run.plan.report(), err
		}
		err = run.plan.Run(run)
		run.gate.EndPermit(run.permit.ID(), consent.Say("refusal.rowsEnded", "the run over the rows has ended"))
	}
	report = run.plan.report()
	writeErr := run.plan.WriteResults(path, run.outputs)
	if writeErr == nil {
		report.Results = path
	}
	return report, errors.Join(err, writeErr)
}

// resultsPath returns a path that the results can be written to.
func (run *rowsRun) resultsPath() (string, error) {
	path := run.plan.request.Results
	if path == "" {
		if err := os.MkdirAll(run.downloads, 0o700); err != nil {
			return "", err
		}
		extension := ".csv"
		if run.plan.Sheet != "" {
			extension = ".xlsx"
		}
		stem := strings.TrimSuffix(filepath.Base(run.plan.Path), filepath.Ext(run.plan.Path))
		name := fmt.Sprintf("%.40s-%s-results-%s", stem, run.plan.flow.Slug, time.Now().Format("20060102-150405"))
		path = filepath.Join(run.downloads, name+extension)
	}
	return path, run.plan.CheckResultsPath(path)
}

// ask gets the permit for all the rows that are due.
func (run *rowsRun) ask() error {
	plan := run.plan
	first, err := plan.jobOf(plan.Due[0])
	if err != nil {
		return err
	}
	source, err := run.library.secretSource(plan.flow, run.client, first.MissingSecrets())
	if err != nil {
		return err
	}
	run.secret = remembering(source)
	run.update(func(status *RowsStatus) { status.Due = len(plan.Due) })
	series := plan.series
	plan.series = nil // its text is of no use once the user has answered
	return run.library.config.Hub.Do(run.client, rowsTool, nil, func(call *browser.Call) (err error) {
		run.permit, err = series.Ask(run.wanted, call, plan.action(), time.Time{})
		return err
	})
}

func (p *rowsPlan) report() *RowsReport {
	report := &RowsReport{Counts: map[store.RowState]int{}}
	for _, row := range p.Rows {
		outcome := p.outcomeOf(row)
		report.Rows = append(report.Rows, outcome)
		report.Counts[outcome.State]++
		if outcome.State != store.RowNotRun && !outcome.Earlier {
			report.Ran++
		}
	}
	return report
}

func (p *rowsPlan) outcomeOf(row rows.Row) RowOutcome {
	result, earlier := p.Result(row)
	return RowOutcome{Number: row.Number, State: result.State, Error: result.Error, TookMs: result.TookMs, Earlier: earlier}
}
