//go:build ci

package desktop

import "fyne.io/fyne/v2"

// CheckScreen fails: Fyne's tag "ci" builds without OpenGL, and a dialog that nobody can see is of no use.
func CheckScreen() error { return errNoDisplay }

// Probe fails as [CheckScreen] does.
func Probe() error { return errNoDisplay }

// ShowAbove shows a window.
func ShowAbove(w fyne.Window) { w.Show() }

// PlaceInCorner does nothing.
func PlaceInCorner(fyne.Window, float32) {}

// Focus gives a window the keyboard.
func Focus(w fyne.Window) { w.RequestFocus() }

// HasFocus reports that no window has the keyboard.
func HasFocus(fyne.Window) bool { return false }

// Close closes a window.
func Close(w fyne.Window) { w.Close() }
