// This file finds an element by the way that an outline spells it, such as: button "Save".

package approval

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// mostCandidatesNamed keeps the failure of an ambiguous name short.
const mostCandidatesNamed = 10

// spellingPattern matches a line of an outline. Its groups are the role, a name in JSON's quotes, and a name in one
// of two other kinds of quotes. The ref and the states that may follow are ignored.
var spellingPattern = regexp.MustCompile(`^(?:- )?([a-z]*)\s*(?:("(?:[^"\\]|\\.)*")|'(.*)'|“(.*)”)?(?: (?:\[|\w+=").*)?$`)

var errBadSpelling = fault.New(fault.BadArgument,
	`the element's quotes do not pair up. Spell it as the outline does, such as button "Save".`)

// parseSpelling reads a role, a quoted name, or both. Any other text without quotes is a name.
func parseSpelling(text string) (driver.Spelling, error) {
	text = strings.TrimSpace(text)
	parts := spellingPattern.FindStringSubmatch(text)
	if parts == nil {
		if strings.Contains(text, `"`) {
			return driver.Spelling{}, errBadSpelling
		}
		return driver.Spelling{Name: text}, nil
	}
	spelling := driver.Spelling{Role: parts[1], Name: parts[3] + parts[4]}
	if parts[2] != "" && json.Unmarshal([]byte(parts[2]), &spelling.Name) != nil {
		return spelling, errBadSpelling
	}
	if spelling == (driver.Spelling{}) {
		return spelling, fault.New(fault.BadArgument, `the element is empty. Give a role and a name, such as button "Save".`)
	}
	return spelling, nil
}

// findBySpelling returns the element that fits best in the page and the frames that are allowed, or nil if none does.
// If others fit as well, its Candidates list them all.
func findBySpelling(
	ctx context.Context, page PageContext, text string, purpose driver.Purpose, allowed driver.OriginFilter,
) (*driver.Element, error) {
	spelling, err := parseSpelling(text)
	if err != nil {
		return nil, err
	}
	return findSpelled(ctx, page, spelling, purpose, allowed)
}

func findSpelled(
	ctx context.Context, page PageContext, spelling driver.Spelling, purpose driver.Purpose, allowed driver.OriginFilter,
) (*driver.Element, error) {
	query := driver.Args{"spelling": spelling, "purpose": purpose}
	best, err := page.Top.Find(ctx, query)
	if err != nil {
		return nil, err
	}
	frames, err := framesOf(ctx, page, allowed)
	if err != nil {
		return nil, err
	}
	for _, frame := range frames {
		el, _ := frame.Find(ctx, query)
		switch {
		case el == nil:
		case best == nil || el.Looseness < best.Looseness:
			best = el
		case el.Looseness == best.Looseness:
			best.Candidates = slices.Concat(best.Candidates, el.Candidates)
			best.Count += el.Count
		}
	}
	return best, nil
}

func isAmbiguous(el *driver.Element) bool { return el != nil && len(el.Candidates) > 1 }

// ambiguity is the failure for a spelling that several elements fit. It quotes the page.
func ambiguity(target Target, el *driver.Element) error {
	return fault.New(fault.BadArgument, "%d elements fit %s, so nothing was done. They are:%s\nGive the ref of one.",
		el.Count, consent.Quote(target.Element, 200), listCandidates(el))
}

func listCandidates(el *driver.Element) string {
	var list strings.Builder
	for _, candidate := range el.Candidates[:min(len(el.Candidates), mostCandidatesNamed)] {
		fmt.Fprintf(&list, "\n- %s [ref=%s]", candidate.Label, candidate.Doc.Ref(candidate.ID))
		if candidate.Around != "" {
			fmt.Fprintf(&list, " in %q", candidate.Around)
		}
	}
	return list.String()
}

// namesakes words the elements that have a target's name under another role, for the failure of its search.
func namesakes(pass driver.Pass, page PageContext, target Target) string {
	spelling, err := parseSpelling(target.Element)
	if err != nil || spelling.Role == "" || spelling.Name == "" {
		return ""
	}
	el, _ := findSpelled(pass, page, driver.Spelling{Name: spelling.Name}, driver.ToLook, pass.Reveal)
	if el == nil {
		return ""
	}
	return "These have that name:" + listCandidates(el) + "\n"
}
