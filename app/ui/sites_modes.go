package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/consent"
)

// modeWords names a site's mode and says what it does.
func modeWords(mode consent.SiteMode) (name, about string) {
	switch mode {
	case consent.ModeAskBeforeChanges:
		return lang.L("Ask before every change"), lang.L("You are asked about each change, whatever you allowed before.")
	case consent.ModeLookOnly:
		return lang.L("Look only"), lang.L("Changes and uploads are refused without asking.")
	}
	return lang.L("Ask about risky changes"), lang.L("Paying, deleting, sending and the like are asked about.")
}

// modeMenu shows a site's mode, and lets the user choose another.
func modeMenu(v *visit, setting consent.SiteSetting) fyne.CanvasObject {
	origin := setting.Origin
	present := setting.Mode
	var items []*fyne.MenuItem
	for _, mode := range []consent.SiteMode{consent.ModeNormal, consent.ModeAskBeforeChanges, consent.ModeLookOnly} {
		name, about := modeWords(mode)
		item := fyne.NewMenuItem(name, func() {
			v.actUndoably(about,
				func() error { return v.app.SetSiteMode(origin, mode) },
				func() error { return v.app.SetSiteMode(origin, present) })
		})
		item.Checked = mode == present
		items = append(items, item)
	}
	name, _ := modeWords(present)
	return v.menuButton(dropDown(name), items...)
}

func modeSection(v *visit, settings []consent.SiteSetting) fyne.CanvasObject {
	var rows []fyne.CanvasObject
	for _, setting := range settings {
		_, about := modeWords(setting.Mode)
		rows = append(rows, widgets.Item(widgets.Site(setting.Origin, 13), about, modeMenu(v, setting)))
	}
	note := emptyNote(lang.L("Clients ask before risky changes. For a site that matters, you can be asked about every change, or allow none."))
	add := v.menuButton(dropDown(lang.L("Limit a site")),
		limitItem(v, consent.ModeAskBeforeChanges),
		limitItem(v, consent.ModeLookOnly))
	rows = append(rows, widgets.Item(note, "", add))
	return widgets.Section(lang.L("Limited"), rows...)
}

// limitItem asks for a site to give a mode to.
func limitItem(v *visit, mode consent.SiteMode) *fyne.MenuItem {
	name, about := modeWords(mode)
	intro := about + " " + lang.L("This is for one exact address: example.com does not cover www.example.com.")
	return fyne.NewMenuItem(name+"…", func() {
		address := field{label: lang.L("Address"), example: "mail.example.com"}
		submit := func(values []string) error { return v.app.SetSiteMode(values[0], mode) }
		v.form(name, intro, lang.L("Limit it"), []field{address}, submit, nil)
	})
}

// modeOf finds an origin's mode among those that are not the normal one.
func modeOf(settings []consent.SiteSetting, origin string) consent.SiteSetting {
	for _, setting := range settings {
		if setting.Origin == origin {
			return setting
		}
	}
	return consent.SiteSetting{Origin: origin}
}
