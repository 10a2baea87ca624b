package timing

import (
	"strings"
	"testing"
	"time"
)

func TestNextRunsAndWording(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct{ when, after, want, wording string }{
		{"30  9 * * *", "2027-01-01 09:30", "02 09:30 CET, 03 09:30 CET, 04 09:30 CET", "every day at 09:30"},
		{"0 9 * * 1-5", "2027-01-01 10:00", "04 09:00 CET, 05 09:00 CET, 06 09:00 CET", "Monday to Friday at 09:00"},
		{"30 2 * * *", "2027-03-27 00:00", "27 02:30 CET, 28 03:30 CEST, 29 02:30 CEST", "every day at 02:30"},
		{"30 2 * * *", "2027-10-30 12:00", "31 02:30 CEST, 01 02:30 CET, 02 02:30 CET", "every day at 02:30"},
		{"30 * * * *", "2027-10-31 01:45", "31 02:30 CEST, 31 02:30 CET, 31 03:30 CET", "at the times “30 * * * *”"},
		{"0 9 15 * 0", "2027-01-11 00:00", "15 09:00 CET, 17 09:00 CET, 24 09:00 CET", "at the times “0 9 15 * 0”"},
		{"CRON_TZ=Asia/Tokyo 0 9 * * *", "2027-01-01 12:00", "02 01:00 CET, 03 01:00 CET, 04 01:00 CET", "at the times"},
		{"@every 90m", "2027-03-28 00:00", "28 01:30 CET, 28 04:00 CEST, 28 05:30 CEST", "every 90 min"},
		{"@at 2027-01-05T08:00:00Z", "2027-01-01 00:00", "05 09:00 CET", "once, on 5 Jan 2027"},
	} {
		when, err := Parse(c.when)
		if err != nil {
			t.Fatal(err)
		}
		next, _ := time.ParseInLocation("2006-01-02 15:04", c.after, berlin)
		var runs []string
		for next = when.Next(next); len(runs) < 3 && !next.IsZero(); next = when.Next(next) {
			runs = append(runs, next.In(berlin).Format("02 15:04 MST"))
		}
		if got := strings.Join(runs, ", "); got != c.want {
			t.Errorf("%s runs on %s, want %s", c.when, got, c.want)
		}
		if got := when.Wording().String(); !strings.HasPrefix(got, c.wording) {
			t.Errorf("%s reads %q, want %q", c.when, got, c.wording)
		}
	}
}

func TestWhatNamesNoTimeIsRefused(t *testing.T) {
	for _, text := range []string{
		"", "daily", "61 * * * *", "* * * * * *", "@every 5s", "@every -1h", "@every", "@at noon", "@manual",
		"CRON_TZ=Nowhere 0 9 * * *", "TZ=", "CRON_TZ=UTC", strings.Repeat("1,", 200) + "1 * * * *",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), "Write it like") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
