package library

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/flow/internal/scheduler"
	"github.com/tabwarden/tabwarden/bridge/flow/internal/timing"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/secret"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// scheduleTool is what the log calls a schedule and its runs.
const scheduleTool = "flow schedule"

// Schedules runs flows at set times. No tool may reach it.
type Schedules struct {
	library   *Library
	gate      *consent.Gate
	scheduler *scheduler.Scheduler
}

// A Schedule is a stored schedule, with the words that the user is shown.
type Schedule struct {
	store.Schedule
	// Timing says when it runs, and WhyOff why it is off.
	Timing, WhyOff consent.Message
}

// NewSchedules returns the schedules of a library's flows. With no gate, they can only be listed, switched off and removed.
// Notify tells the user of a failure or a change, and must not block. Without it, that goes to the app's log.
func NewSchedules(l *Library, gate *consent.Gate, notify func(title, body consent.Message)) *Schedules {
	if notify == nil {
		notify = func(title, body consent.Message) { slog.Warn(title.String(), "detail", body.String()) }
	}
	s := &Schedules{library: l, gate: gate}
	s.scheduler = scheduler.New(scheduler.Config{
		Store:     l.config.Store,
		Gate:      gate,
		Now:       time.Now,
		Connected: s.connected,
		Run:       s.run,
		Notify:    notify,
		Revision:  l.Revision,
		Changed:   func() { l.config.Changed(false) },
	})
	return s
}

// Watch starts the runs as they come due, until ctx ends. Changes must get a signal after each change in the app.
func (s *Schedules) Watch(ctx context.Context, changes <-chan struct{}) {
	s.scheduler.Watch(ctx, changes)
}

// List returns the schedules of a flow, oldest first.
func (s *Schedules) List(flowID string) ([]Schedule, error) {
	all, err := s.All()
	return slices.DeleteFunc(all, func(schedule Schedule) bool { return schedule.FlowID != flowID }), err
}

// All returns the schedules of all flows, those of deleted ones too.
func (s *Schedules) All() ([]Schedule, error) {
	stored, err := s.library.config.Store.Schedules()
	all := make([]Schedule, len(stored))
	for i, schedule := range stored {
		all[i] = Schedule{Schedule: schedule, Timing: consent.Verbatim(schedule.When)}
		if when, err := timing.Parse(schedule.When); err == nil {
			all[i].Timing = when.Wording()
		}
		if !schedule.On() {
			all[i].WhyOff = scheduler.OffWording(schedule.OffBecause)
		}
	}
	return all, err
}

// Get finds a schedule by its id.
func (s *Schedules) Get(id int64) (Schedule, error) {
	all, err := s.All()
	if i := slices.IndexFunc(all, func(schedule Schedule) bool { return schedule.ID == id }); i >= 0 {
		return all[i], nil
	}
	if err == nil {
		err = fmt.Errorf("there is no schedule %d", id)
	}
	return Schedule{}, err
}

// SwitchOff ends a schedule's approval, and cancels its run if one is under way.
func (s *Schedules) SwitchOff(id int64) error { return s.scheduler.SwitchOff(id) }

// Remove is SwitchOff that also deletes the schedule.
func (s *Schedules) Remove(id int64) error { return s.scheduler.Remove(id) }

// Restore brings back a schedule that was removed, switched off.
func (s *Schedules) Restore(removed Schedule) error {
	defer s.library.config.Changed(false)
	_, err := s.library.config.Store.AddSchedule(store.Schedule{
		FlowID:           removed.FlowID,
		ScheduleSettings: removed.ScheduleSettings,
		OffBecause:       store.OffByUser,
	})
	return err
}

func (s *Schedules) connected(profile consent.Profile) bool {
	isIt := func(other consent.Profile) bool { return other.ID == profile.ID }
	return profile.Clean() || slices.ContainsFunc(s.library.config.Hub.Profiles(), isIt)
}

// scheduledJob returns the job of each run. Its secrets come from the keyring, since nobody may be there to type one.
func scheduledJob(f store.Flow, settings store.ScheduleSettings) (replay.Job, error) {
	values, err := f.Bind(settings.Arguments)
	job := replay.Job{
		Flow:    f.Flow,
		Values:  values,
		Options: replay.Options{StartURL: settings.StartURL, Isolated: settings.Isolated},
		Patient: true,
	}
	job.Secret = func(_ context.Context, v flow.Variable, _ []string) (string, error) {
		value, err := secret.Get(secretName(f.ID, v.Name))
		if err != nil {
			return "", errSecretNotKept(v)
		}
		return value, nil
	}
	return job, err
}

func (s *Schedules) run(
	ctx context.Context, f store.Flow, settings store.ScheduleSettings, client consent.Client,
) (outputs map[string]any, failure consent.Message) {
	job, err := scheduledJob(f, settings)
	if err != nil {
		return nil, replay.Explain(err)
	}
	outcome, err := s.library.runUnder(ctx, client, scheduleTool, f, job)
	switch {
	case err == nil:
		return outcome.Outputs, consent.Message{}
	case outcome != nil && !outcome.Cause.Empty():
		return nil, outcome.Cause
	}
	return nil, replay.Explain(err)
}

// addImportedSchedules stores the schedules that came with new flows, switched off.
// The flows are stored by then, so a failure does not fail the import. Their notes still say when they were to run.
func (l *Library) addImportedSchedules(added []store.Flow, all []convert.Imported) {
	for i, imported := range all {
		for _, when := range imported.Schedules {
			schedule := store.Schedule{FlowID: added[i].ID, OffBecause: store.OffImported}
			schedule.When = when
			if _, err := l.config.Store.AddSchedule(schedule); err != nil {
				slog.Error("cannot store an imported schedule", "error", err)
			}
			l.config.Changed(false)
		}
	}
}
