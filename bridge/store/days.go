package store

import (
	"errors"
	"fmt"
	"time"
)

// Days returns a [Filter]'s Since and Before for a range of local days, which are both included.
// Each is written like 2026-03-01, or is empty to leave that end open.
func Days(first, last string) (since, before time.Time, err error) {
	if since, err = parseDay(first); err != nil {
		return since, before, err
	}
	if before, err = parseDay(last); err != nil || before.IsZero() {
		return since, before, err
	}
	if before.Before(since) {
		return since, before, errors.New("the last day comes before the first")
	}
	return since, before.AddDate(0, 0, 1), nil
}

func parseDay(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	day, err := time.ParseInLocation(time.DateOnly, text, time.Local)
	if err != nil {
		return day, fmt.Errorf("%q is not a day; write one like 2026-03-01", text)
	}
	return day, nil
}
