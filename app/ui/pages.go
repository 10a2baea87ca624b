package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
)

// A page is one entry of the side bar.
type page struct {
	name, title string
	icon        fyne.Resource
	// open builds the page. It is then kept up to date through [live].
	open func(*visit) fyne.CanvasObject
}

func pages() []page {
	return []page{
		{"Home", lang.L("Home"), theme.HomeIcon(), homePage},
		{flowsName, lang.L("Flows"), theme.MediaPlayIcon(), flowsPage},
		{"Activity", lang.L("Activity"), theme.HistoryIcon(), activityPage},
		{"Clients", lang.L("Clients"), theme.AccountIcon(), clientsPage},
		{"Sites", lang.L("Sites"), theme.GridIcon(), sitesPage},
		{"Settings", lang.L("Settings"), theme.SettingsIcon(), settingsPage},
	}
}
