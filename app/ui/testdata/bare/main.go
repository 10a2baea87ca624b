// Bare is the least that a tray app with a window can be in Fyne. BenchmarkTrayMemory measures Tabwarden against it.
package main

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

func main() {
	a := app.NewWithID("bare")
	a.SetIcon(theme.FyneLogo())
	a.(desktop.App).SetSystemTrayMenu(fyne.NewMenu("Bare", fyne.NewMenuItem("Open Bare", func() {
		w := a.NewWindow("Bare")
		w.SetContent(widget.NewLabel("Bare"))
		w.Resize(fyne.NewSize(940, 620))
		w.Show()
	})))
	a.Run()
}
