// Package locator says how an element is found again, and which one to take when the ways disagree.
package locator

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// By is one way to find an element.
type By string

// The ways. All reach into shadow roots and frames.
const (
	Role   By = "role"   // by accessible name, and role if one is given
	Label  By = "label"  // a field, by its label or placeholder
	TestID By = "testId" // by data-testid, data-test, data-test-id, data-qa or data-cy
	Text   By = "text"   // the innermost element that shows the text
	CSS    By = "css"    // "outer >>> inner" looks for inner anywhere in outer, its shadow root included
	XPath  By = "xpath"
)

// Ways lists every [By].
func Ways() []By { return []By{Role, Label, TestID, Text, CSS, XPath} }

// A Locator finds elements in one way.
type Locator struct {
	By    By     `json:"by"`
	Value string `json:"value"`
	// Role narrows a [Role] locator, and Tag a [Text] one. On a selector, Role only words the step.
	Role string `json:"role,omitempty"`
	Tag  string `json:"tag,omitempty"`
	// Near tells twins apart: it takes the match that is closest to this text, as in a table's row.
	Near string `json:"near,omitempty"`
}

// String words a locator for a log.
func (l Locator) String() string {
	words := string(l.By) + " " + consent.Quote(l.Value, 120)
	if l.By == Role && l.Role != "" {
		words = consent.Plain(l.Role, 30) + " " + consent.Quote(l.Value, 120)
	}
	return l.withNear(consent.Verbatim(words)).String()
}

// withNear adds the text that the locator's element is close to, if it has one.
func (l Locator) withNear(element consent.Message) consent.Message {
	if l.Near == "" {
		return element
	}
	return consent.Say("target.near", "{{.Element}} near {{.Text}}").
		With("Element", element).With("Text", consent.Quote(l.Near, 60))
}

var counted = regexp.MustCompile(`:(nth|first|last)-|\[\d+\]`)

// Positional reports whether the locator counts siblings, so that it falls on another element once they are reordered.
func (l Locator) Positional() bool { return l.structural() && counted.MatchString(l.Value) }

func (l Locator) structural() bool { return l.By == CSS || l.By == XPath }

// A Target is one element, with several ways to find it. The first is the usual one.
type Target []Locator

// Name returns what the element is called, if a locator says.
func (t Target) Name() (name Locator, known bool) {
	for _, by := range []By{Role, Label, Text} {
		if i := slices.IndexFunc(t, func(l Locator) bool { return l.By == by }); i >= 0 {
			return t[i], true
		}
	}
	return name, false
}

// String names the element for people: button “Send”.
func (t Target) String() string { return t.Wording().String() }

// Wording is String as a message.
func (t Target) Wording() consent.Message {
	if len(t) == 0 {
		return phrase.ThePage()
	}
	name, known := t.Name()
	if !known && t[0].By == CSS && strings.HasSuffix(t[0].Value, ":focus") {
		return consent.Say("target.focused", "the field that has the focus")
	}
	if !known {
		element := consent.Say("target.selector", "the element {{.Selector}}")
		return t[0].withNear(element.With("Selector", consent.Quote(t[0].Value, 120)))
	}
	quoted := consent.Quote(name.Value, 80)
	if name.Role == "" || name.Role == "generic" {
		return name.withNear(consent.Verbatim(quoted))
	}
	return name.withNear(phrase.Named(phrase.Role(name.Role), quoted))
}
