package bridge

import (
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// Settings returns the user's settings.
func (a *App) Settings() store.Settings {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.settings
}

// ChangeSettings edits, stores and applies the settings. If they cannot be stored, nothing changes.
// Use [App.SetAccess] for the switch.
func (a *App) ChangeSettings(edit func(*store.Settings)) error {
	a.changing.Lock()
	defer a.changing.Unlock()
	old := a.Settings()
	settings := old
	edit(&settings)
	if err := a.record.SaveSettings(settings); err != nil {
		return err
	}
	a.mu.Lock()
	a.settings = settings
	a.mu.Unlock()
	a.applyPolicy()
	a.followDebugPort()
	if settings.PairedOnly != old.PairedOnly {
		a.server.ToolsChanged()
	}
	if settings.RetentionDays != old.RetentionDays {
		a.work.Go(a.prune)
	}
	return nil
}

// LanguageChanged has the browsers show Tabwarden's texts anew, as [Options.Translate] now words them.
func (a *App) LanguageChanged() { a.hub.Announce() }

func (a *App) applyPolicy() {
	a.mu.Lock()
	policy := consent.Policy{
		AskEveryTime: a.settings.AskEveryTime,
		PairedOnly:   a.settings.PairedOnly,
		OwnPort:      a.port,
		WebClients:   a.origins,
		DebugPort:    a.debugPort.number,
		Fault:        a.storeFault,
	}
	a.mu.Unlock()
	a.gate.SetPolicy(policy)
}
