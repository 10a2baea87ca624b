package library

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/internal/scheduler"
	"github.com/tabwarden/tabwarden/bridge/flow/internal/timing"
	"github.com/tabwarden/tabwarden/bridge/flow/replay"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	day = 24 * time.Hour
	// MaxScheduleDays is how long the approval of a schedule can last.
	MaxScheduleDays = int(consent.StandingLimit / day)
	// maxSchedules is how many schedules one flow may have.
	maxSchedules = 20
)

// A ScheduleRequest asks to approve a schedule.
type ScheduleRequest struct {
	// ID is set to approve a stored schedule again, with these settings in place of its own.
	ID int64 `json:"id,omitempty"`
	store.ScheduleSettings
	// Days is how long the approval lasts.
	Days int `json:"days"`
}

// A proposal is a schedule that has been checked, and has yet to be approved.
type proposal struct {
	schedule store.Schedule
	when     timing.Timing
	series   *replay.Series
}

// Approve asks the user about a schedule's plan and values, and switches it on. Nothing is stored unless they allow it.
func (s *Schedules) Approve(ctx context.Context, client consent.Client, f store.Flow, request ScheduleRequest) (Schedule, error) {
	s.library.work.Add(1)
	defer s.library.work.Done()
	p, err := s.propose(f, request)
	if err != nil {
		return Schedule{}, err
	}
	action := consent.Say("schedule.run", "Run the flow {{.Name}} {{.When}}, without asking, until {{.Until}}").
		With("Name", consent.Quote(f.Name, 100)).
		With("When", p.when.Wording()).
		With("Until", timing.Moment(p.schedule.Until))
	var permit *consent.Permit
	err = s.library.config.Hub.Do(client, scheduleTool, nil, func(call *browser.Call) (err error) {
		permit, err = p.series.Ask(ctx, call, action, p.schedule.Until)
		return err
	})
	if err != nil {
		return Schedule{}, err
	}
	p.schedule.PermitID = permit.ID()
	id, err := s.scheduler.Put(p.schedule)
	if err != nil {
		s.gate.EndPermit(permit.ID(), scheduler.OffWording(store.OffByUser))
		return Schedule{}, fmt.Errorf("the schedule cannot be stored (%w), so it will not run", err)
	}
	return s.Get(id)
}

func (s *Schedules) propose(f store.Flow, request ScheduleRequest) (p proposal, err error) {
	if request.Days < 1 || request.Days > MaxScheduleDays {
		return p, fmt.Errorf("a schedule is approved for 1 to %d days", MaxScheduleDays)
	}
	if err := s.checkRoom(f, request.ID); err != nil {
		return p, err
	}
	p.when, err = timing.Parse(request.When)
	if err != nil {
		return p, err
	}
	now := time.Now().Round(0)
	p.schedule = store.Schedule{
		ID:               request.ID,
		FlowID:           f.ID,
		ScheduleSettings: request.ScheduleSettings,
		Version:          f.Version,
		Until:            now.Add(time.Duration(request.Days) * day),
		Next:             p.when.Next(now),
	}
	p.schedule.When = p.when.String()
	if p.schedule.Next.IsZero() || !p.schedule.Next.Before(p.schedule.Until) {
		return p, fmt.Errorf("%s has no run between now and %s, when the approval would end",
			consent.Quote(p.schedule.When, 80), timing.Moment(p.schedule.Until))
	}
	p.series, err = s.seriesOf(f, request.ScheduleSettings)
	if err != nil {
		return p, errors.New(fault.ForUser(err))
	}
	p.series.Warn(consent.Say("schedule.unattended",
		"It first runs on {{.Time}}, and also while you are away. A risky step still asks each time.").
		With("Time", timing.Moment(p.schedule.Next)))
	return p, nil
}

// checkRoom refuses an id that is not one of the flow's schedules, and a new schedule too many.
func (s *Schedules) checkRoom(f store.Flow, id int64) error {
	if id != 0 {
		stored, err := s.Get(id)
		if err == nil && stored.FlowID != f.ID {
			return fmt.Errorf("the schedule %d is another flow's", id)
		}
		return err
	}
	others, err := s.List(f.ID)
	if len(others) >= maxSchedules {
		return fmt.Errorf("a flow may have %d schedules at most; remove one", maxSchedules)
	}
	return err
}

func (s *Schedules) seriesOf(f store.Flow, settings store.ScheduleSettings) (*replay.Series, error) {
	for name := range settings.Arguments {
		if v := f.Variable(name); v != nil && v.Secret {
			return nil, fmt.Errorf("a schedule does not store the secret %s; put it into the keyring", consent.Quote(name, 64))
		}
	}
	job, err := scheduledJob(f, settings)
	if err != nil {
		return nil, err
	}
	for _, v := range job.MissingSecrets() {
		if !s.library.HasSecret(f.ID, v.Name) {
			return nil, errSecretNotKept(v)
		}
	}
	series, err := replay.NewSeries(job)
	if err != nil {
		return nil, err
	}
	_, err = series.Add(job)
	return series, err
}

func errSecretNotKept(v flow.Variable) error {
	return fault.New(fault.BadArgument, "a schedule takes the secret %s from the keyring, which is locked or does not have it.",
		consent.Quote(v.Title(), 64))
}
