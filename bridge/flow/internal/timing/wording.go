package timing

import (
	"regexp"
	"strconv"
	"time"

	"github.com/netresearch/go-cron"

	"github.com/tabwarden/tabwarden/consent"
)

// timeOfDay matches an expression with one time of day, on every day or on some days of the week.
var timeOfDay = regexp.MustCompile(`^(\d\d?) (\d\d?) \* \* (\*|1-5)$`)

// Wording says when the runs are, as in "every day at 09:30".
func (t Timing) Wording() consent.Message {
	switch schedule := t.schedule.(type) {
	case single:
		return consent.Say("when.once", "once, on {{.Time}}").With("Time", Moment(schedule.at))
	case cron.ConstantDelaySchedule:
		if schedule.Delay%time.Hour == 0 {
			return consent.Say("when.hours", "every {{.Number}} h").With("Number", int64(schedule.Delay/time.Hour))
		}
		return consent.Say("when.minutes", "every {{.Number}} min").With("Number", schedule.Delay.Minutes())
	}
	fields := timeOfDay.FindStringSubmatch(t.text)
	if fields == nil {
		return consent.Say("when.cron", "at the times {{.Expression}}").With("Expression", consent.Quote(t.text, maxLength))
	}
	minute, _ := strconv.Atoi(fields[1])
	hour, _ := strconv.Atoi(fields[2])
	clock := time.Date(0, 1, 1, hour, minute, 0, 0, time.UTC).Format("15:04")
	if fields[3] == "*" {
		return consent.Say("when.daily", "every day at {{.Time}}").With("Time", clock)
	}
	return consent.Say("when.weekdays", "Monday to Friday at {{.Time}}").With("Time", clock)
}

// Moment words a time in the computer's zone, as in "2 Jan 2006, 15:04".
func Moment(t time.Time) consent.Message {
	return consent.Join(", ", consent.Date(t.Local()), consent.Verbatim(t.Local().Format("15:04")))
}
