package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// debugPort is the row for a browser that is reached without the extension.
func (p *settingsView) debugPort() fyne.CanvasObject {
	state := widgets.Note("").Lines(2)
	change := button(lang.L("Change…"), func() {
		p.form(lang.L("Attach to a debugging port"),
			lang.L("Start Chrome with --remote-debugging-port=9222 and a --user-data-dir, or switch on chrome://inspect/#remote-debugging. "+
				"Other programs can use a port opened by that flag without asking you; the extension is safer."),
			lang.L("Save"), []field{{label: lang.L("Address or user data folder; empty for none"), example: "http://127.0.0.1:9222", value: p.app.Settings().BrowserURL}},
			func(values []string) error { return p.app.SetBrowserURL(values[0]) }, nil)
	})
	p.updates = append(p.updates, func(store.Settings) {
		address, byFlag := p.app.BrowserURL()
		text, shown := lang.L("None. Tabwarden can attach to one in place of the extension."), map[string]any{"Address": consent.Plain(address, 200)}
		if byFlag {
			text = lang.L("Set by --browser-url: {{.Address}}", shown)
			change.Disable()
		} else if address != "" {
			text = lang.L("Attaches whenever a browser is at {{.Address}}", shown)
		}
		state.SetSpans(widgets.Span{Text: text, Color: widgets.Quiet})
	})
	return widgets.Item(widgets.Column(1, named(lang.L("Debugging port")), state), "", change)
}
