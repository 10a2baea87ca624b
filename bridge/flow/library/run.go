package library

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// patience is how long an agent's call waits for its run. Many clients give up at 60 s.
	patience = 50 * time.Second
	// outcomeLife is how long an outcome that nobody has been given waits for a retry.
	outcomeLife = 5 * time.Minute
	// keptLogs is how many steps of one run its history holds: the last.
	keptLogs = 2000
	// Unfinished is the error of a stored run that is still under way, or that a crash cut short.
	Unfinished = "outcome_unknown: the run has not ended, or Tabwarden stopped during it."
)

// ErrStillRunning answers an agent's call whose run outlasts it. The same call then waits for the same run.
var ErrStillRunning = fault.New(fault.Timeout, "the flow is still running, and goes on. "+
	"Repeat the very same call to wait for its result; that does not start it again.")

// A Request asks for one run.
type Request struct {
	Client consent.Client
	// Tool is what the log calls it.
	Tool      string
	Flow      store.Flow
	Arguments map[string]any
	Options   replay.Options
	// Attended is for the user's own run, which is waited for to its end, and ends if they cancel it.
	Attended bool
	// Progress, if set, is told of each step of an attended run. It must not block.
	Progress func(replay.LogEntry)

	// From is the checkpoint of the flow's [Halt], for a run that goes on from there. It brings its own arguments and
	// options, of which only Rehearse can be added. With SkipStep, the checkpoint's step counts as done.
	From     *replay.Checkpoint
	SkipStep bool
	// Until and BeforeStep mean what they do in [replay.Job].
	Until      string
	BeforeStep func(ctx context.Context, next *replay.Checkpoint)
}

// job returns the run that is asked for.
func (request Request) job() (job replay.Job, err error) {
	switch {
	case request.From == nil:
		job = replay.Job{Flow: request.Flow.Flow, Options: request.Options, Until: request.Until}
		job.Values, err = request.Flow.Bind(request.Arguments)
		if err != nil {
			err = fault.New(fault.BadArgument, "%v. Mend the values and run it again.", err)
		}
	case request.SkipStep:
		job, err = request.From.AfterStep().Job(request.Flow.Flow)
	default:
		job, err = request.From.Job(request.Flow.Flow)
	}
	job.Options.Rehearse = job.Options.Rehearse || request.Options.Rehearse
	job.Patient = request.Attended
	job.Progress = request.Progress
	job.BeforeStep = request.BeforeStep
	return job, err
}

func extentOf(job replay.Job) store.RunExtent {
	switch {
	case job.Options.Rehearse:
		return store.RunRehearsal
	case job.Until != "":
		return store.RunPart
	}
	return ""
}

// An Outcome is what came of an approved run.
type Outcome struct {
	replay.Result
	RunID int64 `json:"runId"`
	// Receipt lets a call give out a long result in parts.
	Receipt browser.Receipt `json:"-"`
}

// A run is shared by identical calls. The library's mutex guards waiters and approved.
type run struct {
	cancel   context.CancelFunc
	waiters  int
	approved bool
	done     chan struct{}
	outcome  *Outcome
	err      error
}

