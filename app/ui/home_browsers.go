package ui

import (
	"errors"
	"runtime"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/setup"
)

// browserChoice returns a list to tick, and the button that makes the registrations match it and then calls done, which may be nil.
func browserChoice(v *visit, found []setup.Browser, ticks map[string]bool, done func()) (list fyne.CanvasObject, apply *widget.Button) {
	free := slices.DeleteFunc(slices.Clone(found), func(b setup.Browser) bool { return b.Sandbox != "" })
	apply = primaryButton(lang.L("Register"), nil)
	update := func() {
		if slices.ContainsFunc(free, func(b setup.Browser) bool { return ticks[b.Name] || b.Chosen }) {
			apply.Enable()
		} else {
			apply.Disable()
		}
	}
	rows, products := widgets.Column(8), widgets.Row(10)
	for _, b := range free {
		if _, decided := ticks[b.Name]; !decided {
			ticks[b.Name] = b.Chosen || len(free) == 1
		}
		check := &widget.Check{Text: b.Title, Checked: ticks[b.Name], OnChanged: func(on bool) { ticks[b.Name] = on; update() }}
		if b.Target().Browser == "" { // it goes by its folder, which may be long
			check.Text = ""
			rows.Add(widgets.Row(0, check, widgets.Grow(widgets.Body(b.Title))))
		} else {
			products.Add(check)
		}
	}
	if len(products.Objects) > 0 {
		rows.Objects = slices.Insert(rows.Objects, 0, fyne.CanvasObject(products))
	}
	if len(found) == 0 {
		rows.Add(widgets.Banner(widgets.CautionWash, widgets.Body(lang.L("No Chrome, Chromium, Edge, Brave or Vivaldi was found. Install one, start it once, and come back."))))
	}
	for _, b := range found {
		if b.Sandbox != "" {
			rows.Add(widgets.Banner(widgets.CautionWash, widgets.Body(lang.L(
				"{{.Browser}} is installed as a {{.Sandbox}}, which cannot reach Tabwarden through the extension. Install it from its maker’s package, or use its debugging port in Settings.",
				map[string]any{"Browser": b.Title, "Sandbox": b.Sandbox}))))
		}
	}
	update()
	apply.OnTapped = func() {
		ticked := slices.DeleteFunc(slices.Clone(free), func(b setup.Browser) bool { return !ticks[b.Name] })
		unticked := slices.DeleteFunc(slices.Clone(free), func(b setup.Browser) bool { return ticks[b.Name] || !b.Chosen })
		v.act(func() error { return register(v, ticked, unticked) }, done)
	}
	return rows, apply
}

// register adds before it removes, since the extension's folder goes with the last registration.
func register(v *visit, add, remove []setup.Browser) (err error) {
	for _, b := range add {
		_, failure := setup.Install(v.app.Home(), b.Target())
		err = errors.Join(err, failure)
	}
	for _, b := range remove {
		_, failure := setup.Uninstall(v.app.Home(), b.Target())
		err = errors.Join(err, failure)
	}
	return err
}

func chooseBrowsers(v *visit) {
	var found []setup.Browser
	v.act(func() (err error) {
		found, err = setup.Browsers(v.app.Home())
		return err
	}, func() {
		ticks := map[string]bool{}
		list, apply := browserChoice(v, found, ticks, func() {
			if v.dismiss(); slices.ContainsFunc(found, func(b setup.Browser) bool { return ticks[b.Name] }) {
				v.modal(lang.L("Add the extension, once for each profile"), 620, loadUnpacked(v), primaryButton(lang.L("Done"), v.dismiss))
			}
		})
		apply.Text = lang.L("Save")
		v.modal(lang.L("Choose browsers"), 560, widgets.Column(12, widgets.Body(lang.L("Tick the browsers that agents may ask to use.")), list),
			button(lang.L("Cancel"), v.dismiss), apply)
	})
}

func loadUnpacked(v *visit) fyne.CanvasObject {
	// The folder is a hidden one, and only on Windows does the browser's chooser show a field for it.
	choose := lang.L("Press “Load unpacked”. In the window that opens, press Ctrl+L, paste this folder and click “Open”.")
	switch runtime.GOOS {
	case "darwin":
		choose = lang.L("Press “Load unpacked”. In the window that opens, press Cmd+Shift+G, paste this folder and select it.")
	case "windows":
		choose = lang.L("Press “Load unpacked”. In the window that opens, paste this folder and select it.")
	}
	return widgets.Column(6,
		widgets.Body(lang.L("Paste this into the browser’s address bar, and switch on “Developer mode” on that page.")),
		v.copyable("chrome://extensions"),
		widgets.Body(choose),
		v.copyable(v.app.ExtensionFolder()),
		widgets.Body(pinAdvice()))
}

func pinAdvice() string {
	return lang.L("Pin the extension, to keep Pause and Stop in reach: press the puzzle piece in the browser’s toolbar, then the pin beside Tabwarden.")
}
