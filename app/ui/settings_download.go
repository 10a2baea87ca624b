package ui

import (
	"errors"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
)

// downloadRows are the settings of something that is downloaded. They give way to a progress bar while that goes on.
type downloadRows[T any] struct {
	// title stands above the bar.
	title   string
	cancel  func()
	percent func() int
	// load must leave the progress out of its status, or each step would replace Cancel under the pointer.
	load func() (status T, state downloadState)
	draw func(status T) fyne.CanvasObject
}

type downloadState struct {
	running bool
	// problem is shown below the rows.
	problem string
}

// show returns the rows, and a function that has them look again. Relayout is called when their height may have changed.
func (d downloadRows[T]) show(v *visit, relayout func()) (rows fyne.CanvasObject, reload func()) {
	type loaded struct {
		status T
		state  downloadState
	}
	bar := widget.NewProgressBar()
	live(v, d.percent, func(percent int) { bar.SetValue(float64(percent) / 100) })
	holder := widgets.Layers()
	reload = live(v, func() loaded {
		status, state := d.load()
		return loaded{status, state}
	}, func(now loaded) {
		holder.Objects = []fyne.CanvasObject{d.content(now.status, now.state, bar)}
		relayout()
	})
	return holder, reload
}

func (d downloadRows[T]) content(status T, state downloadState, bar fyne.CanvasObject) fyne.CanvasObject {
	switch {
	case state.running:
		about := lang.L("You can leave this page meanwhile.")
		return widgets.Column(8, widgets.Item(named(d.title), about, button(lang.L("Cancel"), d.cancel)), bar)
	case state.problem != "":
		return widgets.Column(8, d.draw(status), errorBanner(errors.New(state.problem)))
	}
	return d.draw(status)
}

func megabytes(size int64) map[string]any { return map[string]any{"Size": size / 1_000_000} }
