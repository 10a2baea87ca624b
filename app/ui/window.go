package ui

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
)

// A window is the main window: a side bar, and one page at a time.
type window struct {
	fyne.Window
	shell *shell
	marks map[string]*widgets.Fill // behind the side bar's entries
	stage *fyne.Container
	// advice teaches the tray icon, in the side bar, for as long as Home shows the first steps.
	advice fyne.CanvasObject
	// toasts lies below the stage, and takes its room from it, so that a message covers nothing.
	toasts *fyne.Container
	// toastOffers is set while the message has a button, such as Undo.
	toastOffers bool
	page        string // its name
	visit       *visit
	popup       *widget.PopUp
}

func newWindow(s *shell) *window {
	w := &window{Window: s.fyne.NewWindow("Tabwarden"), shell: s, marks: map[string]*widgets.Fill{}, stage: widgets.Layers(), toasts: widgets.Column(0)}
	w.SetPadded(false)
	w.build(pages()[0].name)
	w.Resize(fyne.NewSize(940, 620))
	w.CenterOnScreen()
	w.SetCloseIntercept(s.close)
	w.Canvas().SetOnTypedKey(func(e *fyne.KeyEvent) {
		if e.Name == fyne.KeyEscape {
			w.dismiss()
		}
	})
	return w
}

// build makes the whole content, in the present language, and opens the page of a name.
func (w *window) build(page string) {
	w.clearToast()
	least := widgets.Sized(780, 500)
	main := widgets.Column(0, widgets.Grow(w.stage), w.toasts)
	w.SetContent(container.NewStack(least, widgets.TopRow(0, w.sideBar(), widgets.Grow(main))))
	w.show(page)
}

func (w *window) sideBar() fyne.CanvasObject {
	entries := widgets.Column(2)
	for _, p := range pages() {
		entry := &widget.Button{Text: p.title, Icon: p.icon, Alignment: widget.ButtonAlignLeading, Importance: widget.LowImportance,
			OnTapped: func() {
				w.shell.standsIn = false // it is in use now, and stays when a tray appears
				w.show(p.name)
			}}
		w.marks[p.name] = widgets.NewFill("", "", 7)
		entries.Add(widgets.Layers(w.marks[p.name], entry))
	}
	brand := widgets.Pad(6, 8, widgets.Row(8, widgets.Sized(26, 26, widgets.Logo("logo")), widgets.Strong("Tabwarden", 16)))
	w.advice = widgets.Pad(8, 0, widgets.Note(trayAdvice()))
	foot := widgets.Row(0, widgets.Grow(widgets.Pad(8, 0, widgets.Note(lang.L("Version {{.Version}}", with{"Version": bridge.Version})))), quietButton(lang.L("Quit"), w.shell.quit))
	return widgets.Sized(188, 0, widgets.NewFill(widgets.Sunken, "", 0), widgets.Pad(12, 14, widgets.Column(12, brand, entries, widgets.Grow(), w.advice, foot)))
}

// show turns to the page of a name.
func (w *window) show(name string) {
	w.leave()
	if name != w.page {
		w.clearToast()
	}
	w.page = name
	v := &visit{window: w, app: w.shell.app}
	v.ctx, v.end = context.WithCancel(w.shell.ctx)
	w.visit = v
	for _, p := range pages() {
		if w.marks[p.name].Set("", ""); p.name == name {
			w.marks[p.name].Set(widgets.AccentWash, "")
			w.stage.Objects = []fyne.CanvasObject{p.open(v)}
		}
	}
	w.stage.Refresh()
	w.refresh()
}

func (w *window) leave() {
	if w.visit != nil {
		w.dismiss()
		w.visit.end()
	}
}

func (w *window) refresh() {
	if teach := w.shell.hasTray && !w.shell.app.Settings().GuideClosed; teach != w.advice.Visible() {
		if teach {
			w.advice.Show()
		} else {
			w.advice.Hide()
		}
		w.Content().Refresh()
	}
	for _, reload := range w.visit.reloads {
		reload()
	}
}
