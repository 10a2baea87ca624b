package store

import (
	"encoding/json"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// A Schedule runs a flow at set times, while the user's approval lasts.
type Schedule struct {
	ID     int64  `json:"-"`
	FlowID string `json:"-"`
	ScheduleSettings

	// PermitID names the approval. It is empty while the schedule is off, and OffBecause then says why.
	PermitID   string    `json:"permitId,omitempty"`
	OffBecause OffReason `json:"offBecause,omitempty"`
	// Version is that of the flow that was approved, and Until is when the approval runs out.
	Version int       `json:"version,omitempty"`
	Until   time.Time `json:"until,omitzero"`
	// Next is when the next run is due. It is zero if none is left.
	Next time.Time    `json:"next,omitzero"`
	Last ScheduledRun `json:"last,omitzero"`
	// Checksums holds one for each output of the latest run that succeeded. It is nil before the first.
	Checksums map[string]string `json:"checksums"`
}

// On reports whether the schedule was approved, and has not been switched off since.
func (s Schedule) On() bool { return s.PermitID != "" }

// ScheduleSettings are what the user chooses of a schedule.
type ScheduleSettings struct {
	// When is a cron expression, "@every" with a duration, or "@at" with a time.
	When string `json:"when"`
	// Arguments hold no secret.
	Arguments map[string]any `json:"arguments,omitempty"`
	StartURL  string         `json:"startUrl,omitempty"`
	Isolated  bool           `json:"isolated,omitempty"`
}

// An OffReason says why a schedule is off. The spellings are stored, and shown to programs.
type OffReason string

// The reasons.
const (
	OffImported OffReason = "imported"
	OffByUser   OffReason = "switched_off"
	OffStopped  OffReason = "stopped"
	OffEdited   OffReason = "edited"
	OffExpired  OffReason = "expired"
	OffFinished OffReason = "finished"
)

// A ScheduledRun is the latest run of a schedule.
type ScheduledRun struct {
	Started time.Time `json:"started"`
	// UnderWay is stored before the run begins, so a crash leaves it set.
	UnderWay bool `json:"underWay,omitempty"`
	// Failure is empty if the run succeeded.
	Failure consent.Message `json:"failure,omitzero"`
	// Changed names the outputs that differ from those of the run that succeeded before.
	Changed []string `json:"changed,omitempty"`
}

// Schedules lists the schedules of all flows, those of deleted ones too, oldest first.
func (s *Store) Schedules() ([]Schedule, error) {
	return list(s, func(schedule *Schedule) []any { return []any{&schedule.ID, &schedule.FlowID, jsonColumn{schedule}} },
		`SELECT id, flow, body FROM schedules ORDER BY id`)
}

// AddSchedule stores a new schedule, and returns its id.
func (s *Store) AddSchedule(schedule Schedule) (id int64, err error) {
	body, err := json.Marshal(schedule)
	if err != nil {
		return 0, err
	}
	err = s.writer.QueryRow(`INSERT INTO schedules (flow, body) VALUES (?, ?) RETURNING id`, schedule.FlowID, string(body)).Scan(&id)
	return id, err
}

// UpdateSchedule stores a change to a schedule. It returns once that is on the disk.
func (s *Store) UpdateSchedule(schedule Schedule) error {
	body, err := json.Marshal(schedule)
	if err != nil {
		return err
	}
	return s.execSynced(`UPDATE schedules SET body = ? WHERE id = ?`, string(body), schedule.ID)
}

// DeleteSchedule deletes a schedule.
func (s *Store) DeleteSchedule(id int64) error {
	return s.exec(`DELETE FROM schedules WHERE id = ?`, id)
}
