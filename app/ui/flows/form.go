package flows

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
)

// A form is a sheet whose fields write to their values as the user types. It is built anew when a choice changes what it asks.
type form struct {
	view
	title, verb string
	build       func(*form) []fyne.CanvasObject
	// submit closes the form unless it fails, or has called [form.await].
	submit func(*form) error
	// onClose may be nil.
	onClose func()

	isUp    func() bool
	problem error
	busy    bool
	first   *widgets.Entry
	// unread holds, by label, what was typed into a field that cannot read it.
	unread map[string]string
}

func (v view) ask(title, verb string, build func(*form) []fyne.CanvasObject, submit func(*form) error) {
	(&form{view: v, title: title, verb: verb, build: build, submit: submit, unread: map[string]string{}}).show()
}

func (f *form) show() {
	f.first = nil
	body := widgets.Column(12, append([]fyne.CanvasObject{problem(f.problem)}, f.build(f)...)...)
	f.isUp = f.Modal(f.title, 620, body, button(lang.L("Cancel"), nil, f.close), onlyIf(!f.busy, primary(f.verb, nil, f.finish)))
	if f.first != nil {
		f.Window.Canvas().Focus(f.first)
	}
}

func (f *form) close() {
	if f.onClose != nil {
		f.onClose()
	}
	if f.isUp() {
		f.Dismiss()
	}
}

func (f *form) finish() {
	if f.busy {
		return
	} else if labels := slices.Sorted(maps.Keys(f.unread)); len(labels) > 0 {
		f.problem = errors.New(lang.L("“{{.Label}}” is not filled in as its example shows.", with{"Label": labels[0]}))
	} else {
		f.problem = f.submit(f)
	}
	if f.problem != nil || f.busy {
		f.show()
	} else {
		f.close()
	}
}

// await does the form's work off the UI thread. The form stays to show an error, and else closes and calls done.
func (f *form) await(work func() error, done func()) error {
	f.busy = true
	var err error
	f.Act(func() error { err = work(); return nil }, func() {
		switch f.busy, f.problem = false, err; {
		case err == nil:
			f.close()
			done()
		case f.isUp():
			f.show()
		default:
			f.Complain(err)
		}
	})
	return nil
}

// entry makes a field of some rows, or of more than one if its text has.
func (f *form) entry(value *string, example string, rows int) *widgets.Entry {
	e := widgets.NewEntry(*value, example, f.close)
	e.OnChanged = func(text string) { *value = text }
	if rows == 1 && !strings.Contains(*value, "\n") {
		e.OnSubmitted = func(string) { f.finish() }
	} else {
		e.MultiLine, e.Wrapping, e.CursorColumn = true, fyne.TextWrapWord, 0
		e.SetMinRowsVisible(max(rows, 2))
	}
	if f.first == nil {
		f.first = e
	}
	return e
}

func labelled(label string, control fyne.CanvasObject) fyne.CanvasObject {
	return widgets.Column(4, widgets.Strong(label, 12).Lines(2), control)
}

// beside gives each field an equal part of one row.
func beside(fields ...fyne.CanvasObject) fyne.CanvasObject {
	row := widgets.TopRow(12)
	for _, field := range widgets.Row(0, fields...).Objects {
		row.Objects = append(row.Objects, widgets.Grow(field))
	}
	return row
}

func (f *form) text(label, example string, value *string) fyne.CanvasObject {
	return labelled(label, f.entry(value, example, 1))
}

// parsed is a field whose text must be read to give its value.
func (f *form) parsed(label, example, text string, rows int, read func(string) bool) fyne.CanvasObject {
	if typed, unread := f.unread[label]; unread {
		text = typed
	}
	e := f.entry(&text, example, rows)
	e.OnChanged = func(text string) {
		if delete(f.unread, label); !read(text) {
			f.unread[label] = text
		}
	}
	return labelled(label, e)
}

// number is a field for a whole number, which is zero while the field is empty.
func (f *form) number(label, example string, value *int) fyne.CanvasObject {
	return f.parsed(label, example, either(*value == 0, "", strconv.Itoa(*value)), 1, func(text string) bool {
		var err error
		*value, err = strconv.Atoi(strings.TrimSpace(text))
		return err == nil || strings.TrimSpace(text) == ""
	})
}

func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// lines is a field with an item on each line.
func (f *form) lines(label, example string, items *[]string) fyne.CanvasObject {
	return f.parsed(label, example, strings.Join(*items, "\n"), 3, func(text string) bool { *items = linesOf(text); return true })
}

// pairs is a field with a name, a mark such as ": " and a value on each line.
func (f *form) pairs(label, example, mark string, pairs *map[string]string) fyne.CanvasObject {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(*pairs)) {
		lines = append(lines, name+mark+(*pairs)[name])
	}
	return f.parsed(label, example, strings.Join(lines, "\n"), 2, func(text string) bool {
		*pairs = map[string]string{}
		for _, line := range linesOf(text) {
			name, value, found := strings.Cut(line, strings.TrimSpace(mark))
			if !found {
				return false
			}
			(*pairs)[strings.TrimSpace(name)] = strings.TrimSpace(value)
		}
		return true
	})
}

func tick(label string, on bool, set func(bool)) *widget.Check {
	return &widget.Check{Text: label, Checked: on, OnChanged: set}
}

func flag(label string, value *bool) *widget.Check {
	return tick(label, *value, func(on bool) { *value = on })
}

// An option is a value of a choice, with its words.
type option[T any] struct {
	value T
	words string
}

// choice makes a drop-down list. A value that is none of the options shows as the first.
func choice[T comparable](value *T, changed func(), options ...option[T]) fyne.CanvasObject {
	list := widget.NewSelect(nil, nil)
	for _, o := range options {
		list.Options = append(list.Options, o.words)
	}
	list.Selected = list.Options[max(0, slices.IndexFunc(options, func(o option[T]) bool { return o.value == *value }))]
	list.OnChanged = func(string) {
		if *value = options[list.SelectedIndex()].value; changed != nil {
			changed()
		}
	}
	return widgets.Layers(list, widgets.NewFill("", theme.ColorNameInputBorder, 7))
}
