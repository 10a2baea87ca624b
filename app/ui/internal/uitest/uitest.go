// Package uitest drives screens in tests.
package uitest

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
)

// An App is Fyne's test app with a UI thread: the test's goroutine. Fyne's own would run [fyne.Do] on the caller's.
type App struct {
	fyne.App
	tb    testing.TB
	queue chan func()
	// HasQuit is set once the app has been told to quit.
	HasQuit bool
}

// New makes an [App] the current one.
func New(tb testing.TB) *App {
	a := &App{App: test.NewApp(), tb: tb, queue: make(chan func(), 4096)}
	a.Settings().SetTheme(widgets.Theme{})
	fyne.SetCurrentApp(a)
	return a
}

// Speak makes a locale such as ru_RU the system's, until the test ends.
func Speak(tb testing.TB, locale string) {
	tb.Cleanup(i18n.Load)
	tb.Setenv("LC_ALL", locale+".UTF-8")
	tb.Setenv("LANGUAGE", "")
	i18n.Load()
}

type driver struct {
	fyne.Driver
	app *App
}

// Driver implements [fyne.App].
func (a *App) Driver() fyne.Driver { return driver{a.App.Driver(), a} }

func (d driver) DoFromGoroutine(f func(), _ bool) { d.app.queue <- f }
func (d driver) Quit()                            { d.app.HasQuit = true }

// Until runs the UI thread until a condition holds.
func (a *App) Until(what string, holds func() bool) {
	a.tb.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); {
		if time.Now().After(deadline) {
			a.tb.Fatalf("gave up waiting for %s", what)
		}
		select {
		case f := <-a.queue:
			f()
		case <-time.After(5 * time.Millisecond):
		}
	}
}

// Top returns what the user can work with in a window: its topmost overlay, or else its content.
func Top(w fyne.Window) fyne.CanvasObject {
	if overlay := w.Canvas().Overlays().Top(); overlay != nil {
		return overlay
	}
	return w.Content()
}

// All returns the visible objects of a type, in the order in which they are drawn.
func All[T any](root fyne.CanvasObject) (found []T) {
	if !root.Visible() {
		return nil
	}
	if match, ok := root.(T); ok {
		found = append(found, match)
	}
	var children []fyne.CanvasObject
	switch root := root.(type) {
	case *fyne.Container:
		children = root.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(root).Objects()
	}
	for _, child := range children {
		found = append(found, All[T](child)...)
	}
	return found
}

// Text returns the visible text under root, one piece a line.
func Text(root fyne.CanvasObject) string {
	var lines []string
	for _, o := range All[fyne.CanvasObject](root) {
		switch o := o.(type) {
		case *widgets.Text, *widget.RichText:
			lines = append(lines, o.(fmt.Stringer).String())
		}
	}
	return strings.Join(lines, "\n")
}

// Control returns the first thing to click whose whole text is label, or nil.
func Control(root fyne.CanvasObject, label string) fyne.CanvasObject {
	for _, o := range All[fyne.CanvasObject](root) {
		if _, tappable := o.(fyne.Tappable); tappable {
			drawn := All[*canvas.Text](o) // all that a menu's item has
			if Text(o) == label || len(drawn) == 1 && drawn[0].Text == label {
				return o
			}
		}
	}
	return nil
}

// Click presses and releases the mouse on o.
func Click(o fyne.CanvasObject) {
	if pressable, ok := o.(desktop.Mouseable); ok {
		pressable.MouseDown(&desktop.MouseEvent{})
	}
	o.(fyne.Tappable).Tapped(&fyne.PointEvent{})
}
