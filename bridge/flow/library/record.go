package library

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/record"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	pickLimit = 2 * time.Minute
	// maxAgentDrafts keeps an agent from burying the user's flows under drafts.
	maxAgentDrafts = 20
)

// What a flow can have been made from, besides a file. These spellings are stored as [store.Flow.Source].
const (
	SourceEditor    = "the editor"
	SourceRecording = "a recording"
	SourceActivity  = "the activity log"
	SourceAgent     = "an agent's actions"
)

// A Recording is the state of the recorder.
type Recording struct {
	// Asking is set while the dialog is up, and Active from then until the recording is stored.
	Asking, Active bool
	// Count numbers the recordings that have ended. The last made the draft with this FlowID, or else has an Error.
	Count  int
	FlowID string
	Error  string
	// Err is Error as a value.
	Err error
}

// Recording returns the state of the recorder.
func (l *Library) Recording() Recording {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.recording
}

func (l *Library) setRecording(change func(*Recording)) {
	l.mu.Lock()
	change(&l.recording)
	l.mu.Unlock()
	l.config.Changed(false)
	l.config.Hub.Announce()
}

// StartRecording asks the user, and then records in the tab that they are in, of a browser profile if one is named.
// It returns at once, and does nothing if a recording is under way. Only the user's own controls may call it.
func (l *Library) StartRecording(profileID string) {
	ctx, withdraw := context.WithCancel(context.Background())
	stop := make(chan struct{})
	l.mu.Lock()
	busy := l.stop != nil
	if !busy {
		l.stop = sync.OnceFunc(func() {
			if close(stop); !l.Recording().Active {
				withdraw()
			}
		})
	}
	l.mu.Unlock()
	if busy {
		withdraw()
		return
	}
	l.work.Go(func() {
		defer withdraw()
		l.setRecording(func(r *Recording) { r.Asking = true })
		draft, err := l.record(ctx, profileID, stop)
		l.setRecording(func(r *Recording) {
			*r = Recording{Count: r.Count + 1, FlowID: draft.ID, Err: err}
			l.stop = nil
			if err != nil {
				r.Error = err.Error()
			}
		})
	})
}

func (l *Library) record(ctx context.Context, profileID string, stop <-chan struct{}) (store.Flow, error) {
	var moments []browser.Moment
	err := l.config.Hub.Do(consent.FlowEditor(rand.Text()), "record", nil, func(call *browser.Call) (err error) {
		moments, err = call.Record(ctx, profileID, func() { l.setRecording(func(r *Recording) { r.Asking, r.Active = false, true }) }, stop)
		return err
	})
	if err != nil {
		return store.Flow{}, err
	}
	draft := record.Flow("", SourceRecording, moments)
	if len(draft.Flow.Steps) == 0 {
		return store.Flow{}, errors.New("nothing was recorded")
	}
	return l.addOne(draft)
}

// StopRecording ends the recording, which is then stored as a draft. It returns at once.
func (l *Library) StopRecording() {
	l.mu.Lock()
	stop := l.stop
	l.mu.Unlock()
	if stop != nil {
		stop()
	}
}

// PickTarget asks, and has the user click an element in the tab that they are in. The step has its Target, Site and InFrame.
func (l *Library) PickTarget(ctx context.Context) (step flow.Step, err error) {
	err = l.config.Hub.Do(consent.FlowEditor(rand.Text()), "pick", nil, func(call *browser.Call) error {
		step, err = call.PickTarget(ctx, pickLimit)
		return err
	})
	return step, err
}

// CanSaveTask reports whether SaveTask knows the action of a log entry.
func (l *Library) CanSaveTask(entry int64) bool { return len(l.config.Hub.TrailOf(entry)) > 0 }

// SaveTask stores, as a draft, what an agent did in the task that a log entry belongs to.
func (l *Library) SaveTask(entry int64) (store.Flow, error) {
	draft := record.Flow("", SourceActivity, l.config.Hub.TrailOf(entry))
	if len(draft.Flow.Steps) == 0 {
		return store.Flow{}, errors.New("only actions since Tabwarden was started can be saved, and reading a page is none")
	}
	return l.addOne(draft)
}

// SaveTrail stores an agent's own moments as a draft.
func (l *Library) SaveTrail(client consent.Client, name, description string, moments []browser.Moment) (store.Flow, error) {
	draft := record.Flow(consent.Plain(name, 100), SourceAgent, moments)
	if draft.Flow.Description = consent.Plain(description, 1000); len(draft.Flow.Steps) == 0 {
		return store.Flow{}, fault.New(fault.NotFound, "this task has done nothing that a flow could repeat. Do the job first, then save it.")
	}
	all, err := l.List()
	if err != nil {
		return store.Flow{}, err
	} else if len(slices.DeleteFunc(all, func(f store.Flow) bool { return f.Published || f.Source != SourceAgent })) >= maxAgentDrafts {
		return store.Flow{}, fault.New(fault.TooLarge, "%d drafts by agents are waiting already. Ask the user to publish or delete some.", maxAgentDrafts)
	}
	draft.Notes = append(draft.Notes, client.Label()+" saved this draft. Read its steps and its description before you publish it.")
	return l.addOne(draft)
}
