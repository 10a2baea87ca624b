package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// A page is one entry of the side bar.
type page struct {
	name string
	icon fyne.Resource
	// open builds the page. It is then kept up to date through [live].
	open func(*visit) fyne.CanvasObject
}

func pages() []page {
	return []page{
		{"Home", theme.HomeIcon(), homePage},
		{flowsName, theme.MediaPlayIcon(), flowsPage},
		{"Activity", theme.HistoryIcon(), activityPage},
		{"Clients", theme.AccountIcon(), clientsPage},
		{"Sites", theme.GridIcon(), sitesPage},
		{"Settings", theme.SettingsIcon(), settingsPage},
	}
}
