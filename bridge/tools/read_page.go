package tools

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
)

type readPageArgs struct {
	Filter  string `json:"filter,omitempty" doc:"interactive: only what can be clicked or filled."`
	Query   string `json:"query,omitempty" doc:"Only the lines with these words, and their context."`
	RefID   string `json:"refId,omitempty" doc:"Only this element; for a frame that is not granted, asks for it."`
	Depth   *int   `json:"depth,omitempty" range:"0 1000" doc:"Only so many levels below the first."`
	Changes bool   `json:"changes,omitempty" doc:"Only the lines that are new since your last read of this page."`
	paging
	inWindow
}

func (catalog) ReadPage() Tool {
	return define(about{
		name: "chrome_read_page",
		description: `Outline the whole page, frames included, in lines like - button "Save" [ref=ref_7]. ` +
			"Use it to see what is there and to get refs for clicking and filling.",
		scopes: "page.read", batchable: true,
	}, func(ctx context.Context, call *browser.Call, a readPageArgs) (reply, error) {
		result := answer()
		reading := browser.Reading{Action: "Read", Sentence: phrase.Read(), Target: browser.Target{Ref: a.RefID}, Outlines: true}
		err := call.Read(ctx, a.where(), reading, func(page *browser.Page) error {
			outline, err := page.Outline(a.Filter == "interactive", "")
			lines, since := a.sinceLastRead(call, page, outline.Lines)
			lines = around(lines, a.Query)
			if a.Depth != nil {
				lines = toDepth(lines, *a.Depth, call.OutlinesArrivals())
			}
			about := fields{
				"tabId": page.TabID, "url": page.URL, "title": page.Title, "viewport": outline.Viewport, "count": len(lines),
				"stats": fields{"processed": len(outline.Lines), "included": len(lines), "hidden": outline.Hidden}, "sparse": len(lines) < 3,
				"tips": tips(outline, len(lines)), "elements": []any{}, "markedElements": []any{}, "fallbackUsed": false,
			}
			result = paged(call, lines, func(l browser.Line) int { return inString(l.String() + "\n") }, func(part []browser.Line) reply {
				texts, refs := make([]string, len(part)), 0
				for i, line := range part {
					if texts[i] = line.String(); line.Ref() != "" {
						refs++
					}
				}
				return answer(about, since, fields{"pageContent": strings.Join(texts, "\n"), "refMapCount": refs})
			})
			return err
		})
		return result, err
	})
}

// sinceLastRead returns the lines to give, and what to add to the result if they are only the new ones.
// On /mcp, only a read that asks for changes is remembered, since that takes time.
func (a readPageArgs) sinceLastRead(call *browser.Call, page *browser.Page, lines []browser.Line) ([]browser.Line, fields) {
	isWhole := a.Filter == "" && a.RefID == "" && a.Query == "" && a.Depth == nil
	if !isWhole || !a.Changes && !call.OutlinesArrivals() {
		return lines, fields{}
	}
	fresh, gone, known := page.Remember(lines)
	if !a.Changes || !known {
		return lines, fields{}
	}
	return fresh, fields{"tips": fmt.Sprintf("Since your last read, %d lines are new and %d have gone.", len(fresh), gone)}
}

// toDepth leaves out the deeper lines. It can mark what they were in, which the compact route would drop as empty.
func toDepth(lines []browser.Line, depth int, marksCuts bool) []browser.Line {
	var kept []browser.Line
	for i, line := range lines {
		isCut := line.Depth == depth && i+1 < len(lines) && lines[i+1].Depth > depth
		if isCut && marksCuts {
			line.States += " …"
		}
		if line.Depth <= depth {
			kept = append(kept, line)
		}
	}
	return kept
}

func tips(outline browser.Outline, lines int) string {
	switch {
	case outline.Partial:
		return "A list or grid holds only the rows in view, so what you look for may be in another row. " +
			"Read a whole grid with chrome_read_table, or scroll the list."
	case lines == 0:
		return "Nothing was found. Read with no query or filter; if the page is still loading, wait for a text with chrome_computer."
	case outline.Hidden > 0:
		return fmt.Sprintf("%d pieces of invisible text were left out.", outline.Hidden)
	}
	return ""
}

// around keeps the lines that have every word of a query, what they are in, and what is in them. In a row or
// a list item, it keeps the whole of that.
func around(lines []browser.Line, query string) []browser.Line {
	words := strings.Fields(strings.ToLower(query))
	if len(words) == 0 {
		return lines
	}
	keep := make([]bool, len(lines))
	var above []int
	keptTo := 0
	for i, line := range lines {
		for len(above) > 0 && lines[above[len(above)-1]].Depth >= line.Depth {
			above = above[:len(above)-1]
		}
		text := strings.ToLower(line.Label + line.States)
		if i >= keptTo && !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			root := i
			for _, outer := range above {
				if keep[outer] = true; lines[outer].Label == "row" || lines[outer].Label == "listitem" {
					root = outer
				}
			}
			for keptTo = root; keptTo == root || keptTo < len(lines) && lines[keptTo].Depth > lines[root].Depth; keptTo++ {
				keep[keptTo] = true
			}
		}
		above = append(above, i)
	}
	var kept []browser.Line
	for i, line := range lines {
		if keep[i] {
			kept = append(kept, line)
		}
	}
	return kept
}
