package doctor

// What a browser's user data folder tells. macOS 27 refuses to let other apps read it, and then nothing can be told.

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/extension"
)

// profiles lists the profiles of a folder by how the extension stands in them.
type profiles struct {
	enabled, disabled []string
	// refusal is the system's, if it kept some of the folder from being read.
	refusal error
}

func readProfiles(folder fs.FS) (found profiles) {
	noteRefusal := func(err error) {
		if errors.Is(err, fs.ErrPermission) {
			found.refusal = err
		}
	}
	entries, err := fs.ReadDir(folder, ".")
	noteRefusal(err)
	for _, entry := range entries {
		var states []extensionState
		for _, file := range []string{"Secure Preferences", "Preferences"} {
			data, err := fs.ReadFile(folder, path.Join(entry.Name(), file))
			noteRefusal(err)
			states = append(states, statesIn(data)...)
		}
		if slices.ContainsFunc(states, extensionState.isOn) {
			found.enabled = append(found.enabled, entry.Name())
		} else if len(states) > 0 {
			found.disabled = append(found.disabled, entry.Name())
		}
	}
	return found
}

// An extensionState is what a profile's preferences say of one extension.
type extensionState struct {
	Path string
	// DisableReasons is a number in older browsers, and a list in newer ones.
	DisableReasons json.RawMessage `json:"disable_reasons"`
}

func (s extensionState) isOn() bool {
	return !strings.ContainsAny(string(s.DisableReasons), "123456789")
}

// statesIn returns the state of each copy of our extension in a file of preferences.
func statesIn(data []byte) (states []extensionState) {
	var preferences struct {
		Extensions struct{ Settings map[string]extensionState }
	}
	_ = json.Unmarshal(data, &preferences)
	for _, id := range extension.IDs() {
		if state := preferences.Extensions.Settings[id]; state.Path != "" {
			states = append(states, state)
		}
	}
	return states
}

// findLock looks for the lock that a running browser keeps in its folder.
func findLock(folder fs.FS) (found, refused bool) {
	for _, lock := range []string{"SingletonLock", "lockfile"} {
		_, err := fs.Lstat(folder, lock)
		found = found || err == nil
		refused = refused || errors.Is(err, fs.ErrPermission)
	}
	return found, refused
}
