package convert

import (
	"slices"
	"strings"
	"testing"
)

func TestSchedulesOfMCPChromeAreImported(t *testing.T) {
	all, err := Import([]byte(`{"flows": [
		{"id": "a", "nodes": [{"id": "t", "type": "trigger", "config": {"modes": {"schedule": true}, "schedules": [
			{"id": "1", "type": "daily", "when": "9:05", "enabled": true},
			{"id": "2", "type": "interval", "when": "15", "enabled": false},
			{"id": "3", "type": "once", "when": "2027-01-05T08:00:00.000Z"},
			{"id": "4", "type": "daily", "when": "soon"}]}},
			{"id": "go", "type": "navigate", "config": {"url": "https://a.test/"}}]},
		{"id": "b", "schemaVersion": 3, "nodes": [{"id": "go", "kind": "navigate", "config": {"url": "https://a.test/"}}]}],
		"triggers": [{"flowId": "b", "kind": "cron", "cron": "0 9 * * 1", "timezone": "Asia/Tokyo"},
			{"flowId": "b", "kind": "interval", "periodMinutes": 30},
			{"flowId": "b", "kind": "once", "whenMs": 1799136000000},
			{"flowId": "b", "kind": "url", "match": []}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []struct{ schedules, notes []string }{
		{
			[]string{"5 9 * * *", "@every 15m", "@at 2027-01-05T08:00:00.000Z"},
			[]string{"every day at 09:05 is switched off until you approve it", "“daily soon” was left out"},
		},
		{
			[]string{"CRON_TZ=Asia/Tokyo 0 9 * * 1", "@every 30m", "@at 2027-01-05T08:00:00Z"},
			[]string{"triggers were left out, except for schedules"},
		},
	} {
		if !slices.Equal(all[i].Schedules, want.schedules) {
			t.Errorf("flow %d has the schedules %q, want %q", i, all[i].Schedules, want.schedules)
		}
		for _, note := range want.notes {
			if !strings.Contains(strings.Join(all[i].Notes, "\n"), note) {
				t.Errorf("the notes %q lack %q", all[i].Notes, note)
			}
		}
		if file := string(Export(all[i].Flow)); !strings.Contains(file, `"tabwardenFlow": 1`) || strings.Contains(file, "@") {
			t.Errorf("flow %d is exported as %s", i, file)
		}
	}
}
