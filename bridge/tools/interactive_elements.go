package tools

import (
	"context"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

type interactiveArgs struct {
	TextQuery          string   `json:"textQuery,omitempty" doc:"Only those whose name has this text."`
	Selector           string   `json:"selector,omitempty" doc:"Only the elements that match, and those in them."`
	Element            string   `json:"element,omitempty" doc:"Or only this one, as the outline spells it."`
	Types              []string `json:"types,omitempty" doc:"Only these roles; input, textarea and select are understood too."`
	IncludeCoordinates bool     `json:"includeCoordinates,omitempty" default:"true"`
	paging
}

// mostElements bounds a list whose every member takes a question to the page.
const mostElements = 300

func (catalog) InteractiveElements() Tool {
	return define(about{
		name: "chrome_get_interactive_elements", description: "chrome_read_page with filter: interactive, as a list of at most 300.",
		scopes: "page.read", unlisted: true,
	}, func(ctx context.Context, call *browser.Call, a interactiveArgs) (reply, error) {
		elements, total := []fields{}, 0
		reading := browser.Reading{Action: "Read", Sentence: phrase.Read(), Selector: a.Selector, Target: browser.Target{Element: a.Element}}
		err := call.Read(ctx, browser.Where{}, reading, func(page *browser.Page) error {
			outline, err := page.Outline(true, a.Selector)
			for _, line := range outline.Lines {
				if !a.wants(line) {
					continue
				}
				if total++; total > mostElements {
					continue
				}
				found, err := page.Locate(line)
				if err != nil {
					return err
				}
				element := fields{"ref": found.Ref, "type": found.Role, "text": found.Text, "selector": found.Selector}
				if elements = append(elements, element); a.IncludeCoordinates {
					element["coordinates"] = found.Center
				}
			}
			return err
		})
		return paged(call, elements, inList, func(part []fields) reply {
			return answer(fields{"elements": part, "count": len(elements), "totalCount": total,
				"query": fields{"textQuery": consent.Plain(a.TextQuery, 200), "selector": consent.Plain(a.Selector, 200)}})
		}), err
	})
}

func (a interactiveArgs) wants(line browser.Line) bool {
	role, name, _ := strings.Cut(line.Label, " ")
	fits := func(kind string) bool {
		return kind == role || kind == "interactive" || map[string]string{"input": "textbox", "textarea": "textbox", "select": "combobox"}[kind] == role
	}
	return role != "iframe" && line.Ref() != "" && strings.Contains(strings.ToLower(name), strings.ToLower(a.TextQuery)) &&
		(len(a.Types) == 0 || slices.ContainsFunc(a.Types, fits))
}
