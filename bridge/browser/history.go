package browser

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// A HistoryQuery searches the browser's history.
type HistoryQuery struct {
	Text     string
	From, To time.Time
	Most     int
	// NotOpen leaves out the pages that are open in a tab.
	NotOpen bool
}

// A Visit is a page in the history.
type Visit struct {
	ID            string  `json:"id"`
	URL           string  `json:"url"`
	Title         string  `json:"title"`
	LastVisitTime float64 `json:"lastVisitTime"` // milliseconds since 1970
	VisitCount    int     `json:"visitCount"`
	TypedCount    int     `json:"typedCount"`
}

// History searches the history, newest first.
func (c *Call) History(ctx context.Context, q HistoryQuery) ([]Visit, error) {
	p, err := c.extensionProfile(ctx)
	if err != nil {
		return nil, err
	}
	// By the day, so that a retry of "1 day ago" is still the same call.
	action := fmt.Sprintf("Read your history from %s to %s", q.From.Format("2 Jan 2006"), q.To.Format("2 Jan 2006"))
	if q.Text != "" {
		action += ", where it matches " + consent.Quote(q.Text, shownValue)
	}
	r := c.request(p, "search your history", action, consent.Need{Scope: consent.HistoryRead})
	return get(ctx, c, r, func(ctx context.Context, _ *consent.Pass) ([]Visit, error) {
		var open []chromeTab
		if q.NotOpen {
			if open, err = chrome[[]chromeTab](ctx, p, "tabs.query", object{}); err != nil {
				return nil, err
			}
		}
		const spare = 1000 // for those that are left out
		found, err := chrome[[]Visit](ctx, p, "history.search", object{
			"text": q.Text, "startTime": q.From.UnixMilli(), "endTime": q.To.UnixMilli() + 1, "maxResults": q.Most + spare,
		})
		visits := []Visit{}
		for _, v := range found {
			whole := v.URL
			var listed bool
			v.URL, v.Title, listed = c.listed(p, v.URL, v.Title)
			if listed && len(visits) < q.Most && (v.URL == whole || matchesWords(v.Title+" "+v.URL, q.Text)) &&
				!slices.ContainsFunc(open, func(t chromeTab) bool { return t.URL == whole }) {
				visits = append(visits, v)
			}
		}
		return visits, err
	})
}

// matchesWords reports whether a text holds every word of a query. Searches go by what is shown, or
// they would give away, letter by letter, the credentials that were cut off.
func matchesWords(text, query string) bool {
	text = strings.ToLower(text)
	return !slices.ContainsFunc(strings.Fields(strings.ToLower(query)), func(word string) bool { return !strings.Contains(text, word) })
}
