package ui

import (
	"fmt"
	"time"
)

const day = 24 * time.Hour

// span says a length of time roughly.
func span(d time.Duration) string {
	switch {
	case d < 90*time.Second:
		return "1 minute"
	case d < 90*time.Minute:
		return fmt.Sprintf("%d minutes", d.Round(time.Minute)/time.Minute)
	case d < 36*time.Hour:
		return fmt.Sprintf("%d hours", d.Round(time.Hour)/time.Hour)
	}
	return fmt.Sprintf("%d days", d.Round(day)/day)
}

// thisMinute is part of what a page loads, so that it is redrawn as its times grow stale.
func thisMinute() time.Time { return time.Now().Truncate(time.Minute) }
