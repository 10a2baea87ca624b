package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// An Entry is a field that passes Esc on, which Fyne's swallows, and lets Tab move to the next field.
type Entry struct {
	widget.Entry
	escape func()
}

// NewEntry makes an [Entry] of one line.
func NewEntry(text, example string, escape func()) *Entry {
	e := &Entry{escape: escape}
	e.Text, e.PlaceHolder, e.Wrapping, e.CursorColumn = text, example, fyne.TextWrap(fyne.TextTruncateClip), len([]rune(text))
	e.ExtendBaseWidget(e)
	return e
}

// TypedKey implements [fyne.Focusable].
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyEscape {
		e.escape()
		return
	}
	e.Entry.TypedKey(key)
}

// AcceptsTab implements [fyne.Tabbable].
func (*Entry) AcceptsTab() bool { return false }
