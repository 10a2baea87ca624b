package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
)

func button(text string, tapped func()) *widget.Button { return widget.NewButton(text, tapped) }

func primaryButton(text string, tapped func()) *widget.Button {
	return &widget.Button{Text: text, OnTapped: tapped, Importance: widget.HighImportance}
}

func quietButton(text string, tapped func()) *widget.Button {
	return &widget.Button{Text: text, OnTapped: tapped, Importance: widget.LowImportance}
}

func dropDown(text string) *widget.Button {
	return &widget.Button{Text: text, Icon: theme.MenuDropDownIcon(), IconPlacement: widget.ButtonIconTrailingText}
}

func pageTitle(title, about string, action fyne.CanvasObject) fyne.CanvasObject {
	return look.Row(16, look.Grow(look.Column(0, look.Strong(title, 22), look.Body(about).In(look.Quiet))), action)
}

// section is a card under a heading.
func section(title string, rows ...fyne.CanvasObject) fyne.CanvasObject {
	return headed(title, look.Card(rows...))
}

func headed(title string, content fyne.CanvasObject) fyne.CanvasObject {
	return look.Column(6, look.Pad(2, 0, look.Strong(title, 12).In(look.Quiet)), content)
}

// item is a row of a card: what it is, a quieter line about it, and its controls.
func item(title fyne.CanvasObject, about string, controls ...fyne.CanvasObject) fyne.CanvasObject {
	words := look.Column(1, title)
	if about != "" {
		words.Add(look.Note(about))
	}
	return look.Row(12, look.Grow(words), look.Row(6, controls...))
}

func named(name string) *look.Text { return look.Strong(name, 13) }

func emptyNote(text string) fyne.CanvasObject { return look.Body(text).In(look.Quiet) }

func problemBanner(text string, mend fyne.CanvasObject) fyne.CanvasObject {
	return look.Banner(look.BadWash, look.Row(10, look.Icon(theme.ErrorIcon(), look.Bad, 20), look.Grow(look.Body(sentence(text))), mend))
}

// errorBanner returns nil for no error.
func errorBanner(err error) fyne.CanvasObject {
	if err == nil {
		return nil
	}
	return problemBanner(err.Error(), nil)
}

// An entry is a one-line field that passes Esc on, which Fyne's swallows.
type entry struct {
	widget.Entry
	escape func()
}

func newEntry(example string, escape func()) *entry {
	e := &entry{escape: escape}
	e.PlaceHolder, e.Wrapping = example, fyne.TextWrap(fyne.TextTruncateClip)
	e.ExtendBaseWidget(e)
	return e
}

func (e *entry) value() string { return strings.TrimSpace(e.Text) }

func (e *entry) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape {
		e.escape()
		return
	}
	e.Entry.TypedKey(key)
}
