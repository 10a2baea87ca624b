package flow

import (
	"slices"

	"github.com/tabwarden/tabwarden/bridge/flow/locator"
)

// namedByText lists the roles whose name is the element's own text, unless the page gives it another.
var namedByText = []string{
	"", "button", "cell", "columnheader", "gridcell", "heading", "link", "menuitem", "option", "row", "rowheader", "tab",
	"treeitem",
}

// IsContent reports whether this part is what an element shows, and so differs from one run to the next.
func (w What) IsContent() bool {
	return w == WhatText || w == WhatValue || w == WhatList || w == WhatTable
}

// ReadsContent reports whether the step reads or checks what its target shows.
func (s *Step) ReadsContent() bool {
	return (s.Kind == Extract || s.Kind == Assert || s.Kind == Wait) && s.What.IsContent()
}

// Locators returns those of the target that a run uses. What is read or checked is not found by its own text: once
// that has changed, the old text may still stand elsewhere in the page. A target that has no other way keeps that one.
func (s *Step) Locators() locator.Target {
	if !s.ReadsContent() {
		return s.Target
	}
	others := slices.DeleteFunc(slices.Clone(s.Target), goesByFixedText)
	if len(others) == 0 {
		return s.Target
	}
	return others
}

// goesByFixedText is false for a text with a placeholder, by which a caller says which element they mean.
func goesByFixedText(l locator.Locator) bool {
	byText := l.By == locator.Text || l.By == locator.Role && slices.Contains(namedByText, l.Role)
	return byText && !placeholder.MatchString(l.Value)
}
