// Package i18n puts the interface into the user's language. Screens pass their own fixed texts to Fyne's lang package.
// What the gate and the bridge have to say comes as a [consent.Message], which [Text] translates by its ids.
package i18n

import (
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"github.com/tabwarden/tabwarden/assets"
)

// A Language is one that the interface can be in.
type Language struct {
	// Code is what the settings store, and Name is the language's name for itself.
	Code, Name string
}

// Languages lists the languages. Each but English has an entry in catalogs.
func Languages() []Language {
	// The Chinese name has an English one too, for a system that lacks the font to draw it.
	return []Language{{"en", "English"}, {"ru", "Русский"}, {"vi", "Tiếng Việt"}, {"zh", "简体中文 (Chinese)"}}
}

// catalogs names the files of each language, by its code.
var catalogs = map[string]fyne.Locale{"ru": "ru", "vi": "vi", "zh": "zh-Hans"}

// A translation is all the words of one language.
type translation struct {
	code     string
	screens  *goi18n.Localizer
	messages *goi18n.Localizer
	phrases  []*goi18n.Message
}

// current is nil while the interface is in English. It is one for the whole process.
var current atomic.Pointer[translation]

// Load makes the system's language that of the interface.
func Load() { Use("") }

// Use makes the language with a code that of the interface. The empty code stands for the system's.
// What is on screen already stays as it is.
func Use(code string) {
	if code == "" {
		code, _, _ = strings.Cut(lang.SystemLocale().String(), "-")
	}
	t, err := read(code)
	if err != nil {
		slog.Warn("the interface stays in English", "language", code, "error", err)
	}
	current.Store(t)
}

// Code returns the code of the language that the interface is in.
func Code() string {
	if t := current.Load(); t != nil {
		return t.code
	}
	return "en"
}

// read returns nil for a language that has no catalog.
func read(code string) (*translation, error) {
	tag, known := catalogs[code]
	if !known {
		return nil, nil
	}
	screens, _, screensErr := readCatalog(tag, "translations/"+tag.String()+".json")
	messages, phrases, messagesErr := readCatalog(tag, messagesFile(tag))
	if err := errors.Join(screensErr, messagesErr); err != nil {
		return nil, err
	}
	return &translation{code: code, screens: screens, messages: messages, phrases: phrases}, nil
}

func messagesFile(tag fyne.Locale) string { return "translations/messages/" + tag.String() + ".json" }

func readCatalog(tag fyne.Locale, path string) (*goi18n.Localizer, []*goi18n.Message, error) {
	bundle := goi18n.NewBundle(language.Make(tag.String()))
	file, err := bundle.LoadMessageFileFS(assets.Translations, path)
	if err != nil {
		return nil, nil, err
	}
	return goi18n.NewLocalizer(bundle, tag.String()), file.Messages, nil
}
