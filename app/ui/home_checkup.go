package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/doctor"
	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/consent"
)

// checkUp shows what "tabwarden doctor" prints.
func checkUp(v *visit) {
	v.modal(lang.L("Check-up"), sheetWidth, emptyNote(lang.L("Trying each link…")), button(lang.L("Cancel"), v.dismiss))
	waiting := v.popup
	var checkup doctor.Checkup
	var report string
	v.act(func() error {
		checkup = v.app.Examine(v.ctx)
		report = checkup.Report()
		return nil
	}, func() {
		if v.popup == waiting {
			showCheckup(v, checkup, report)
		}
	})
}

func showCheckup(v *visit, checkup doctor.Checkup, report string) {
	// What needs doing comes first, so that nobody has to scroll for it.
	var rows []fyne.CanvasObject
	for _, state := range []doctor.State{doctor.Broken, doctor.Warning, doctor.OK} {
		for _, f := range checkup.Findings {
			if f.State == state {
				rows = append(rows, findingRow(v, f))
			}
		}
	}
	title := lang.L("No link is broken")
	if checkup.Broken() {
		title = lang.L("A link is broken")
	}
	copyReport := v.copyButton(report)
	copyReport.Text = lang.L("Copy a bug report")
	v.modal(title, sheetWidth, widgets.Card(rows...), copyReport, button(lang.L("Check again"), func() { checkUp(v) }), primaryButton(lang.L("Close"), v.dismiss))
}

func findingRow(v *visit, f doctor.Finding) fyne.CanvasObject {
	icon, says := widgets.Icon(theme.ConfirmIcon(), widgets.Good, 18), widgets.Body(lang.L(f.Says))
	switch f.State {
	case doctor.Broken:
		icon, says = widgets.Icon(theme.ErrorIcon(), widgets.Bad, 18), named(lang.L(f.Says))
	case doctor.Warning:
		icon, says = widgets.Icon(theme.WarningIcon(), widgets.Caution, 18), named(lang.L(f.Says))
	}
	words := widgets.Column(1, says)
	if f.Detail != "" {
		words.Add(widgets.Note(consent.Plain(f.Detail, 500)))
	}
	var mend fyne.CanvasObject
	if f.Reinstall {
		mend = button(lang.L("Mend"), func() { reinstall(v) })
	} else if f.Mend != "" {
		words.Add(widgets.Body(lang.L(f.Mend)))
	}
	return widgets.Row(10, icon, widgets.Grow(words), mend)
}

// reinstall is "tabwarden install" for the browsers that the user ticked, and asks for some if there are none.
func reinstall(v *visit) {
	var chosen []setup.Browser
	v.act(func() error {
		found, err := setup.Browsers(v.app.Home())
		if err != nil {
			return err
		}
		chosen = slices.DeleteFunc(found, func(b setup.Browser) bool { return !b.Chosen })
		return register(v, chosen, nil)
	}, func() {
		if len(chosen) == 0 {
			chooseBrowsers(v)
		} else {
			checkUp(v)
		}
	})
}
