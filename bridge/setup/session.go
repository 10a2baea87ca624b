package setup

import (
	"os"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/home"
)

// sessionVariables lead to the screen and the keyring on Linux, and choose the language. Most clients start a server without them.
var sessionVariables = []string{"DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "LANG", "LANGUAGE"}

func inSession() bool {
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "" || os.Getenv("DBUS_SESSION_BUS_ADDRESS") != ""
}

// NoteSession records how this process reaches the desktop, if it does, for [JoinSession].
func NoteSession(dir home.Dir) error {
	if !inSession() {
		return nil
	}
	var variables []string
	for _, name := range sessionVariables {
		if value := os.Getenv(name); value != "" {
			variables = append(variables, name+"="+value)
		}
	}
	return writeList(dir.Session(), variables)
}

// JoinSession gives a process that was started with no desktop the one that was last noted.
func JoinSession(dir home.Dir) {
	if inSession() {
		return
	}
	variables, _ := readList[string](dir.Session())
	for _, variable := range variables {
		if name, value, _ := strings.Cut(variable, "="); slices.Contains(sessionVariables, name) && os.Getenv(name) == "" {
			_ = os.Setenv(name, value)
		}
	}
}
