package ui

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/assistant"
)

// partsView draws the settings for what the assistant runs in the browser.
type partsView struct {
	*settingsView
	parts assistant.Parts
	// reload looks again after a change that the app does not report.
	reload func()
}

func (p *settingsView) assistantParts(relayout func()) fyne.CanvasObject {
	view := &partsView{settingsView: p, parts: p.app.AssistantParts()}
	var rows fyne.CanvasObject
	rows, view.reload = downloadRows[assistant.PartsStatus]{
		title:   lang.L("Downloading for the assistant"),
		cancel:  view.parts.Job.Cancel,
		percent: func() int { return view.parts.Job.State().Percent },
		load: func() (assistant.PartsStatus, downloadState) {
			status := view.parts.Status()
			status.Download.Percent = 0
			return status, downloadState{running: status.Download.Running, problem: status.Download.Problem}
		},
		draw: func(status assistant.PartsStatus) fyne.CanvasObject {
			return widgets.Column(16, view.modelRow(status), view.pythonRow(status))
		},
	}.show(p.visit, relayout)
	return rows
}

func (v *partsView) modelRow(status assistant.PartsStatus) fyne.CanvasObject {
	title := named(lang.L("Model in your browser"))
	ownFile := quietButton(lang.L("Use a file…"), v.chooseFile)
	if !status.ModelRuns {
		about := lang.L("Needs no server and no key. What you ask it stays on this machine.")
		label := lang.L("Download ({{.Size}} MB)", megabytes(status.Missing))
		return widgets.Item(title, about, ownFile, button(label, v.parts.StartModelSetUp))
	}
	about := lang.L("{{.Name}} ({{.Size}} MB)", with{"Name": status.Model.Name, "Size": status.Model.Size / 1_000_000})
	return widgets.Item(title, about, ownFile, button(lang.L("Delete"), func() {
		v.confirm(lang.L("Delete the model?"), lang.L("It would have to be fetched again."), lang.L("Delete the model"),
			func() { v.act(v.parts.RemoveModel, v.reload) })
	}))
}

func (v *partsView) pythonRow(status assistant.PartsStatus) fyne.CanvasObject {
	about := lang.L("Works on your documents and tables, with no network.")
	if status.Python {
		return widgets.Item(named("Python"), about, widgets.Note(lang.L("Ready")))
	}
	label := lang.L("Download ({{.Size}} MB)", megabytes(assistant.Python().Size()))
	return widgets.Item(named("Python"), about, button(label, func() { v.parts.StartRuntimePull(assistant.Python()) }))
}

// pathIn returns a path without the quotes that Windows puts around one that is copied.
func pathIn(text string) string { return strings.Trim(text, `"`) }

func (v *partsView) chooseFile() {
	v.form(lang.L("Use your own model"),
		lang.L("A GGUF file of up to 2 GiB: its path, or OWNER/REPOSITORY/FILE.gguf on Hugging Face. Tabwarden keeps a copy."),
		lang.L("Use this model"), []field{{label: lang.L("File"), example: "model.gguf"}},
		func(values []string) error {
			if pathIn(values[0]) == "" {
				return errors.New(lang.L("Name a file."))
			}
			v.parts.StartModelPull(pathIn(values[0]))
			return nil
		}, nil)
}
