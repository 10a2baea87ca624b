// Package i18n puts the interface into the user's language. Screens pass their own fixed texts to Fyne's lang package.
// What the gate and the bridge have to say comes as a [consent.Message], which [Text] translates by its ids.
package i18n

import (
	"encoding/json"
	"errors"
	"log/slog"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/assets"
)

// catalogs names the file for each language, by the tag under which Fyne has its own words.
var catalogs = map[string]fyne.Locale{"ru": "ru", "vi": "vi", "zh": "zh-Hans"}

// Load makes the system's language that of the interface.
func Load() {
	system := lang.SystemLocale()
	language, _, _ := strings.Cut(system.String(), "-")
	var err error
	localizer.Store(nil)
	if tag, ours := catalogs[language]; ours {
		err = errors.Join(lang.AddTranslationsForLocale(catalog(tag), tag), loadMessages(tag))
	} else if language != "en" {
		// In a language that only Fyne knows, it would translate a button here and there, and log every other text as a failure.
		err = lang.AddTranslationsForLocale(english(), system)
	}
	if err != nil {
		slog.Warn("some of the interface stays in English", "locale", system, "error", err)
	}
}

func catalog(tag fyne.Locale) []byte {
	data, _ := assets.Translations.ReadFile("translations/" + tag.String() + ".json") // it is built in
	return data
}

// english is a catalog in which every text stands for itself, whatever the language's plural forms.
func english() []byte {
	var texts map[string]any
	_ = json.Unmarshal(catalog("vi"), &texts)
	for key := range texts {
		text := key
		if fynes, keyed := map[string]string{"file.name": "Name", "file.parent": "Parent"}[key]; keyed {
			text = fynes
		}
		texts[key] = map[string]string{"zero": text, "one": text, "two": text, "few": text, "many": text, "other": text}
	}
	data, _ := json.Marshal(texts)
	return data
}
