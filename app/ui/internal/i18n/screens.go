package i18n

import (
	"strings"
	"text/template"

	"fyne.io/fyne/v2/lang"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
)

// Fyne's translator can only follow the system. Screens and Fyne's own widgets reach it
// through these variables, so they are pointed at one that follows [Use].
func init() {
	lang.L = func(english string, data ...any) string { return screenText(english, english, nil, data) }
	lang.N = func(english string, count int, data ...any) string { return screenText(english, english, count, data) }
	lang.X = func(key, english string, data ...any) string { return screenText(key, english, nil, data) }
}

// screenText translates a screen's fixed text. Count is nil for a text without plural forms.
func screenText(key, english string, count any, data []any) string {
	var values any
	if len(data) > 0 {
		values = data[0]
	}
	if t := current.Load(); t != nil {
		// A translation that has one form for all counts comes with an error, so only the text tells.
		text, _ := t.screens.Localize(&goi18n.LocalizeConfig{MessageID: key, PluralCount: count, TemplateData: values})
		if text != "" {
			return text
		}
	}
	if values == nil {
		return english
	}
	var text strings.Builder
	parsed, err := template.New("").Parse(english)
	if err != nil || parsed.Execute(&text, values) != nil {
		return english
	}
	return text.String()
}
