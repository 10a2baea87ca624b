package ui

import (
	"cmp"
	"errors"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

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
	holder := widgets.Layers()
	bar := widget.NewProgressBar()
	// The progress is drawn apart from the rest, or each step would replace Cancel under the pointer.
	live(p.visit, func() int { return view.parts.Job.State().Percent }, func(percent int) { bar.SetValue(float64(percent) / 100) })
	view.reload = live(p.visit, func() assistant.PartsStatus {
		status := view.parts.Status()
		status.Download.Percent = 0
		return status
	}, func(status assistant.PartsStatus) {
		holder.Objects = []fyne.CanvasObject{view.rows(status, bar)}
		relayout()
	})
	return holder
}

func (v *partsView) rows(status assistant.PartsStatus, bar fyne.CanvasObject) fyne.CanvasObject {
	if status.Download.Running {
		about := lang.L("You can leave this page meanwhile.")
		cancel := button(lang.L("Cancel"), v.parts.Job.Cancel)
		return widgets.Column(8, widgets.Item(named(lang.L("Downloading for the assistant")), about, cancel), bar)
	}
	var problem fyne.CanvasObject
	if status.Download.Problem != "" {
		problem = errorBanner(errors.New(status.Download.Problem))
	}
	source := cmp.Or(status.Mirror, lang.L("Their makers' servers."))
	return widgets.Column(16, v.modelRow(status), v.pythonRow(status),
		widgets.Item(named(lang.L("Source of the runtimes")), source, button(lang.L("Set a mirror…"), v.chooseMirror)), problem)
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

func (v *partsView) chooseMirror() {
	v.form(lang.L("Source of the runtimes"),
		lang.L("An address or a folder that holds the files of wllama and Pyodide. Their checksums are always checked."),
		lang.L("Save"), []field{{
			label:   lang.L("Address or folder"),
			example: lang.L("Leave empty for their makers' servers"),
			value:   v.parts.Mirror(),
		}},
		func(values []string) error { return v.parts.SetMirror(pathIn(values[0])) }, v.reload)
}
