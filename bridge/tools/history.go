package tools

import (
	"cmp"
	"context"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

type historyArgs struct {
	Text               string `json:"text,omitempty" doc:"Words in the title or address."`
	StartTime          string `json:"startTime,omitempty" default:"\"1 day ago\"" doc:"ISO time, today, yesterday, or like 3 weeks ago."`
	EndTime            string `json:"endTime,omitempty" default:"\"now\""`
	MaxResults         int    `json:"maxResults,omitempty" default:"100" range:"1 10000"`
	ExcludeCurrentTabs bool   `json:"excludeCurrentTabs,omitempty"`
	paging
}

func (catalog) History() Tool {
	return define(about{
		name:        "chrome_history",
		description: "Search the pages that the user has visited, newest first.",
		scopes:      "history.read",
	}, func(ctx context.Context, call *browser.Call, a historyArgs) (reply, error) {
		now := time.Now()
		from, err1 := parseTime(cmp.Or(a.StartTime, "1 day ago"), now)
		to, err2 := parseTime(cmp.Or(a.EndTime, "now"), now)
		if err := cmp.Or(err1, err2); err != nil {
			return reply{}, err
		} else if from.After(to) {
			return reply{}, fault.New(fault.BadArgument, "startTime is after endTime. Give an earlier startTime.")
		}
		visits, err := call.History(ctx, browser.HistoryQuery{Text: a.Text, From: from, To: to, Most: a.MaxResults, NotOpen: a.ExcludeCurrentTabs})
		about := fields{"totalCount": len(visits), "timeRange": fields{
			"startTime": from.UnixMilli(), "endTime": to.UnixMilli(), "startTimeFormatted": from.Format(time.DateTime), "endTimeFormatted": to.Format(time.DateTime),
		}}
		return paged(call, visits, inList, func(part []browser.Visit) reply { return answer(about, fields{"items": part}) }), err
	})
}

var timeAgo = regexp.MustCompile(`^(\d{1,5}) ?(minute|hour|day|week|month|year)s? ago$`)

// parseTime reads a time as people write it. One with no zone is local.
func parseTime(text string, now time.Time) (time.Time, error) {
	text = strings.TrimSpace(text)
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	if named, is := map[string]time.Time{"now": now, "today": today, "yesterday": today.AddDate(0, 0, -1)}[strings.ToLower(text)]; is {
		return named, nil
	}
	if parts := timeAgo.FindStringSubmatch(strings.ToLower(text)); parts != nil {
		n, _ := strconv.Atoi(parts[1])
		return map[string]time.Time{
			"minute": now.Add(-time.Duration(n) * time.Minute), "hour": now.Add(-time.Duration(n) * time.Hour),
			"day": now.AddDate(0, 0, -n), "week": now.AddDate(0, 0, -7*n), "month": now.AddDate(0, -n, 0), "year": now.AddDate(-n, 0, 0),
		}[parts[2]], nil
	}
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		if parsed, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return parsed, nil
		}
	}
	return now, fault.New(fault.BadArgument, "%s is not a time. Give one like 2026-03-01, 2026-03-01T14:30:00Z, yesterday or 3 days ago.", consent.Quote(text, 60))
}
