//go:build windows || darwin

package desktop

import "fyne.io/fyne/v2"

// NewTray shows an icon with a menu. It is Fyne's own, whose hidden window keeps Fyne running with no other open.
func NewTray(app fyne.App, _ func(func()), icon fyne.Resource, menu *fyne.Menu) Tray {
	t := app.(Tray)
	t.SetSystemTrayMenu(menu)
	t.SetSystemTrayIcon(icon)
	return t
}
