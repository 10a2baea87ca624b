package scheduler

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/internal/timing"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// startIfPossible starts a run that is due. While access is off, agents are paused or the browser is closed,
// the run stays due. However many times have passed by then, it runs once.
func (s *Scheduler) startIfPossible(ctx context.Context, e *entry, now time.Time) error {
	state := s.config.Gate.State()
	permit := s.config.Gate.PermitWithID(e.PermitID)
	if permit == nil || !state.On || state.Paused || !s.config.Connected(permit.Profile()) {
		return nil
	}
	when, err := timing.Parse(e.When)
	if err != nil {
		return err
	}
	// This is stored first, so that a crash never repeats the run.
	begun := e.Schedule
	begun.Next = when.Next(now)
	begun.Last = store.ScheduledRun{Started: now, UnderWay: true}
	if err := s.save(e, begun); err != nil {
		return err
	}
	s.running = e.ID
	started := *e
	s.runs.Go(func() {
		outputs, failure := s.config.Run(ctx, started.flow, started.ScheduleSettings, permit.Client())
		if err := s.finish(started, outputs, failure); err != nil {
			slog.Error("cannot store a scheduled run", "error", err)
		}
	})
	return nil
}

// finish stores how a run went, and tells the user of a failure or a changed output.
func (s *Scheduler) finish(started entry, outputs map[string]any, failure consent.Message) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.config.Changed()
	s.running = 0
	schedule, err := s.find(started.ID) // the user may have changed it meanwhile
	if errors.Is(err, errNoSchedule) {
		return nil
	}
	if err != nil {
		return err
	}
	schedule.Last = store.ScheduledRun{Started: started.Last.Started, Failure: failure}
	if failure.Empty() {
		checksums := checksumsOf(outputs)
		schedule.Last.Changed = changedNames(schedule.Checksums, checksums)
		schedule.Checksums = checksums
	}
	if err := s.config.Store.UpdateSchedule(schedule); err != nil {
		return err
	}
	ended := entry{schedule, started.flow}
	if !failure.Empty() {
		s.notifyFailure(ended)
	}
	if names := schedule.Last.Changed; len(names) > 0 {
		// What a page says is kept out of notifications, which a locked screen may show.
		body := consent.Say("schedule.changedOutputs", "These outputs differ from the last run's: {{.Names}}")
		s.notify(ended, consent.Say("schedule.changed", "{{.Name}} found a change"),
			body.With("Names", consent.Plain(strings.Join(names, ", "), 200)))
	}
	return nil
}

func checksumsOf(outputs map[string]any) map[string]string {
	checksums := map[string]string{}
	for name, value := range outputs {
		checksums[name] = fmt.Sprintf("%x", sha256.Sum256([]byte(flow.Text(value))))
	}
	return checksums
}

// changedNames lists the outputs that differ, are new or are gone. With no earlier run there are none.
func changedNames(before, now map[string]string) (names []string) {
	if before == nil {
		return nil
	}
	for _, checksums := range []map[string]string{before, now} {
		for name := range checksums {
			if before[name] != now[name] {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (s *Scheduler) notifyFailure(e entry) {
	s.notify(e, consent.Say("schedule.failed", "A scheduled run of {{.Name}} failed"), e.Last.Failure)
}

// notify fills the flow's name into a title. It says nothing of a flow that has been deleted.
func (s *Scheduler) notify(e entry, title, body consent.Message) {
	if e.flow.Flow != nil {
		s.config.Notify(title.With("Name", consent.Quote(e.flow.Name, 60)), body)
	}
}
