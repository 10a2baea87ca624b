package store

import (
	"context"
	"time"
)

// A TaskSummary sums up all the entries that the log holds of one task.
type TaskSummary struct {
	Entries, Risky int
	// First and Last are the times of its oldest and its newest entry.
	First, Last time.Time
}

// SummarizeTask sums up the task with an id. The summary is zero if the log holds nothing of it.
func (s *Store) SummarizeTask(ctx context.Context, id int64) (t TaskSummary, err error) {
	err = s.reader.QueryRowContext(ctx,
		`SELECT count(*), coalesce(sum(risky), 0), min(time), max(time) FROM activity WHERE task != 0 AND task = ?`, id).
		Scan(&t.Entries, &t.Risky, millis{&t.First}, millis{&t.Last})
	return t, err
}
