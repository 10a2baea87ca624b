package ui

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/setup"
)

const (
	sheetWidth   = 640
	sheetColumns = 76
)

func chooseClient(v *visit) {
	var apps []setup.App
	var connections []setup.Connected
	v.act(func() (err error) {
		apps = append(setup.Apps(), setup.PasteOnlyApps()...)
		connections, err = setup.Connections(v.app.Home())
		return err
	}, func() {
		var found, others []fyne.CanvasObject
		for _, app := range apps {
			connect := func() { proposeConnection(v, app) }
			if app.Config == "" {
				connect = func() { askSnippetName(v, app.Name) }
			}
			switch i := slices.IndexFunc(connections, func(c setup.Connected) bool { return c.App.ID == app.ID && c.Command != "" }); {
			case i >= 0:
				app = connections[i].App
				found = append(found, widgets.Item(widgets.Row(8, named(app.Name), widgets.Pill(lang.L("Added"), widgets.Accent, widgets.AccentWash)), "",
					quietButton(lang.L("Remove"), func() {
						v.act(func() error { return connections[i].Disconnect(v.app.Home()) }, func() { chooseClient(v) })
					}),
					button(lang.L("Connect again…"), connect)))
			case app.Found:
				found = append(found, widgets.Item(named(app.Name), "", primaryButton(lang.L("Connect…"), connect)))
			default:
				others = append(others, button(app.Name, connect))
			}
		}
		body := widgets.Column(14)
		if found != nil {
			body.Add(widgets.Section(lang.L("On this computer"), found...))
		}
		if others != nil {
			grid := widgets.Column(6)
			for row := range slices.Chunk(others, 4) {
				grid.Add(widgets.Row(6, row...))
			}
			body.Add(widgets.Headed(lang.L("Not found here"), grid))
		}
		v.modal(lang.L("Connect an AI client"), 540, body,
			button(lang.L("Any other client…"), func() { askSnippetName(v, "") }),
			button(lang.L("With a token…"), func() { connectWithToken(v.window) }),
			button(lang.L("Close"), v.dismiss))
	})
}

// proposeConnection works the change out both ways, so that the tick for mcp-chrome redraws at once.
func proposeConnection(v *visit, app setup.App) {
	var c setup.Connection
	changes := map[bool]setup.Change{}
	var refusal error
	v.modal(lang.L("Connect {{.App}}", map[string]any{"App": app.Name}), sheetWidth, emptyNote(lang.L("Reading its configuration…")), button(lang.L("Cancel"), v.dismiss))
	waiting := v.popup
	v.act(func() error {
		c = bridge.Propose(v.app.Launch(), app)
		for _, c.ReplaceMCPChrome = range []bool{false, true} {
			changes[c.ReplaceMCPChrome], refusal = c.Plan()
		}
		return nil
	}, func() {
		switch {
		case v.popup != waiting:
		case refusal != nil:
			v.modal(lang.L("{{.App}} cannot be set up from here", map[string]any{"App": app.Name}), sheetWidth,
				widgets.Column(12, errorBanner(refusal), widgets.Body(lang.L("Correct the file and try again, or paste the entry in yourself."))),
				button(lang.L("Show a snippet…"), func() { askSnippetName(v, app.Name) }), button(lang.L("Close"), v.dismiss))
		default:
			showChange(v, c, changes)
		}
	})
}

func showChange(v *visit, c setup.Connection, changes map[bool]setup.Change) {
	change, name := changes[c.ReplaceMCPChrome], map[string]any{"App": c.App.Name}
	body := widgets.Column(10, widgets.Body(lang.L("These lines change in its configuration. All else stays as it is, and a backup is kept.")),
		widgets.Mono(c.App.Config).In(widgets.Quiet), listing(change.Diff))
	if change.Diff == "" {
		body = widgets.Column(10, widgets.Body(lang.L("Its configuration is right already. Connecting again mends its token, if need be.")))
	}
	if len(change.MCPChrome) > 0 {
		body.Add(&widget.Check{Text: lang.L("Replace mcp-chrome, whose tools have the same names"), Checked: c.ReplaceMCPChrome, OnChanged: func(on bool) {
			c.ReplaceMCPChrome = on
			showChange(v, c, changes)
		}})
	}
	if c.Token != "" {
		body.Add(widgets.Banner(widgets.CautionWash, widgets.Body(lang.L("The keyring is locked or missing, so the token goes into this file, which only you will be able to read."))))
	} else {
		body.Add(widgets.Note(lang.L("Its token goes into your keyring, not into the file.")))
	}
	connect := primaryButton(lang.L("Connect"), func() {
		v.dismiss()
		var written bridge.Written
		v.act(func() (err error) {
			written, err = bridge.Connect(c, v.app.RenewToken)
			return err
		}, func() {
			report := lang.L("{{.App}} is set up. Restart it if it is running.", name)
			if written.TokenInFile && c.Token == "" {
				report = lang.L("{{.App}} is set up, with its token in the file, since the keyring did not take it. Restart it if it is running.", name)
			}
			v.toast(report, "", nil)
		})
	})
	v.modal(lang.L("Connect {{.App}}", name), sheetWidth, body, button(lang.L("Cancel"), v.dismiss), connect)
}

func listing(text string) fyne.CanvasObject {
	return widgets.CodeBox(strings.TrimSuffix(text, "\n"), sheetColumns, 16)
}

func askSnippetName(v *visit, name string) {
	var snippet string
	v.form(lang.L("Connect any other client"), lang.L("It gets a token of its own. Dialogs and the log will show the name that you choose here."), lang.L("Show the snippet"),
		[]field{{label: lang.L("Name"), example: "Goose", value: name}},
		func(values []string) (err error) {
			snippet, err = bridge.Snippet(v.app.Launch(), values[0], v.app.RenewToken)
			return err
		}, func() {
			v.modal(lang.L("Paste this into the client’s MCP settings"), sheetWidth, listing(snippet), v.copyButton(snippet), primaryButton(lang.L("Done"), v.dismiss))
		})
}
