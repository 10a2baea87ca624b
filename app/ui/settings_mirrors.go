package ui

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
)

// A mirrorRow says where one kind of download comes from, and opens a form to change that.
type mirrorRow struct {
	title string
	// about and field are the form's.
	about string
	field field
	// source is what the row shows. Get returns the mirror, which is empty if there is none.
	source, get func() string
	set         func(string) error
}

// mirrorsSection chooses where downloads come from. Relayout is called when its height may have changed.
func (p *settingsView) mirrorsSection(relayout func()) fyne.CanvasObject {
	parts := p.app.AssistantParts()
	makers := lang.L("Their makers' servers.")
	models := mirrorRow{
		title:  lang.L("Source of the models"),
		about:  lang.L("The address of a mirror of Hugging Face. The models that Tabwarden offers are checked against checksums that are built in."),
		field:  field{label: lang.L("Address"), example: lang.L("Leave empty for Hugging Face")},
		source: parts.Hub,
		get:    parts.HubMirror,
		set:    parts.SetHubMirror,
	}
	runtimes := mirrorRow{
		title:  lang.L("Source of the runtimes"),
		about:  lang.L("An address or a folder that holds the files of wllama and Pyodide. Their checksums are always checked."),
		field:  field{label: lang.L("Address or folder"), example: lang.L("Leave empty for their makers' servers")},
		source: func() string { return cmp.Or(parts.Mirror(), makers) },
		get:    parts.Mirror,
		set:    parts.SetMirror,
	}
	return widgets.Section(lang.L("Downloads"), models.show(p.visit, relayout), runtimes.show(p.visit, relayout))
}

func (m mirrorRow) show(v *visit, relayout func()) fyne.CanvasObject {
	source := widgets.Note("")
	reload := live(v, m.source, func(text string) {
		source.SetSpans(widgets.Span{Text: text, Color: widgets.Quiet})
		relayout()
	})
	change := button(lang.L("Set a mirror…"), func() {
		m.field.value = m.get()
		save := func(values []string) error { return m.set(pathIn(values[0])) }
		v.form(m.title, m.about, lang.L("Save"), []field{m.field}, save, reload)
	})
	return widgets.Item(widgets.Column(1, named(m.title), source), "", change)
}
