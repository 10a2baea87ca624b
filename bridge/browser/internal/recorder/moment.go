// Package recorder turns what the user does, and what an agent has done, into the raw steps of a flow.
package recorder

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// A Moment is one thing that the user or an agent did, before any merging.
// Its step holds values as they were, not as templates.
type Moment struct {
	flow.Step
	Time time.Time
	// TabID tells tabs apart, and Element elements.
	TabID   int64
	Element string
	// Page is the address of the page that it happened in, if that is known.
	Page string
	// Label is what the field is called. Field is its type: that of an input, or else its role.
	Label, Field string
	Choices      []string
	Secret       bool
	// ByHand is set if it was the user who did it.
	ByHand bool
	// ByKey is set if a change came of the key before it.
	ByKey bool
	// Arrived marks no action, but that the tab went to Site by the page's own doing.
	Arrived bool
}

// momentOn returns the moment of a step on an element, which may be nil.
func momentOn(el *driver.Element, step flow.Step) Moment {
	m := Moment{Step: step, Time: time.Now()}
	if el == nil || el.Doc == nil {
		return m
	}
	m.Site = el.Doc.Origin
	m.InFrame = el.Doc.Parent != nil
	m.Element = fmt.Sprint(el.Doc.Serial, " ", el.ID)
	m.Label = cmp.Or(el.Name, firstHint(el))
	m.Field = cmp.Or(el.Type, el.Role)
	m.Secret = el.IsSecret()
	if !m.InFrame {
		m.Page = el.URL
	}
	return m
}

// firstHint returns what an element's markup calls it: its name attribute, or else its id.
func firstHint(el *driver.Element) string {
	hint, _, _ := strings.Cut(strings.TrimSpace(el.Hints), " ")
	return hint
}

// risksOf returns the names by which a flow file knows some warnings.
func risksOf(warnings []consent.Message) []string {
	var texts []string
	for _, warning := range warnings {
		texts = append(texts, warning.String())
	}
	return flow.RisksOf(texts)
}