// Run runs a flow, or joins the identical run of the same caller. The outcome is nil unless the plan was approved.
// An agent's run that has begun goes on if its caller leaves, and its outcome waits a while for a retry.
func (l *Library) Run(ctx context.Context, request Request) (*Outcome, error) {
	job, err := request.job()
	if err != nil {
		return nil, err
	}
	if job.Secret, err = l.secretSource(request.Flow, request.Client, job.MissingSecrets()); err != nil {
		return nil, err
	}
	key := fmt.Sprintf("%q", []string{callerKey(request.Client), request.Flow.ID, job.Key()})
	r := l.join(key, request, job)
	var late <-chan time.Time
	if !request.Attended {
		late = time.After(patience)
	}
	select {
	case <-r.done:
		err = context.Cause(ctx) // a caller that has left must not use up the outcome
	case <-ctx.Done():
		err = context.Cause(ctx)
	case <-late:
		err = ErrStillRunning
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	r.waiters--
	// An approval that comes after its caller has left must not run anything.
	if ends := err == nil || r.waiters == 0 && (!r.approved || request.Attended); ends && l.runs[key] == r {
		r.cancel()
		delete(l.runs, key)
	}
	if err != nil {
		return nil, err
	}
	return r.outcome, r.err
}

// callerKey is equal for two calls only if they are known to come from one caller, who may then share a run's outputs.
func callerKey(client consent.Client) string {
	if !client.Paired() && client.Session == "" {
		return rand.Text()
	}
	return client.Key()
}

func (l *Library) join(key string, request Request, job replay.Job) *run {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.runs[key]
	if r == nil {
		ctx, cancel := context.WithCancel(context.Background())
		r = &run{cancel: cancel, done: make(chan struct{})}
		l.runs[key] = r
		l.work.Go(func() {
			ended := l.carryOut(ctx, r, request, job)
			close(r.done)
			select {
			case <-ctx.Done():
			case <-ended:
			case <-time.After(outcomeLife):
			}
			l.mu.Lock()
			defer l.mu.Unlock()
			if cancel(); l.runs[key] == r {
				delete(l.runs, key)
			}
		})
	}
	r.waiters++
	return r
}

// carryOut does a run and stores it. The channel that it returns is nil unless a task has begun, and is closed when that ends.
func (l *Library) carryOut(ctx context.Context, r *run, request Request, job replay.Job) (ended <-chan struct{}) {
	stored := store.FlowRun{Version: request.Flow.Version, Client: request.Client.Label(), Error: Unfinished, Extent: extentOf(job)}
	stored.Wording.Client = request.Client.Wording()
	if job.Progress == nil {
		job.Progress = func(replay.LogEntry) {}
	}
	job.Approved = func(task <-chan struct{}) (err error) {
		if err := l.halts.begin(request.Flow.ID, request.From); err != nil {
			return err
		}
		l.mu.Lock()
		r.approved, ended = true, task
		l.mu.Unlock()
		stored.Started = time.Now()
		stored.ID, err = l.config.Store.BeginFlowRun(request.Flow.ID, stored)
		l.config.Changed(false)
		return err
	}
	r.err = failOnPanic(func() error {
		return l.config.Hub.Do(request.Client, request.Tool, nil, func(call *browser.Call) error {
			result, err := job.Run(ctx, call)
			if result != nil {
				r.outcome = &Outcome{Result: *result, RunID: stored.ID, Receipt: call.Receipt()}
			}
			return err
		})
	})
	if errors.Is(r.err, errPanicked) && stored.ID != 0 {
		r.outcome = &Outcome{RunID: stored.ID}
		r.outcome.Error = r.err.Error()
		r.outcome.Took = time.Since(stored.Started)
		r.outcome.Cause = consent.Say("failure.panicked", "A fault in Tabwarden ended the run. Some of its steps may have run.")
	}
	if o := r.outcome; o != nil {
		// The run's own failure names the step. Only the call knows whether a refusal came after input had left.
		if fault.IsRefusal(o.Err) && fault.CodeOf(r.err) == fault.PartlyDone {
			o.Err = fault.Recode(o.Err, fault.PartlyDone)
		}
		if o.Err != nil {
			r.err = o.Err
		}
		if request.Client.Permit() == nil { // a run of a series has closed its tab, so none can go on from it
			l.halts.end(request.Flow.ID, o)
		}
		var err, detailsErr error
		stored.Details, detailsErr = encodeDetails(request, o)
		stored.TookMs = o.Took.Milliseconds()
		stored.Error = o.Error
		stored.Wording.Cause = o.Cause
		stored.Logs, err = encodeSteps(o.Logs[max(len(o.Logs)-keptLogs, 0):])
		if err = errors.Join(err, detailsErr, l.config.Store.EndFlowRun(stored)); err != nil {
			slog.Error("cannot store a flow's run", "error", err)
		}
		l.config.Changed(false)
	}
	return ended
}

var errPanicked = fault.New(fault.FlowFailed, "a fault in Tabwarden ended the run, and some of its steps may have run. "+
	"Look at the page before you run it again, and tell the user.")

// failOnPanic keeps a panic from ending the app. A run has its own goroutine, which no server's recovery covers.
func failOnPanic(run func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			slog.Error("a flow's run panicked", "value", value, "stack", string(debug.Stack()))
			err = errPanicked
		}
	}()
	return run()
}
