package ui

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
)

// nextStep shows the first thing that is still missing, or nothing.
func nextStep(v *visit, d homeData) fyne.CanvasObject {
	step := func(n int, rows ...fyne.CanvasObject) fyne.CanvasObject {
		return section(fmt.Sprintf("Set-up, step %d of 4", n), look.Column(10, rows...))
	}
	switch {
	case !d.installed && len(d.status.Browsers) == 0:
		return step(1, item(named("Let your browser find Tabwarden"),
			"This registers Tabwarden with Chrome and the browsers like it on this computer, and unpacks the extension.",
			primaryButton("Set up browsers", func() { install(v) })))
	case len(d.status.Browsers) == 0:
		return step(2, item(named("Load the extension"),
			"Open chrome://extensions, switch on Developer mode, choose “Load unpacked” and pick this folder. "+
				"If you have done that before, just start the browser."),
			v.copyable(v.app.ExtensionFolder()))
	case !d.paired && len(d.status.Clients) == 0:
		return step(3, item(named("Connect an AI client"),
			"Pairing gives a client a token of its own, so that the dialog can tell you for certain who is asking.",
			primaryButton("Pair a client", func() { pairClient(v.window) })))
	case !d.status.Access:
		return step(4, item(named("Turn agent access on"), "Use the switch above. A click on the tray icon does the same."))
	}
	return nil
}

func install(v *visit) {
	var browsers []string
	v.act(func() (err error) {
		browsers, err = v.app.Install()
		return err
	}, func() {
		v.toast(fmt.Sprintf("Tabwarden is registered with %s.", strings.Join(browsers, ", ")), "", nil)
	})
}
