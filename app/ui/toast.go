package ui

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
)

const toastLife = 12 * time.Second

// toast shows a passing message at the foot of the page, with a button unless its label is empty.
func (w *window) toast(message, label string, action func()) {
	var offer fyne.CanvasObject
	if label != "" {
		offer = button(label, func() {
			w.clearToast()
			action()
		})
	}
	shown := w.showToast(look.Icon(theme.ConfirmIcon(), look.Good, 18), message, offer)
	time.AfterFunc(toastLife, func() {
		w.shell.do(func() {
			if slices.Contains(w.toasts.Objects, shown) {
				w.clearToast()
			}
		})
	})
}

// complain shows an error until the user dismisses it.
func (w *window) complain(err error) {
	w.showToast(look.Icon(theme.ErrorIcon(), look.Bad, 18), look.Sentence(err.Error()), nil)
}

func (w *window) showToast(icon fyne.CanvasObject, message string, offer fyne.CanvasObject) fyne.CanvasObject {
	closer := &widget.Button{Icon: theme.CancelIcon(), Importance: widget.LowImportance, OnTapped: w.clearToast}
	toast := look.Layers(look.NewFill(theme.ColorNameMenuBackground, look.Accent, 10),
		look.Pad(14, 8, look.Row(10, icon, look.Grow(look.Body(message).Lines(5)), offer, closer)))
	w.toasts.Objects = []fyne.CanvasObject{look.Grow(), toast}
	w.toasts.Refresh()
	return toast
}

func (w *window) clearToast() {
	w.toasts.Objects = nil
	w.toasts.Refresh()
}

func (w *window) copyButton(text string) *widget.Button {
	b := &widget.Button{Text: lang.L("Copy"), Icon: theme.ContentCopyIcon()}
	b.OnTapped = func() {
		w.shell.fyne.Clipboard().SetContent(text)
		b.SetIcon(theme.ConfirmIcon())
		time.AfterFunc(2*time.Second, func() { w.shell.do(func() { b.SetIcon(theme.ContentCopyIcon()) }) })
	}
	return b
}

// copyable shows a value beside a button that copies it.
func (w *window) copyable(text string) fyne.CanvasObject {
	return look.Row(8, look.Grow(look.Banner(look.Sunken, look.Mono(text))), w.copyButton(text))
}
