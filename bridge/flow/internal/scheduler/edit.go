package scheduler

import (
	"errors"
	"fmt"

	"github.com/tabwarden/tabwarden/bridge/store"
)

var errNoSchedule = errors.New("there is no such schedule")

func (s *Scheduler) find(id int64) (store.Schedule, error) {
	all, err := s.config.Store.Schedules()
	if err != nil {
		return store.Schedule{}, err
	}
	for _, schedule := range all {
		if schedule.ID == id {
			return schedule, nil
		}
	}
	return store.Schedule{}, fmt.Errorf("%w: %d", errNoSchedule, id)
}

// Put stores a schedule that the user has just approved. With an id it replaces that one, whose approval then ends.
func (s *Scheduler) Put(approved store.Schedule) (id int64, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.config.Changed()
	if approved.ID == 0 {
		return s.config.Store.AddSchedule(approved)
	}
	before, err := s.find(approved.ID)
	if err != nil {
		return 0, err
	}
	approved.Last = before.Last
	if before.Version == approved.Version && sameRun(before.ScheduleSettings, approved.ScheduleSettings) {
		approved.Checksums = before.Checksums
	}
	if err := s.config.Store.UpdateSchedule(approved); err != nil {
		return 0, err
	}
	return approved.ID, s.endPermit(before)
}

// sameRun reports whether two settings differ at most in when they run, so that their outputs can be compared.
func sameRun(a, b store.ScheduleSettings) bool {
	a.When = b.When
	return fmt.Sprint(a) == fmt.Sprint(b)
}

// SwitchOff ends a schedule's approval, and cancels its run if one is under way.
func (s *Scheduler) SwitchOff(id int64) error {
	return s.end(id, func(schedule store.Schedule) error {
		return s.config.Store.UpdateSchedule(switchedOff(schedule, store.OffByUser))
	})
}

// Remove is SwitchOff that also deletes the schedule.
func (s *Scheduler) Remove(id int64) error {
	return s.end(id, func(store.Schedule) error { return s.config.Store.DeleteSchedule(id) })
}

func (s *Scheduler) end(id int64, write func(store.Schedule) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	schedule, err := s.find(id)
	if err != nil {
		return err
	}
	defer s.config.Changed()
	return errors.Join(s.endPermit(schedule), write(schedule))
}

func (s *Scheduler) endPermit(schedule store.Schedule) error {
	if s.config.Gate == nil { // a command holds the home, and the app does not run
		return s.config.Store.DeletePermit(schedule.PermitID)
	}
	s.config.Gate.EndPermit(schedule.PermitID, OffWording(store.OffByUser))
	return nil
}
