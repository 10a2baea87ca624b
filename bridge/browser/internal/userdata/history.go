// Package userdata searches the user's history, and reads and changes their bookmarks.
package userdata

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// extraVisits is how many more visits are fetched than were asked for, to make up for those that are left out.
const extraVisits = 1000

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

// historyKind is the [approval.Kind] of searching the history.
type historyKind struct{ HistoryQuery }

func (k historyKind) Describe(approval.Action) approval.Description {
	// It goes by the day, so that a retry of "1 day ago" is still the same call.
	sentence := consent.Say("action.readHistory", "Read your history from {{.From}} to {{.To}}").
		With("From", consent.Date(k.From)).
		With("To", consent.Date(k.To))
	if k.Text != "" {
		sentence = consent.Say("action.whereMatches", "{{.Action}}, where it matches {{.Text}}").
			With("Action", sentence).
			With("Text", consent.Quote(k.Text, approval.ValueInSentence))
	}
	return approval.Description{
		Verb:     consent.Say("verb.readHistory", "search your history"),
		Sentence: sentence,
		Detail:   wholeIfCut(k.Text),
	}
}

// History searches the history, newest first.
func History(ctx context.Context, call *approval.Call, query HistoryQuery) ([]Visit, error) {
	b, err := call.Session.ExtensionBrowser(ctx)
	if err != nil {
		return nil, err
	}
	a := approval.InBrowser(historyKind{query}, b, consent.Need{Scope: consent.HistoryRead})
	return approval.Get(ctx, call, a, func(pass driver.Pass) ([]Visit, error) {
		found, err := searchHistory(pass, b, query)
		visits := []Visit{}
		for _, visit := range found {
			if b.WasHandingOver(time.UnixMilli(int64(visit.LastVisitTime))) { // its address may hold the user's code
				continue
			}
			listing, shown := approval.List(call, b, visit.URL, visit.Title)
			wasCut := listing.URL != visit.URL
			if !shown || wasCut && !matchesWords(listing, query.Text) || len(visits) >= query.Most {
				continue
			}
			visit.URL = listing.URL
			visit.Title = listing.Title
			visits = append(visits, visit)
		}
		return visits, err
	})
}

func searchHistory(pass driver.Pass, b *driver.Browser, query HistoryQuery) ([]Visit, error) {
	visits, err := driver.Chrome[[]Visit](pass, b, "history.search", driver.Args{
		"text":       query.Text,
		"startTime":  query.From.UnixMilli(),
		"endTime":    query.To.UnixMilli() + 1,
		"maxResults": query.Most + extraVisits,
	})
	if err != nil || !query.NotOpen {
		return visits, err
	}
	open, err := b.Tabs(pass)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(visits, func(visit Visit) bool {
		return slices.ContainsFunc(open, func(tab driver.ChromeTab) bool { return tab.URL == visit.URL })
	}), nil
}

// matchesWords reports whether a listing holds every word of a query. Searches go by what is shown,
// or they would give away, letter by letter, the credentials that were cut off an address.
func matchesWords(listing approval.Listing, query string) bool {
	text := strings.ToLower(listing.Title + " " + listing.URL)
	for word := range strings.FieldsSeq(strings.ToLower(query)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}
