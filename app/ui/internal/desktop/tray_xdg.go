//go:build !windows && !darwin

package desktop

import (
	"fyne.io/fyne/v2"
	"fyne.io/systray"
)

// NewTray shows an icon with a menu, whose actions it passes to do. Fyne's own tray keeps a hidden window,
// which loads the graphics driver, 60 MiB with Mesa, for an app that may show nothing for hours.
func NewTray(app fyne.App, do func(func()), icon fyne.Resource, menu *fyne.Menu) Tray {
	app.NewWindow("") // Fyne quits with its last window. One that is never shown counts, and needs no driver.
	t := busTray{do}
	t.SetSystemTrayIcon(icon)
	t.SetSystemTrayMenu(menu)
	systray.SetTitle(menu.Label)                      // some panels crash without one
	start, _ := systray.RunWithExternalLoop(nil, nil) // the icon goes with the process
	start()
	return t
}

type busTray struct{ do func(func()) }

func (busTray) SetSystemTrayIcon(icon fyne.Resource) { systray.SetIcon(icon.Content()) }

func (t busTray) SetSystemTrayMenu(menu *fyne.Menu) {
	systray.ResetMenu() // closes the channels of the items before
	t.add(menu.Items, systray.AddMenuItem, systray.AddSeparator)
}

// add puts items into the menu or submenu that the two functions belong to.
func (t busTray) add(items []*fyne.MenuItem, addItem func(label, tip string) *systray.MenuItem, addSeparator func()) {
	for _, item := range items {
		if item.IsSeparator {
			addSeparator()
			continue
		}
		added := addItem(item.Label, "")
		switch {
		case item.Disabled:
			added.Disable()
		case item.ChildMenu != nil:
			t.add(item.ChildMenu.Items, added.AddSubMenuItem, added.AddSeparator)
		default:
			go func() {
				for range added.ClickedCh {
					t.do(item.Action)
				}
			}()
		}
	}
}
