//go:build !windows

package desktop

import "fyne.io/fyne/v2"

// Flash does nothing. Only Windows has a task bar button that flashes.
func Flash(fyne.Window) {}

// YieldForeground does nothing. Only Windows needs it.
func YieldForeground() {}
