package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/search/model"
)

// searchSection turns search by meaning on and off. Relayout is called when its height may have changed.
func (p *settingsView) searchSection(relayout func()) fyne.CanvasObject {
	var checked *bridge.ModelStatus
	var damage error
	rows, _ := downloadRows[bridge.ModelStatus]{
		title:   lang.L("Downloading the model"),
		cancel:  p.app.CancelModelPull,
		percent: func() int { return p.app.ModelStatus().Percent },
		load: func() (bridge.ModelStatus, downloadState) {
			status := p.app.ModelStatus()
			status.Percent = 0
			if checked == nil || *checked != status {
				checked = new(status)
				damage = p.app.CheckModel()
			}
			if status.Problem == "" && damage != nil {
				status.Problem = damage.Error()
			}
			return status, downloadState{running: status.Pulling, problem: status.Problem}
		},
		draw: p.modelRow,
	}.show(p.visit, relayout)
	return widgets.Section(lang.L("Searching tabs"), rows)
}

func (p *settingsView) modelRow(status bridge.ModelStatus) fyne.CanvasObject {
	title := named(lang.L("Search by meaning"))
	if status.Name == "" {
		about := lang.L("Off: an agent finds your tabs by keywords only. A model from Hugging Face also finds them by other words, and in other languages. It runs on this machine.")
		return widgets.Item(title, about, p.modelMenu(lang.L("Turn on")))
	}
	about := lang.L("On, with {{.Name}} ({{.Size}} MB). It runs on this machine.", map[string]any{"Name": status.Name, "Size": status.Size / 1_000_000})
	return widgets.Item(title, about, p.modelMenu(lang.L("Change")), button(lang.L("Turn off"), func() {
		p.confirm(lang.L("Turn off search by meaning?"), lang.L("The model is deleted, and would have to be fetched again. Search by keywords goes on working."),
			lang.L("Delete the model"), func() { p.act(p.app.RemoveModel, nil) })
	}))
}

func (p *settingsView) modelMenu(label string) fyne.CanvasObject {
	multilingual, english := model.Multilingual(), model.English()
	return p.menuButton(dropDown(label),
		fyne.NewMenuItem(lang.L("Download the model for 50 languages ({{.Size}} MB)", megabytes(multilingual.Size())), func() { p.app.PullModel(multilingual) }),
		fyne.NewMenuItem(lang.L("Download the model for English ({{.Size}} MB)", megabytes(english.Size())), func() { p.app.PullModel(english) }),
		fyne.NewMenuItem(lang.L("Use a folder…"), func() {
			p.form(lang.L("Use a model from a folder"), lang.L("The folder holds a BERT model of sentence-transformers, as Hugging Face lays it out. Tabwarden keeps a copy."),
				lang.L("Use this folder"), []field{{label: lang.L("Folder"), example: "paraphrase-multilingual-MiniLM-L12-v2"}},
				func(values []string) error { return p.app.ImportModel(pathIn(values[0])) }, nil)
		}))
}
