package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/setup"
)

// loginSection shows the system's own login item, so it stays true when that is changed elsewhere.
func loginSection(v *visit) fyne.CanvasObject {
	control := widgets.NewSwitch(func(on bool) {
		if on {
			v.act(v.app.Launch().StartAtLogin, nil)
		} else {
			v.act(func() error { return setup.RemoveLoginItem(v.app.Home()) }, nil)
		}
	})
	live(v, func() bool { return setup.StartsAtLogin(v.app.Home()) }, control.Set)
	return widgets.Section(lang.L("Starting"),
		widgets.Item(named(lang.L("Start at login")), lang.L("Tabwarden waits in the tray, with agent access as you left it."), control))
}
