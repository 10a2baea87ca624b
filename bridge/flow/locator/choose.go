package locator

import (
	"slices"
	"strings"
)

// A Match is an element that a locator found.
type Match struct {
	// Key is the same for the same element.
	Key        string
	Role, Name string
	// Loose is set if a text was only part of the element's.
	Loose bool
}

// A Choice is the outcome of [Target.Choose]. With no Key, nothing may be acted on.
type Choice struct {
	Key string
	// By is the index of the first locator that finds the element alone.
	By int
	// Ambiguous is set if there were candidates, and no good reason to prefer one.
	Ambiguous bool
}

// Choose picks the element from what each locator found. What a person would go by (a name, a label, a test id,
// a whole text) outranks the page's structure, since a redesign hands ids and places to other elements.
func (t Target) Choose(found [][]Match) Choice {
	var crowd []Match // what the first telling locator found, if that was several
	for _, ways := range [][]By{{Role, Label, TestID}, {Text}} {
		key := ""
		for i, l := range t {
			switch matches := found[i]; {
			case !slices.Contains(ways, l.By) || len(matches) == 0 || matches[0].Loose:
			case len(matches) > 1 && crowd == nil:
				crowd = matches
			case len(matches) > 1 || t.isTwin(matches[0], found) || l.By == Text && !t.fits(matches[0]):
			case key != "" && key != matches[0].Key:
				return Choice{Ambiguous: true}
			default:
				key = matches[0].Key
			}
		}
		if key != "" && among(crowd, key) {
			return chosen(found, key)
		}
	}
	for _, positional := range []bool{false, true} {
		for i, l := range t {
			if len(found[i]) == 1 && l.Positional() == positional && t.trusts(i, found, crowd) {
				return chosen(found, found[i][0].Key)
			}
		}
	}
	return Choice{Ambiguous: slices.ContainsFunc(found, func(matches []Match) bool { return len(matches) > 1 })}
}

// trusts reports whether the one element that a lesser locator found may be taken.
func (t Target) trusts(i int, found [][]Match, crowd []Match) bool {
	match := found[i][0]
	name, _ := t.Name()
	switch {
	case !among(crowd, match.Key) || t.isTwin(match, found) || !t.fits(match) || match.Loose && name.By != Text:
		return false
	case !t[i].Positional():
		return true
	case crowd != nil: // a place tells twins apart only if that is how they were told apart from the start
		return i == 0
	}
	return name.By == "" || i == 0 && name.By == Text
}

// fits reports whether an element is of the wanted kind. Redesigns turn links into buttons, and back.
func (t Target) fits(m Match) bool {
	name, _ := t.Name()
	pressed := []string{"button", "link"}
	return name.Role == "" || name.Role == m.Role || slices.Contains(pressed, name.Role) && slices.Contains(pressed, m.Role)
}

// isTwin reports whether an element has the wanted name, but is not near the text that set the wanted one apart.
func (t Target) isTwin(m Match, found [][]Match) bool {
	for i, l := range t {
		if l.Near != "" && l.Value == m.Name && !slices.ContainsFunc(found[i], func(near Match) bool { return near.Key == m.Key }) {
			return true
		}
	}
	return false
}

func among(crowd []Match, key string) bool {
	return crowd == nil || slices.ContainsFunc(crowd, func(m Match) bool { return m.Key == key })
}

func chosen(found [][]Match, key string) Choice {
	return Choice{Key: key, By: slices.IndexFunc(found, func(matches []Match) bool { return len(matches) == 1 && matches[0].Key == key })}
}

// IsRenamed reports whether the target has a name, and the chosen element does not go by that.
func (t Target) IsRenamed(chosen Match, found [][]Match) bool {
	name, named := t.Name()
	if !named || strings.EqualFold(chosen.Name, name.Value) {
		return false
	}
	for i, l := range t {
		if !l.structural() && l.Value == name.Value && slices.ContainsFunc(found[i], func(m Match) bool { return m.Key == chosen.Key }) {
			return false
		}
	}
	return true
}
