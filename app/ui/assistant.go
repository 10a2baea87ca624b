package ui

import (
	"net/url"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/assistant"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// openAssistant opens the assistant in the default browser, with a code that pairs it.
func (s *shell) openAssistant() {
	link, err := s.app.AssistantLink()
	if err != nil {
		s.complain(err)
		return
	}
	go func() {
		if address, err := url.Parse(link); err != nil || s.fyne.OpenURL(address) != nil {
			s.do(func() {
				s.open()
				s.window.modal(lang.L("Open the assistant"), 540, widgets.Column(12,
					widgets.Body(lang.L("No browser could be started. Paste this link into one within two minutes. It works once.")), s.window.copyable(link)),
					primaryButton(lang.L("Done"), s.window.dismiss))
			})
		}
	}()
}

// assistantSection opens the assistant and chooses its models. Relayout is called when its height may have changed.
func (p *settingsView) assistantSection(relayout func()) fyne.CanvasObject {
	about := widgets.Note("")
	choose := button("", p.chooseAssistantModel)
	remove := quietButton(lang.L("Remove"), func() {
		p.confirm(lang.L("Remove the model?"), lang.L("The assistant stops using this server, and its key is deleted from your keyring."),
			lang.L("Remove the model"), func() {
				p.act(func() error { return p.app.SetAssistantModel(p.shell.ctx, assistant.Choice{}) }, nil)
			})
	})
	p.updates = append(p.updates, func(s store.Settings) {
		words, verb := lang.L("None. The assistant takes direct commands, or uses the model in your browser."), lang.L("Choose a model…")
		if remove.Hide(); s.AssistantModel.URL != "" {
			words, verb = lang.L("{{.Model}} at {{.Address}}", with{"Model": s.AssistantModel.Name, "Address": s.AssistantModel.URL}), lang.L("Change…")
			remove.Show()
		}
		about.SetSpans(widgets.Span{Text: words, Color: widgets.Quiet})
		choose.SetText(verb)
	})
	return widgets.Section(lang.L("Assistant"),
		widgets.Item(named(lang.L("Chat page")), lang.L("Works in your browser for you, and asks first like any other client."),
			button(lang.L("Open the assistant"), p.shell.openAssistant)),
		widgets.Item(widgets.Column(1, named(lang.L("Model on a server")), about), "", remove, choose),
		p.assistantParts(relayout))
}

func (p *settingsView) chooseAssistantModel() {
	model := p.app.Settings().AssistantModel
	key := field{label: lang.L("API key, if the server needs one"), secret: true}
	if model.HasKey {
		key.example = lang.L("Leave empty to keep this server's key")
	}
	p.form(lang.L("The assistant's model"),
		lang.L("Any OpenAI-compatible server, such as Ollama, LM Studio or llama.cpp. It gets your messages and the pages that the assistant reads. The key stays in your keyring."),
		lang.L("Save"), []field{
			{label: lang.L("Address"), example: "http://localhost:11434/v1", value: model.URL},
			{label: lang.L("Model"), example: lang.L("Leave empty for the server's first"), value: model.Name},
			key,
		}, func(values []string) error {
			choice, err := assistant.Choice{URL: values[0], Name: values[1], Key: values[2]}.Clean()
			if err != nil {
				return err
			}
			return p.app.SetAssistantModel(p.shell.ctx, choice)
		}, nil)
}
