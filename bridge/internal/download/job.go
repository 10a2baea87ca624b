package download

import (
	"context"
	"errors"
	"sync"
)

// A Job runs one download at a time in the background, and remembers how the last one went.
type Job struct {
	life    context.Context
	work    *sync.WaitGroup
	changed func()

	mu     sync.Mutex
	cancel context.CancelFunc
	state  State
}

// State says how a job's download is going. Problem says why the last one failed.
type State struct {
	Running bool   `json:"running"`
	Percent int    `json:"percent"`
	Problem string `json:"problem"`
}

// NewJob returns a job whose downloads end with life, and count in work. It calls changed whenever its state changes.
func NewJob(life context.Context, work *sync.WaitGroup, changed func()) *Job {
	return &Job{life: life, work: work, changed: changed, cancel: func() {}}
}

// State returns the present state.
func (j *Job) State() State {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.state
}

// Start runs a download, unless one is under way.
func (j *Job) Start(fetch func(ctx context.Context, progress func(done, total int64)) error) {
	j.update(func() {
		if j.state.Running {
			return
		}
		ctx, cancel := context.WithCancel(j.life)
		j.cancel = cancel
		j.state = State{Running: true}
		j.work.Go(func() { j.end(fetch(ctx, j.progress)) })
	})
}

// Cancel stops the download that is under way, if any.
func (j *Job) Cancel() { j.update(func() { j.cancel() }) }

// ForgetProblem clears the failure of the last download.
func (j *Job) ForgetProblem() { j.update(func() { j.state.Problem = "" }) }

func (j *Job) progress(done, total int64) {
	if percent := int(done * 100 / total); percent != j.State().Percent {
		j.update(func() { j.state.Percent = percent })
	}
}

func (j *Job) end(err error) {
	j.update(func() {
		j.cancel()
		j.state.Running = false
		if err != nil && !errors.Is(err, context.Canceled) {
			j.state.Problem = err.Error()
		}
	})
}

// update makes a change under the lock, and reports it.
func (j *Job) update(change func()) {
	j.mu.Lock()
	change()
	j.mu.Unlock()
	j.changed()
}
