package widgets

import (
	"strings"
	"unicode"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/consent"
)

// Title heads a page, beside its main action, which may be nil.
func Title(title, about string, action fyne.CanvasObject) fyne.CanvasObject {
	return Row(16, Grow(Column(0, Strong(title, 22), Body(about).In(Quiet))), action)
}

// Section is a card under a heading.
func Section(title string, rows ...fyne.CanvasObject) fyne.CanvasObject {
	return Headed(title, Card(rows...))
}

// Headed puts content under a quiet heading.
func Headed(title string, content fyne.CanvasObject) fyne.CanvasObject {
	return Column(6, Pad(2, 0, Strong(title, 12).In(Quiet)), content)
}

// Item is a row of a card: what it is, a quieter line about it, and its controls.
func Item(title fyne.CanvasObject, about string, controls ...fyne.CanvasObject) fyne.CanvasObject {
	words := Column(1, title)
	if about != "" {
		words.Add(Note(about))
	}
	return Row(12, Grow(words), Row(6, controls...))
}

// Sentence dresses an error's text for the screen.
func Sentence(text string) string {
	letters := []rune(consent.Plain(text, 1000))
	if len(letters) == 0 {
		return ""
	}
	letters[0] = unicode.ToUpper(letters[0])
	if !strings.ContainsRune(".?…。？", letters[len(letters)-1]) {
		letters = append(letters, '.')
	}
	return string(letters)
}
