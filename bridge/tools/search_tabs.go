package tools

import (
	"context"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/fault"
)

const longestQuery = 1000

type searchTabsArgs struct {
	Query string `json:"query" doc:"A question or some words, as plain text."`
}

type matchedTab struct {
	TabID    int64    `json:"tabId"`
	URL      string   `json:"url"`
	Title    string   `json:"title"`
	Score    float64  `json:"semanticScore"`
	Snippets []string `json:"matchedSnippets"`
	Source   string   `json:"chunkSource"`
}

func (catalog) SearchTabs() Tool {
	return define(about{
		name:        "search_tabs_content",
		description: "Find which of the user's open tabs are about something. Gives up to 10 tabs, best first, with the passages that match.",
		scopes:      "tabs.search, on the sites that the user leaves ticked",
	}, func(ctx context.Context, call *browser.Call, a searchTabsArgs) (reply, error) {
		query := strings.TrimSpace(a.Query)
		if query == "" {
			return reply{}, fault.New(fault.BadArgument, "query is empty. Say what to look for.")
		} else if utf8.RuneCountInString(query) > longestQuery {
			return reply{}, fault.New(fault.TooLarge, "query has more than %d characters. Shorten it.", longestQuery)
		}
		found, err := call.SearchTabs(ctx, query)
		if err != nil {
			return reply{}, err
		}
		tabs := matchedTabs(found)
		mode := "keywords"
		if found.ByMeaning {
			mode = "hybrid"
		}
		result := answer(fields{
			"totalTabsSearched": found.Pages, "matchedTabsCount": len(tabs), "matchedTabs": tabs,
			"searchMode": mode, "vectorSearchEnabled": found.ByMeaning,
			"indexStats": fields{
				"totalDocuments": found.Passages, "totalTabs": found.Pages, "indexedPages": found.Pages - found.Asleep - found.Unread,
				"embeddedPassages": found.Embedded, "pendingPassages": found.Pending,
			},
		})
		if note := searchNote(found); note != "" {
			result.fields["note"] = note
		}
		return result, nil
	})
}

// matchedTabs lists as many matches as fit in a result.
func matchedTabs(found browser.Findings) []matchedTab {
	tabs, room := []matchedTab{}, pageBytes-2000
	for _, match := range found.Matches {
		tab := matchedTab{match.ID, match.URL, match.Title, math.Round(match.Score*1000) / 1000, match.Snippets, "title"}
		if match.Passage > 0 {
			tab.Source = fmt.Sprint("content_chunk_", match.Passage-1)
		}
		if room -= inList(tab); room < 0 {
			break
		}
		tabs = append(tabs, tab)
	}
	return tabs
}

// searchNote says what the search did not cover, so that the agent does not take no match for no such tab.
func searchNote(found browser.Findings) string {
	var notes []string
	add := func(applies bool, format string, args ...any) {
		if applies {
			notes = append(notes, fmt.Sprintf(format, args...))
		}
	}
	add(found.Pages == 0, "No open tab can be searched.")
	add(found.Note != "", "%s", found.Note)
	add(found.Partial, "The user left some sites out.")
	add(found.Asleep > 0, "Sleeping tabs, matched by title only: %d.", found.Asleep)
	add(found.Unread > 0, "Tabs that could not be read this time, matched by title only: %d.", found.Unread)
	add(found.Cut > 0, "Tabs so long that only their start was searched: %d.", found.Cut)
	return strings.Join(notes, " ")
}
