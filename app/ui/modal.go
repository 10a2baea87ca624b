package ui

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
)

// modal shows a sheet over the window, in place of any other. Its body scrolls if the window is too low.
func (w *window) modal(title string, width float32, body fyne.CanvasObject, buttons ...fyne.CanvasObject) {
	w.dismiss()
	head, foot := widgets.Strong(title, 16).Lines(2), widgets.Row(8, append([]fyne.CanvasObject{widgets.Grow()}, buttons...)...)
	height := widgets.HeightFor(widgets.Pad(18, 16, widgets.Column(14, head, body, foot)), width) + 1
	sheet := widgets.Pad(18, 16, widgets.Column(14, head, widgets.Grow(widgets.NewScroll(body)), foot))
	w.popup = widget.NewModalPopUp(widgets.Sized(width, min(height, w.Canvas().Size().Height-48), sheet), w.Canvas())
	w.popup.Show()
}

func (w *window) dismiss() {
	if w.popup != nil {
		w.popup.Hide()
		w.popup = nil
	}
}

// confirm asks before something that cannot be undone, or that widens access.
func (w *window) confirm(title, consequence, verb string, yes func()) {
	w.modal(title, 440, widgets.Body(consequence), button(lang.L("Cancel"), w.dismiss), &widget.Button{Text: verb, Importance: widget.DangerImportance,
		OnTapped: func() {
			w.dismiss()
			yes()
		}})
}

// A field is one line that a form asks for.
type field struct {
	label, example, value string
	secret                bool
}

// form asks for values and hands them to submit, off the UI thread. It stays open to show an error, and else calls done, which may be nil.
func (w *window) form(title, intro, verb string, fields []field, submit func(values []string) error, done func()) {
	body, problem := widgets.Column(10, widgets.Body(intro)), widgets.Note("").In(widgets.Bad).Lines(2)
	ok := primaryButton(verb, nil)
	var entries []*widgets.Entry
	for _, f := range fields {
		e := widgets.NewEntry(f.value, f.example, w.dismiss)
		e.OnSubmitted = func(string) { ok.Tapped(nil) }
		e.Password = f.secret
		entries = append(entries, e)
		body.Add(widgets.Column(4, widgets.Strong(f.label, 12), e))
	}
	body.Add(widgets.Sized(0, 36, problem))
	ok.OnTapped = func() {
		var values []string
		for _, e := range entries {
			values = append(values, strings.TrimSpace(e.Text))
		}
		ok.Disable()
		problem.SetSpans(widgets.Span{Text: lang.L("Working…"), Color: widgets.Quiet})
		sheet := w.popup
		var err error
		w.act(func() error { err = submit(values); return nil }, func() {
			switch {
			case err != nil && w.popup == sheet:
				ok.Enable()
				problem.SetSpans(widgets.Span{Text: widgets.Sentence(err.Error()), Color: widgets.Bad})
			case err != nil:
				w.complain(err)
			default:
				if w.popup == sheet {
					w.dismiss()
				}
				if done != nil {
					done()
				}
			}
		})
	}
	w.modal(title, 460, body, button(lang.L("Cancel"), w.dismiss), ok)
	w.Canvas().Focus(entries[0])
}

// menuButton opens a menu under itself.
func (w *window) menuButton(b *widget.Button, items ...*fyne.MenuItem) *widget.Button {
	b.IconPlacement = widget.ButtonIconTrailingText
	b.OnTapped = func() {
		widget.ShowPopUpMenuAtRelativePosition(fyne.NewMenu("", items...), w.Canvas(), fyne.NewPos(0, b.Size().Height+2), b)
	}
	return b
}
