package i18n

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/consent"
)

// Action translates what a prompt, an entry of the log or a step of a flow says will happen.
func Action(english string) string { return translate("Action", english) }

// Verb translates what completes "CLIENT wants to".
func Verb(english string) string { return translate("Verb", english) }

// Warning translates one of a prompt's warnings.
func Warning(english string) string { return translate("Warning", english) }

// Basis translates what covers a scope, or what a decision rested on.
func Basis(english string) string { return translate("Basis", english) }

// Client translates a client's label, but never its name.
func Client(english string) string { return translate("Client", english) }

// Browser translates a profile's label, but never its name.
func Browser(english string) string { return translate("Browser", english) }

// Outcome translates the code of a failure, once that is written as words.
func Outcome(english string) string { return translate("Outcome", english) }

// Source translates what a flow was made from.
func Source(english string) string { return translate("Source", english) }

// translate returns a text in English unless the whole of it fits one of the phrases of its kind.
//
// Pages and agents choose part of these texts, so a text is never itself given to Fyne, which would run it as a
// template. Their part stands in marks that it cannot close (see [consent.Quote]), and is copied without being read.
func translate(kind, english string) string {
	if translated, fits := fit(kind, english); fits {
		return translated
	}
	return english
}

// verbatim holds the kinds of slot that are copied as they are.
var verbatim = map[string]*regexp.Regexp{
	"Text":   regexp.MustCompile(`^(“[^“”]*”|` + consent.Dots + `)$`),
	"Number": regexp.MustCompile(`^-?[0-9.]+$`),
	"Word":   regexp.MustCompile(`^[^\s“”]*[^\s“”,]$`), // a site, a key or a method
	"Name":   regexp.MustCompile(`^.+$`),
}

func fit(kind, text string) (translated string, fits bool) {
	if shape, copied := verbatim[kind]; copied {
		return text, shape.MatchString(text)
	} else if kind == "Date" {
		return date(text)
	}
	for _, phrase := range phrases[kind] {
		if slots := map[string]string{}; fill(phrase, text, slots) {
			return lang.L(phrase, slots), true
		}
	}
	return "", false
}

// fill reports whether text is the phrase with something in each slot, and puts the translation of that in slots.
// A slot is named for its kind, with a digit if the phrase has two of them.
func fill(phrase, text string, slots map[string]string) bool {
	lead, rest, hasSlot := strings.Cut(phrase, "{{.")
	text, leads := strings.CutPrefix(text, lead)
	if !leads || !hasSlot {
		return leads && text == ""
	}
	slot, rest, _ := strings.Cut(rest, "}}")
	next, _, _ := strings.Cut(rest, "{{.")
	ends := []int{len(text)}
	if rest != "" {
		ends = unquoted(text, next)
	}
	return slices.ContainsFunc(ends, func(end int) (fits bool) {
		if fill(rest, text[end:], slots) {
			slots[slot], fits = fit(strings.TrimRight(slot, "23"), text[:end])
		}
		return fits
	})
}

// unquoted returns the places, outside quotation marks, at which words begin.
func unquoted(text, words string) (places []int) {
	quoted := false
	for at, r := range text {
		if !quoted && strings.HasPrefix(text[at:], words) {
			places = append(places, at)
		}
		quoted = r == '“' || quoted && r != '”'
	}
	return places
}

func date(english string) (translated string, fits bool) {
	if day, err := time.Parse("2 Jan", english); err == nil {
		return day.Format(lang.L("2 Jan")), true
	}
	day, err := time.Parse("2 Jan 2006", english)
	return day.Format(lang.L("2 Jan 2006")), err == nil
}
