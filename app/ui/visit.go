package ui

import (
	"context"
	"reflect"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
)

// A visit lasts from turning to a page until leaving it.
type visit struct {
	*window
	app     *bridge.App
	ctx     context.Context
	end     context.CancelFunc
	reloads []func()
}

// do runs f on the UI thread, if the page is still open.
func (v *visit) do(f func()) {
	v.shell.do(func() {
		if v.ctx.Err() == nil {
			f()
		}
	})
}

// live calls load off the UI thread after each change in the app, one call at a time, and draw on
// it when the result differs. Redrawing what is the same would lose the focus, or a click under way.
// Calling reload has it look again without a change.
func live[T any](v *visit, load func() T, draw func(T)) (reload func()) {
	wanted := make(chan struct{}, 1)
	reload = func() {
		select {
		case wanted <- struct{}{}:
		default:
		}
	}
	v.reloads = append(v.reloads, reload)
	v.shell.loaders.Go(func() {
		var last *T
		for {
			select {
			case <-wanted:
			case <-v.ctx.Done():
				return
			}
			if next := load(); last == nil || !reflect.DeepEqual(next, *last) {
				last = &next
				v.do(func() { draw(next) })
			}
		}
	})
	return reload
}

// liveSections is [live] for a page that is a title and a scrolling column of sections.
func liveSections[T any](v *visit, title fyne.CanvasObject, load func() T, sections func(T) []fyne.CanvasObject) fyne.CanvasObject {
	body := widgets.Layers()
	scroll := widgets.NewScroll(widgets.Pad(28, 22, widgets.Column(18, title, body)))
	live(v, load, func(data T) {
		body.Objects = []fyne.CanvasObject{widgets.Column(18, sections(data)...)}
		scroll.Refresh()
	})
	return scroll
}

// keepTime reloads a page that shows how long ago or how much longer, while it is open.
func (v *visit) keepTime() { v.every(30*time.Second, func() { v.do(v.refresh) }) }

// every calls f at an interval, off the UI thread, while the page is open.
func (v *visit) every(interval time.Duration, f func()) {
	go func() {
		for {
			select {
			case <-time.After(interval):
				f()
			case <-v.ctx.Done():
				return
			}
		}
	}()
}

// act does work off the UI thread, and then shows its error or calls done, which may be nil.
func (w *window) act(work func() error, done func()) {
	w.clearStaleToast()
	go func() {
		err := work()
		w.shell.do(func() {
			if w.shell.window != w {
				return
			}
			if w.refresh(); err != nil {
				w.complain(err)
			} else if done != nil {
				done()
			}
		})
	}()
}

// actUndoably is [window.act] that reports what it did and offers to take it back.
func (w *window) actUndoably(report string, work, undo func() error) {
	w.act(work, func() { w.toast(report, lang.L("Undo"), func() { w.act(undo, nil) }) })
}
