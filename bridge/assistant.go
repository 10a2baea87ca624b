package bridge

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/assistant"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/internal/parts"
	"github.com/tabwarden/tabwarden/bridge/secret"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// The commands about the assistant. The user confirms each.
const (
	CommandAssistantLink  = "assistant"
	CommandAssistantModel = "assistant model"
)

func (a *App) newAssistant() *assistant.Service {
	return assistant.New(assistant.Config{
		Verify: func(token string) (string, error) {
			c, err := a.book.Verify(token)
			return c.ID, err
		},
		Pair: func() (string, error) {
			defer a.watchers.notify()
			defer a.gate.EndClient(assistant.ClientID) // a task does not pass to whoever has the new token
			return a.book.Admit(assistant.ClientID, "Assistant")
		},
		Stop: func() { a.gate.StopClient(assistant.ClientID) },
		Settings: func() (assistant.Model, string) {
			s := a.Settings()
			return assistant.Model(s.AssistantModel), s.Theme
		},
		Key:      func(m assistant.Model) (string, error) { return secret.Get(modelKeyName(a.options.Home, m.URL)) },
		NextStop: func() <-chan struct{} { return a.gate.NextStop(assistant.ClientID) },
		Language: func() string { return a.Settings().Language },
		Parts:    a.parts,
		Chats:    a.options.Home.Chats(),
		Embedder: a.model,
		Life:     a.ctx,
	})
}

// AssistantParts returns the model and the runtimes that the assistant runs in the browser.
func (a *App) AssistantParts() parts.Live { return a.parts }

var giveAssistantLink = consent.Say("command.assistantLink", "Give out a link that connects the assistant")

// linkForSidePanel is the command "assistant" for the extension's side panel, which cannot read the terminal.
func (a *App) linkForSidePanel() (string, error) {
	if err := a.gate.ConfirmForExtension(a.ctx, CommandAssistantLink, giveAssistantLink); err != nil {
		return "", err
	}
	return a.AssistantLink()
}

// assistantAddress returns the address of the assistant's page.
func (a *App) assistantAddress() string {
	return strings.TrimSuffix(a.Status().Endpoint, "/mcp") + "/assistant"
}

// modelKeyName ties a key to its server, so that no change of address can send it to another.
func modelKeyName(dir home.Dir, address string) string {
	return fmt.Sprint("model ", consent.OriginOf(address), " ", dir)
}

// AssistantLink returns the address of the assistant, with a code that pairs it once.
func (a *App) AssistantLink() (string, error) {
	if !a.listening() { // the code would go to the program that has the port
		return "", errors.New("the assistant cannot open while another program has Tabwarden's port; see Home")
	}
	return a.assistantAddress() + "#code=" + a.assistant.NewCode(), nil
}

// SetAssistantModel chooses the assistant's model. Given no key, a server keeps the one that it had.
// Given no name, it asks the server. After an error, the model is the one before.
func (a *App) SetAssistantModel(ctx context.Context, c assistant.Choice) (err error) {
	old, model := a.Settings().AssistantModel, store.AssistantModel{}
	if c.URL != "" {
		if model, err = a.prepareModel(ctx, c, old); err != nil {
			return err
		}
	}
	if err := a.ChangeSettings(func(s *store.Settings) { s.AssistantModel = model }); err != nil {
		return err
	}
	if old.HasKey && modelKeyName(a.options.Home, old.URL) != modelKeyName(a.options.Home, model.URL) {
		if err := secret.Delete(modelKeyName(a.options.Home, old.URL)); err != nil {
			slog.Warn("the key of the model before may be left in the keyring", "error", err)
		}
	}
	return nil
}

func (a *App) prepareModel(ctx context.Context, c assistant.Choice, old store.AssistantModel) (none store.AssistantModel, err error) {
	if c, err = c.Clean(); err != nil {
		return none, err
	}
	keyName := modelKeyName(a.options.Home, c.URL)
	if c.Key == "" && old.HasKey && keyName == modelKeyName(a.options.Home, old.URL) {
		if c.Key, err = secret.Get(keyName); err != nil && !errors.Is(err, secret.ErrNotFound) {
			return none, fmt.Errorf("cannot read the key: %w", err)
		}
	}
	if c.Name == "" {
		if c.Name, err = assistant.FirstModel(ctx, c); err != nil {
			return none, err
		}
	}
	if c.Key != "" {
		if err := secret.Set(keyName, c.Key); err != nil {
			return none, fmt.Errorf("the key was not saved, because %w", err)
		}
	}
	return store.AssistantModel{URL: c.URL, Name: c.Name, HasKey: c.Key != ""}, nil
}
