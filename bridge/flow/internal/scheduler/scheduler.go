// Package scheduler starts the runs of approved schedules when they are due, and tells the user what needs their eye.
package scheduler

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// lookEvery is how often the wall clock is read. One long timer would not do, since timers stand still during sleep.
const lookEvery = 15 * time.Second

// Config is what a scheduler needs.
type Config struct {
	Store *store.Store
	Gate  *consent.Gate
	// Now reads the wall clock. Its zone is that of the schedules that name none.
	Now func() time.Time
	// Connected reports whether a browser profile can be used just now.
	Connected func(consent.Profile) bool
	// Run runs a flow as the client of a permit. The failure is empty if the run succeeded.
	Run func(
		context.Context, store.Flow, store.ScheduleSettings, consent.Client,
	) (outputs map[string]any, failure consent.Message)
	// Notify tells the user something. It must not block.
	Notify func(title, body consent.Message)
	// Revision grows with every change to a flow or a schedule. Changed reports such a change.
	Revision func() int64
	Changed  func()
}

// A Scheduler is safe for concurrent use. It runs one schedule at a time.
type Scheduler struct {
	config Config
	runs   sync.WaitGroup

	// mu is held from reading a schedule until its change is stored.
	mu sync.Mutex
	// watched holds the schedules that are on or under way, as they were at revision.
	watched  []entry
	revision int64
	// running is the id of the schedule whose run is under way, or 0.
	running int64
}

// An entry is a schedule with its flow, which is empty if it has been deleted.
type entry struct {
	store.Schedule
	flow store.Flow
}

// New returns a scheduler for the schedules in a store.
func New(c Config) *Scheduler { return &Scheduler{config: c, revision: -1} }

// Watch starts runs until ctx ends, and returns once the last has been stored.
// It looks again after each signal on changes, so send one when access, a browser, a permit or the revision changes.
func (s *Scheduler) Watch(ctx context.Context, changes <-chan struct{}) {
	defer s.runs.Wait()
	for ctx.Err() == nil {
		wait, err := s.look(ctx)
		if err != nil {
			slog.Error("cannot keep the schedules", "error", err)
		}
		select {
		case <-changes:
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
}

// look ends the schedules that must end, and starts the run that has been due longest. It says when to look again.
func (s *Scheduler) look(ctx context.Context) (wait time.Duration, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.load(); err != nil {
		return lookEvery, err
	}
	now := s.config.Now().Round(0)
	wait = lookEvery
	for i := range s.watched {
		e := &s.watched[i]
		err = errors.Join(err, s.review(e, now))
		switch {
		case !e.On() || e.Next.IsZero():
		case e.Next.After(now):
			wait = min(wait, e.Next.Sub(now))
		case s.running == 0:
			err = errors.Join(err, s.startIfPossible(ctx, e, now))
		}
	}
	return wait, err
}

// load reads the schedules again if anything has changed.
func (s *Scheduler) load() error {
	revision := s.config.Revision()
	if revision == s.revision {
		return nil
	}
	all, err := s.config.Store.Schedules()
	if err != nil {
		return err
	}
	var watched []entry
	for _, schedule := range all {
		if !schedule.On() && !schedule.Last.UnderWay {
			continue
		}
		f, _, err := s.config.Store.Flow(schedule.FlowID, false)
		if err != nil {
			return err
		}
		watched = append(watched, entry{schedule, f})
	}
	slices.SortStableFunc(watched, func(a, b entry) int { return a.Next.Compare(b.Next) })
	s.watched = watched
	s.revision = revision
	return nil
}

// save stores a changed schedule, and only then puts it in place of the entry's.
func (s *Scheduler) save(e *entry, changed store.Schedule) error {
	if err := s.config.Store.UpdateSchedule(changed); err != nil {
		return err
	}
	e.Schedule = changed
	s.config.Changed()
	return nil
}

// review reports a run that a crash cut short, and switches a schedule off once its approval has ended.
func (s *Scheduler) review(e *entry, now time.Time) error {
	if e.Last.UnderWay && e.ID != s.running {
		cut := e.Schedule
		cut.Last.UnderWay = false
		cut.Last.Failure = consent.Say("schedule.cutShort",
			"Tabwarden stopped during the run, so some of its steps may have been done. It is not repeated.")
		if err := s.save(e, cut); err != nil {
			return err
		}
		s.notifyFailure(*e)
	}
	reason := s.reasonToEnd(*e, now)
	if reason == "" {
		return nil
	}
	s.config.Gate.EndPermit(e.PermitID, OffWording(reason))
	if err := s.save(e, switchedOff(e.Schedule, reason)); err != nil {
		return err
	}
	if reason != store.OffFinished && e.flow.Flow != nil {
		s.notify(*e, consent.Say("schedule.isOff", "The schedule of {{.Name}} is off"), consent.Join(" ",
			OffWording(reason), consent.Say("schedule.approveAgain", "Approve it again on the Flows page.")))
	}
	return nil
}

// reasonToEnd says why a schedule that is on must be switched off. It is empty if there is no reason.
func (s *Scheduler) reasonToEnd(e entry, now time.Time) store.OffReason {
	switch {
	case !e.On():
		return ""
	case e.flow.Flow == nil || e.flow.Version != e.Version:
		return store.OffEdited
	case !now.Before(e.Until):
		return store.OffExpired
	case s.config.Gate.PermitWithID(e.PermitID) == nil:
		return store.OffStopped
	case e.Next.IsZero() && e.ID != s.running:
		return store.OffFinished
	}
	return ""
}

func switchedOff(schedule store.Schedule, reason store.OffReason) store.Schedule {
	schedule.PermitID = ""
	schedule.OffBecause = reason
	schedule.Next = time.Time{}
	return schedule
}

// OffWording says why a schedule is off.
func OffWording(reason store.OffReason) consent.Message {
	switch reason {
	case store.OffImported:
		return consent.Say("schedule.offImported", "It came from a file, and you have not approved it.")
	case store.OffStopped:
		return consent.Say("schedule.offStopped", "Stop has ended its approval.")
	case store.OffEdited:
		return consent.Say("schedule.offEdited", "The flow has changed since you approved it.")
	case store.OffExpired:
		return consent.Say("schedule.offExpired", "Its approval has run out.")
	case store.OffFinished:
		return consent.Say("schedule.offFinished", "It has no run left.")
	case store.OffByUser:
	}
	return consent.Say("schedule.offByUser", "You switched it off.")
}
