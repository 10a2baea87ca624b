package ui

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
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
	shown := w.showToast(widgets.Icon(theme.ConfirmIcon(), widgets.Good, 18), message, offer)
	time.AfterFunc(toastLife, func() {
		w.shell.do(func() {
			if slices.Contains(w.toasts.Objects, shown) {
				w.clearToast()
			}
		})
	})
}

// complain shows an error until the user dismisses it, does something else or turns the page.
func (w *window) complain(err error) {
	w.showToast(widgets.Icon(theme.ErrorIcon(), widgets.Bad, 18), widgets.Sentence(err.Error()), nil)
}

func (w *window) showToast(icon fyne.CanvasObject, message string, offer fyne.CanvasObject) fyne.CanvasObject {
	closer := &widget.Button{Icon: theme.CancelIcon(), Importance: widget.LowImportance, OnTapped: w.clearToast}
	toast := widgets.Layers(widgets.NewFill(widgets.Surface, "", 0), widgets.Column(0, widgets.Rule(),
		widgets.Pad(28, 8, widgets.Row(10, icon, widgets.Grow(widgets.Body(message).Lines(5)), offer, closer))))
	w.toasts.Objects = []fyne.CanvasObject{toast}
	w.toastOffers = offer != nil
	w.Content().Refresh()
	return toast
}

func (w *window) clearToast() {
	if len(w.toasts.Objects) > 0 {
		w.toasts.Objects = nil
		w.Content().Refresh()
	}
}

// clearStaleToast takes away the report on an earlier action when the next one starts. An offer such as Undo still holds.
func (w *window) clearStaleToast() {
	if !w.toastOffers {
		w.clearToast()
	}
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
	return widgets.Row(8, widgets.Grow(widgets.Banner(widgets.Sunken, widgets.Mono(text))), w.copyButton(text))
}
