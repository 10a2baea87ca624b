package approval

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/keys"
	"github.com/tabwarden/tabwarden/consent"
)

// maxCommandLength is the longest link that can be a command. A longer one is taken for the title of an article.
const maxCommandLength = 40

// browserSchemes are those that the browser opens itself. Any other starts another program.
var browserSchemes = []string{"", "http", "https", "about", "javascript", "blob", "data"}

// PressWarnings says why a click on an element, or a key that presses it, must be asked even under a grant.
func PressWarnings(el *driver.Element) []consent.Message {
	scheme, _, _ := strings.Cut(el.Destination, ":")
	if !slices.Contains(browserSchemes, scheme) {
		return consent.Warnings(consent.WarnApp)
	}
	isHeadline := el.Role == "link" && utf8.RuneCountInString(el.Name) > maxCommandLength
	if el.TakesText || el.Tag == "select" || isHeadline {
		return nil
	}
	return LabelWarnings(el.Name + " " + el.Text)
}

// LabelWarnings warns if a label looks like paying, deleting, authorising or sending.
func LabelWarnings(label string) []consent.Message { return consent.Warnings(consent.Risks(label)...) }

// KeyWarnings says why a key on an element must be asked even under a grant.
func KeyWarnings(el *driver.Element, stroke keys.Stroke) []consent.Message {
	key := stroke.Key()
	if stroke.Pastes() {
		return consent.Warnings(consent.WarnPaste)
	}
	selectsAll := key == "a"
	if el.IsSecret() && (stroke.Types() || stroke.Shortcut() && !selectsAll) {
		return consent.Warnings(consent.WarnSecret)
	}
	switch {
	case key == "Enter":
		return enterWarnings(el, stroke)
	case stroke.WithAlt() && len(key) == 1: // it may be an accesskey
		return []consent.Message{consent.Say("warning.accessKey", "This shortcut can press any button of the page.")}
	case el.TakesText:
		return nil
	case key == "Delete":
		return consent.Warnings(consent.WarnDelete)
	case key == " ":
		return PressWarnings(el)
	}
	return nil
}

func enterWarnings(el *driver.Element, stroke keys.Stroke) []consent.Message {
	if stroke.Shortcut() || stroke.WithAlt() {
		return consent.Warnings(consent.WarnSend)
	}
	if el.InForm && el.Role != "button" {
		if warnings := LabelWarnings(el.Submitter); warnings != nil {
			return warnings
		}
	}
	if !el.TakesText {
		return PressWarnings(el)
	}
	if !stroke.Modified() && consent.LooksLikeMessage(el.Name+" "+el.Hints) {
		return consent.Warnings(consent.WarnSend)
	}
	return nil
}
