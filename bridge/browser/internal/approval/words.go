package approval

import (
	"fmt"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/consent"
)

// The verbs that several features use. Each completes "CLIENT wants to".
var (
	VerbRead    = consent.Say("verb.read", "read a page in your browser")
	VerbOpen    = consent.Say("verb.open", "open a page in your browser")
	VerbScript  = consent.Say("verb.script", "run code in your browser")
	VerbArrange = consent.Say("verb.arrange", "arrange your tabs")
)

// How much of a text a sentence holds. What is longer is shown whole in the detail below it.
const (
	ValueInSentence   = 120
	addressInSentence = 200
)

// ElementName names an element in a sentence. Of what the page says about itself, only the quoted part is free text.
func ElementName(el *driver.Element) consent.Message {
	if !el.Placeholder.Empty() {
		return el.Placeholder
	}
	if el.Role == "page" {
		return phrase.ThePage()
	}
	role := phrase.Role(el.Role)
	if el.Role == "combobox" && el.TakesText {
		role = phrase.Role("textbox")
	}
	if el.Name == "" {
		lastStep := el.CSS[strings.LastIndex(el.CSS, "> ")+1:]
		return consent.Say("element.unnamed", "unnamed {{.Role}} {{.Selector}}").
			With("Role", role).
			With("Selector", consent.Quote(lastStep, 60))
	}
	named := phrase.Named(role, consent.Quote(el.Name, 80))
	// A page could give a button that shows "Pay" a harmless name.
	if len(el.Text) > 3 && !strings.Contains(strings.ToLower(el.Name), strings.ToLower(el.Text)) {
		return consent.Say("element.shownAs", "{{.Element}} (shown as {{.Text}})").
			With("Element", named).
			With("Text", consent.Quote(el.Text, 80))
	}
	return named
}

// TabName names a tab in a sentence, by its title and its site. A page of the browser's own, or an empty one, has none.
func TabName(tab driver.ChromeTab) consent.Message {
	if site := tab.Site(); site == driver.ForbiddenSite || site == consent.Blank {
		return consent.Say("tab.nameWithoutSite", "the tab {{.Title}}").With("Title", consent.Quote(tab.Title, 60))
	}
	return consent.Say("tab.name", "{{.Title}} on {{.Site}}").
		With("Title", consent.Quote(tab.Title, 60)).
		With("Site", SiteName(tab.Site()))
}

// SiteName is an origin as people write it.
func SiteName(origin string) string { return strings.TrimPrefix(origin, "https://") }

// QuoteAddress returns an address for a sentence, and all of it for the detail if the sentence cannot hold it.
func QuoteAddress(address string) (inSentence string, detail consent.Message) {
	if len(address) > addressInSentence {
		detail = consent.Verbatim(address)
	}
	return consent.Quote(address, addressInSentence), detail
}

// Pixels writes a coordinate or a distance as a whole number.
func Pixels(value float64) string { return fmt.Sprintf("%.0f", value) }

// Lines ends each message with a line break. The breaks are text, so that a batch can indent the lines.
func Lines(lines ...consent.Message) consent.Message {
	var parts []consent.Message
	for _, line := range lines {
		parts = append(parts, line, consent.Verbatim("\n"))
	}
	return consent.Join("", parts...)
}
