// Package flows is the Flows page: the list of flows, and the editor of one.
package flows

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/home"
)

// A Host is what the main window lends the page for one visit. It belongs to the UI thread.
type Host struct {
	Window fyne.Window
	// Visit ends when the user leaves the page.
	Visit context.Context
	// Live calls load off the UI thread after each change in the app, and draw on it when the result differs.
	Live func(load func() any, draw func(any))
	// Act does work off the UI thread, and then shows its error or calls done, which may be nil.
	Act func(work func() error, done func())
	// Modal shows a sheet in place of any other. Its result tells whether that sheet is still up.
	Modal    func(title string, width float32, body fyne.CanvasObject, buttons ...fyne.CanvasObject) (isUp func() bool)
	Dismiss  func()
	Toast    func(message, label string, action func())
	Complain func(error)
	// Show turns to the editor of a flow, or to the list for an empty id.
	Show       func(id string)
	ShowFolder func(path string)
}

// A Page holds what outlasts a visit, and even the window. It belongs to the UI thread.
type Page struct {
	app   *bridge.App
	flows *library.Library
	alive context.Context
	do    func(func())
	shelf *shelf

	last   *document // that of the latest editor, with its undo history
	run    *run      // the user's latest
	editor *editor   // the latest, which may have been left

	choices runChoices
	// dismissed holds the ids of the runs whose failure the user has closed.
	dismissed map[int64]bool
}

// NewPage makes the page of an app. Do runs a function on the UI thread, and alive ends when that thread does.
func NewPage(alive context.Context, app *bridge.App, do func(func())) *Page {
	shelf := newShelf(home.Dir(app.Status().Home).UnsavedFlows())
	return &Page{app: app, flows: app.Flows(), alive: alive, do: do, shelf: shelf, dismissed: map[int64]bool{}}
}

// A view is the page during one visit.
type view struct {
	*Page
	Host
}

// Open builds the editor of a flow, or the list for an empty id.
func (p *Page) Open(h Host, id string) fyne.CanvasObject {
	v := view{p, h}
	h.Window.SetOnDropped(func(_ fyne.Position, files []fyne.URI) {
		if h.Visit.Err() == nil {
			v.importDropped(files)
		}
	})
	if id == "" {
		return newList(v).root
	}
	p.editor = newEditor(v, id)
	return p.editor.root
}

// AskToRun has the editor that was just opened ask for the values of a run, once it has read its flow.
func (p *Page) AskToRun() { p.editor.runWanted = true }

// watch is [Host.Live] that reads the library only when that has changed, and hands on a pointer, which is cheap to compare.
func watch[T any](v view, load func() T, draw func(T)) {
	var data *T
	seen := int64(-1)
	v.Live(func() any {
		if revision := v.flows.Revision(); revision != seen {
			seen, data = revision, new(load())
		}
		return data
	}, func(data any) { draw(*data.(*T)) })
}

// here wraps what follows some work, so that it is skipped if the user has left the page meanwhile.
func (v view) here(f func()) func() {
	return func() {
		if v.Visit.Err() == nil {
			f()
		}
	}
}
