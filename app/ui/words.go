package ui

import (
	"time"

	"fyne.io/fyne/v2/lang"
)

const day = 24 * time.Hour

// with holds what goes into the slots of a translated text.
type with = map[string]any

// span says a length of time roughly.
func span(d time.Duration) string {
	count := func(unit time.Duration) int { return int(d.Round(unit) / unit) }
	switch {
	case d < 90*time.Second:
		return lang.L("1 minute")
	case d < 90*time.Minute:
		return lang.N("{{.Count}} minutes", count(time.Minute), with{"Count": count(time.Minute)})
	case d < 36*time.Hour:
		return lang.N("{{.Count}} hours", count(time.Hour), with{"Count": count(time.Hour)})
	}
	return lang.N("{{.Count}} days", count(day), with{"Count": count(day)})
}

// thisMinute is part of what a page loads, so that it is redrawn as its times grow stale.
func thisMinute() time.Time { return time.Now().Truncate(time.Minute) }

// clock says the local time of day, to the minute.
func clock(t time.Time) string { return t.Local().Format("15:04") }

func andMore(count int) string { return lang.L("and {{.Count}} more", with{"Count": count}) }
