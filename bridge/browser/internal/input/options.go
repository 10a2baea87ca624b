package input

import (
	"slices"
	"strings"
)

// An option is one that a custom dropdown offers, or has chosen.
type option struct {
	ID int
	// Label is all that it shows, and Title the first line of that.
	Label, Title string
	// Value is what the page calls it, if the markup says so.
	Value    string
	Disabled bool
	// Caption is set for the text of a control, such as "Country: Vietnam", which may say more than the choice.
	Caption bool
	// RemoverID is the element that takes a chosen option away, or zero.
	RemoverID int
}

// A dropdownState is what a custom dropdown offers and holds at one moment.
type dropdownState struct {
	Open, Multiple, Loading bool
	// Permanent is set for a list that is always open.
	Permanent bool
	// ChosenOnlyInList is set if, with several choices, it must be open for Chosen to be complete.
	ChosenOnlyInList bool
	OpenerID         int
	// SearchID is the field that filters the options, or zero. Query is its text.
	SearchID        int
	Query           string
	Options, Chosen []option
}

// matchingOptions returns the options that a value names best: by their label, then by their value,
// then by their first line, and then by either of those texts in another case.
func matchingOptions(options []option, value string) []option {
	text := strings.Join(strings.Fields(value), " ")
	rules := []func(option) bool{
		func(o option) bool { return o.Label == text },
		func(o option) bool { return o.Value == value && value != "" },
		func(o option) bool { return o.Title == text },
		func(o option) bool { return strings.EqualFold(o.Label, text) || strings.EqualFold(o.Title, text) },
	}
	for _, matches := range rules {
		found := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return !matches(o) })
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// standsFor reports whether a chosen entry is an option that was offered. It may show less than the option did.
func (o option) standsFor(offered option) bool {
	if o.Value != "" && offered.Value != "" {
		return o.Value == offered.Value
	}
	return o.Label == offered.Label || o.Label == offered.Title || o.Title == offered.Label || o.Label == offered.Value
}

// optionInCaption returns the option with the longest title that stands in a caption as whole words.
func optionInCaption(caption string, options []option) (found option, has bool) {
	for _, o := range options {
		if len(o.Title) > len(found.Title) && strings.Contains(" "+caption+" ", " "+o.Title+" ") {
			found = o
			has = true
		}
	}
	return found, has
}

// holds reports whether an option is among the chosen.
func (s dropdownState) holds(wanted option) bool {
	return slices.ContainsFunc(s.Chosen, func(chosen option) bool { return chosen.standsFor(wanted) })
}

// holdsAll reports whether all of some options are among the chosen.
func (s dropdownState) holdsAll(wanted []option) bool {
	return !slices.ContainsFunc(wanted, func(o option) bool { return !s.holds(o) })
}

// chosenBeyond returns the chosen entries that are none of the wanted options.
func (s dropdownState) chosenBeyond(wanted []option) []option {
	return slices.DeleteFunc(slices.Clone(s.Chosen), func(chosen option) bool {
		return slices.ContainsFunc(wanted, chosen.standsFor)
	})
}

func labelsOf(options []option) []string {
	var labels []string
	for _, o := range options {
		labels = append(labels, o.Label)
	}
	return labels
}
