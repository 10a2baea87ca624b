package bridge

import (
	"fmt"
	"log/slog"

	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/consent"
)

// CommandQuit has the app quit, as an installer needs.
const CommandQuit = "quit"

// settleIn brings what an earlier version or an earlier login left in the home up to date.
func (a *App) settleIn() {
	if err := setup.Refresh(a.options.Home); err != nil {
		slog.Error("cannot refresh the relay and the extension", "error", err)
	}
	if err := setup.NoteSession(a.options.Home); err != nil {
		slog.Warn("a client may be unable to start the app or reach the keyring", "error", err)
	}
	_ = a.EndTour() // one that a crash cut short; a damaged database is reported elsewhere
}

// startedAgainAs notes the version of a second start. After an upgrade, the user would else take this app for the new one.
func (a *App) startedAgainAs(version string) {
	if version == "" || version == Version {
		return
	}
	defer a.watchers.notify()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.versionFault = fmt.Sprintf("You started version %s, but version %s was running already. Quit Tabwarden and start it again.", consent.Plain(version, 20), Version)
}
