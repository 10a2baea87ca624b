package library

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/flow/record"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

const pickLimit = 2 * time.Minute

// What a flow can have been made from, besides a file. These spellings are stored as [store.Flow.Source].
const (
	SourceEditor    = "the editor"
	SourceRecording = "a recording"
	SourceActivity  = "the activity log"
	SourceAgent     = "an agent's actions"
)

var errNothingRecorded = errors.New("nothing was recorded")

// A Recording is the state of the recorder.
type Recording struct {
	// Asking is set while the dialog is up, and Active from then until the recording is stored.
	Asking, Active bool
	// SoFar has the steps of an active recording, and nothing else. It may be nil, and must not be changed.
	SoFar *flow.Flow
	// Count numbers the recordings that have ended. The last made the draft with this FlowID, or else has an Error.
	Count  int
	FlowID string
	Error  string
	// Err is Error as a value.
	Err error
}

// A Place is where in a stored flow recorded steps go. The zero place is a new flow.
type Place struct {
	FlowID string
	// After is the number of a step. Without it, they go to the end.
	After string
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
	l.startRecording(consent.FlowEditor(rand.Text()), profileID, Place{})
}

// RecordInPerson is [Library.StartRecording] for a button in Tabwarden's own window or tray menu. It does not ask.
func (l *Library) RecordInPerson(into Place) {
	l.startRecording(consent.InPerson(rand.Text()), "", into)
}

func (l *Library) startRecording(client consent.Client, profileID string, into Place) {
	ctx, withdraw := context.WithCancel(context.Background())
	stop := make(chan struct{})
	l.mu.Lock()
	busy := l.stop != nil
	if !busy {
		l.stop = sync.OnceFunc(func() {
			close(stop)
			if !l.Recording().Active {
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
		id, err := l.record(ctx, client, browser.RecordOptions{ProfileID: profileID, Stop: stop}, into)
		l.setRecording(func(r *Recording) {
			*r = Recording{Count: r.Count + 1, FlowID: id, Err: err}
			l.stop = nil
			if err != nil {
				r.Error = err.Error()
			}
		})
	})
}

func (l *Library) record(ctx context.Context, client consent.Client, o browser.RecordOptions, into Place) (id string, err error) {
	o.Begun = func() {
		l.setRecording(func(r *Recording) {
			r.Asking = false
			r.Active = true
		})
	}
	o.Merge = func(moments []browser.Moment) []flow.Step { return record.Flow("", "", moments).Flow.Steps }
	o.Changed = func(steps []flow.Step) { l.setRecording(func(r *Recording) { r.SoFar = &flow.Flow{Steps: steps} }) }
	var moments []browser.Moment
	err = l.config.Hub.Do(client, "record", nil, func(call *browser.Call) (err error) {
		moments, err = call.RecordWith(ctx, o)
		return err
	})
	if err != nil {
		return "", err
	}
	draft := record.Flow("", SourceRecording, moments)
	if len(draft.Flow.Steps) == 0 {
		return "", errNothingRecorded
	}
	if into.FlowID != "" {
		err := l.extend(into, moments)
		if err == nil || errors.Is(err, errNothingRecorded) {
			return into.FlowID, err
		}
		draft.Notes = append(draft.Notes, fmt.Sprintf("These steps could not be added to their flow: %v.", err))
	}
	return l.addOrKeep(draft)
}

// extend stores a flow's next version, with more steps. Agents keep the one that is published.
func (l *Library) extend(into Place, moments []browser.Moment) error {
	f, err := l.Get(into.FlowID)
	if err != nil {
		return err
	}
	extended, added := record.More(f.Flow, into.After, moments)
	if added == 0 {
		return errNothingRecorded
	}
	if _, err := l.SaveDraft(f.ID, extended.Flow); err != nil {
		return err
	}
	maps.DeleteFunc(extended.Secrets, func(name, _ string) bool { return l.isPublishedSecret(f.ID, name) })
	notes := slices.Concat(extended.Notes, keepSecrets(f, extended.Secrets))
	_, _ = l.change(f.ID, func(f *store.Flow) error { // the steps are stored, whether or not the notes are
		f.Notes = append(f.Notes, notes...)
		return nil
	})
	return nil
}

// addRecorded stores a draft whose name was made up, with a number after that if another flow has it.
func (l *Library) addRecorded(draft convert.Imported) (store.Flow, error) {
	all, err := l.List()
	if err != nil {
		return store.Flow{}, err
	}
	base := draft.Flow.Name
	draft.Flow = draft.Flow.Clone()
	for n := 2; slices.ContainsFunc(all, func(f store.Flow) bool { return f.Name == draft.Flow.Name }); n++ {
		draft.Flow.Name = fmt.Sprint(base, " ", n)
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

// PickTarget asks, and has the user click an element. The step has its Target, Site and InFrame.
func (l *Library) PickTarget(ctx context.Context) (step flow.Step, err error) {
	return l.pick(ctx, consent.FlowEditor(rand.Text()), browser.PickOptions{})
}

// PickInPerson is [Library.PickTarget] for the button of a step in Tabwarden's own window. It does not ask.
// It begins in a tab of the step's site, or else of another of the flow's.
func (l *Library) PickInPerson(ctx context.Context, f *flow.Flow, s flow.Step) (flow.Step, error) {
	sites := []string{s.Site}
	for _, other := range f.All() {
		sites = append(sites, cmp.Or(other.Site, consent.OriginOf(other.URL)))
	}
	// A link's address changes along with its text.
	toRead := s.ReadsContent() || s.What == flow.WhatAttribute
	return l.pick(ctx, consent.InPerson(rand.Text()), browser.PickOptions{Sites: sites, ToRead: toRead})
}

func (l *Library) pick(ctx context.Context, client consent.Client, o browser.PickOptions) (step flow.Step, err error) {
	o.Limit = pickLimit
	err = l.config.Hub.Do(client, "pick", nil, func(call *browser.Call) error {
		step, err = call.PickWith(ctx, o)
		return err
	})
	return step, err
}
