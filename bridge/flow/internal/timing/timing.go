// Package timing reads when a schedule runs, and works out its next run.
package timing

import (
	"errors"
	"fmt"
	"strings"
	"time"
	_ "time/tzdata" // Windows has no files of time zones

	"github.com/netresearch/go-cron"

	"github.com/tabwarden/tabwarden/consent"
)

const (
	// atPrefix starts the text of a single run.
	atPrefix = "@at "
	// maxLength is the most bytes that the text may have.
	maxLength = 200
	// everyHour has a bit for each hour of a day, as a cron expression holds them.
	everyHour = 1<<24 - 1
)

// atLayouts are the ways to write the time of a single run. Without an offset it is the computer's own time.
var atLayouts = []string{time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04"}

// A Timing says when a schedule runs.
type Timing struct {
	text     string
	schedule cron.Schedule
}

// single is the schedule of one run.
type single struct{ at time.Time }

func (s single) Next(after time.Time) time.Time {
	if s.at.After(after) {
		return s.at
	}
	return time.Time{}
}

// Parse reads a cron expression of five fields, a word such as "@daily", "@every 15m" or "@at 2027-01-31 09:00".
func Parse(text string) (Timing, error) {
	text = strings.Join(strings.Fields(text), " ")
	schedule, err := parse(text)
	if err != nil {
		return Timing{}, fmt.Errorf(`%s does not say when to run: %s. Write it like "30 9 * * 1-5", "@every 15m" or "%s"`,
			consent.Quote(text, 80), consent.Plain(err.Error(), 200), "@at 2027-01-31 09:00")
	}
	return Timing{text, schedule}, nil
}

func parse(text string) (cron.Schedule, error) {
	if len(text) > maxLength {
		return nil, errors.New("it is too long")
	}
	if moment, isSingle := strings.CutPrefix(text, atPrefix); isSingle {
		for _, layout := range atLayouts {
			if at, err := time.ParseInLocation(layout, moment, time.Local); err == nil {
				return single{at}, nil
			}
		}
		return nil, errors.New("the time is not a year, a month, a day, an hour and a minute")
	}
	// As in crontab, a day of the month and a day of the week are alternatives.
	parser := cron.MustNewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor | cron.DowOrDom)
	schedule, err := parser.WithMinEveryInterval(time.Minute).Parse(text)
	if _, never := schedule.(cron.TriggeredSchedule); never {
		return nil, errors.New("it names no time")
	}
	return schedule, err
}

// String returns the text, with single spaces.
func (t Timing) String() string { return t.text }

// Next returns the first run after a time, in that time's zone. It is zero if there is none.
// A time of day that summer time skips runs an hour later, and one that comes twice in autumn runs only the first time.
func (t Timing) Next(after time.Time) time.Time {
	next := t.schedule.Next(after)
	spec, isCron := t.schedule.(*cron.SpecSchedule)
	if !isCron || spec.Hour&everyHour == everyHour {
		return next
	}
	zone := spec.Location
	if zone == time.Local { // the expression names none
		zone = after.Location()
	}
	for !next.IsZero() && isRepeated(next.In(zone)) {
		next = spec.Next(next)
	}
	return next
}

// isRepeated reports whether the clock has shown this time already, because it has just been put back.
func isRepeated(t time.Time) bool {
	change, _ := t.ZoneBounds()
	if change.IsZero() {
		return false
	}
	_, offsetBefore := change.Add(-time.Second).Zone()
	_, offset := t.Zone()
	return t.Sub(change) < time.Duration(offsetBefore-offset)*time.Second
}
