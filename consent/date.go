package consent

import "time"

var months = [...]Message{
	time.January:   Say("month.january", "Jan"),
	time.February:  Say("month.february", "Feb"),
	time.March:     Say("month.march", "Mar"),
	time.April:     Say("month.april", "Apr"),
	time.May:       Say("month.may", "May"),
	time.June:      Say("month.june", "Jun"),
	time.July:      Say("month.july", "Jul"),
	time.August:    Say("month.august", "Aug"),
	time.September: Say("month.september", "Sep"),
	time.October:   Say("month.october", "Oct"),
	time.November:  Say("month.november", "Nov"),
	time.December:  Say("month.december", "Dec"),
}

// Day returns a day of the year as a message. In English it reads "2 Jan".
func Day(t time.Time) Message {
	return Say("date.day", "{{.Day}} {{.Month}}").With("Day", t.Day()).With("Month", months[t.Month()])
}

// Date returns a date as a message. In English it reads "2 Jan 2006".
func Date(t time.Time) Message {
	return Say("date.full", "{{.Day}} {{.Month}} {{.Year}}").
		With("Day", t.Day()).With("Month", months[t.Month()]).With("Year", t.Format("2006"))
}
