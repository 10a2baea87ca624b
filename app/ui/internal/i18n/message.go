package i18n

import (
	"strconv"

	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"

	"github.com/tabwarden/tabwarden/consent"
)

// countPlaceholder is the placeholder whose number picks a phrase's plural form.
const countPlaceholder = "Count"

// Text returns a message in the user's language.
//
// Only the built-in translations are run as templates. What a page or an agent wrote is a value, which is copied unread.
func Text(message consent.Message) string {
	t := current.Load()
	if t == nil {
		return message.String()
	}
	return message.Render(func(id, english string, values map[string]string) string {
		if translated := translate(t.messages, id, values); translated != "" {
			return translated
		}
		// The log can hold a phrase of another version, with an id or with placeholders that this one lacks.
		return consent.Fill(english, values)
	})
}

// Texts translates a list that is held both in English and as messages. The messages may be missing.
func Texts(english []string, messages []consent.Message) []string {
	texts := make([]string, len(english))
	for i := range english {
		var message consent.Message
		if i < len(messages) {
			message = messages[i]
		}
		texts[i] = Text(message.Or(english[i]))
	}
	return texts
}

// translate returns "" if there is no translation that the values fill.
func translate(translations *goi18n.Localizer, id string, values map[string]string) string {
	config := &goi18n.LocalizeConfig{
		MessageID:      id,
		TemplateData:   values,
		TemplateParser: &template.TextParser{Option: "missingkey=error"},
	}
	if count, err := strconv.Atoi(values[countPlaceholder]); err == nil {
		config.PluralCount = count
	}
	// A translation that has one form for all counts comes with an error, so only the text tells.
	translated, _ := translations.Localize(config)
	return translated
}
