package ui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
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
	v.modal(title, sheetWidth, look.Card(rows...), copyReport, button(lang.L("Check again"), func() { checkUp(v) }), primaryButton(lang.L("Close"), v.dismiss))
}

func findingRow(v *visit, f doctor.Finding) fyne.CanvasObject {
	icon, says := look.Icon(theme.ConfirmIcon(), look.Good, 18), look.Body(lang.L(f.Says))
	switch f.State {
	case doctor.Broken:
		icon, says = look.Icon(theme.ErrorIcon(), look.Bad, 18), named(lang.L(f.Says))
	case doctor.Warning:
		icon, says = look.Icon(theme.WarningIcon(), look.Caution, 18), named(lang.L(f.Says))
	}
	words := look.Column(1, says)
	if f.Detail != "" {
		words.Add(look.Note(consent.Plain(f.Detail, 500)))
	}
	var mend fyne.CanvasObject
	if f.Reinstall {
		mend = button(lang.L("Mend"), func() { reinstall(v) })
	} else if f.Mend != "" {
		words.Add(look.Body(lang.L(f.Mend)))
	}
	return look.Row(10, icon, look.Grow(words), mend)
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
