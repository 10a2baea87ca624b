// Package home says where one installation keeps its files.
package home

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"
)

// A Dir is the absolute path of a home.
type Dir string

// ErrRunning is returned by [Dir.Lock] when another process has the home.
var ErrRunning = errors.New("another Tabwarden is running with this home")

// Find returns the home named by the flag, else by TABWARDEN_HOME, else the user's default one.
func Find(flag string) (Dir, error) {
	dir, err := filepath.Abs(cmp.Or(flag, os.Getenv("TABWARDEN_HOME"), string(standard())))
	return Dir(dir), err
}

func standard() Dir { return Dir(filepath.Join(xdg.DataHome, "tabwarden")) }

// OfRelay returns the home whose [Dir.Relay] is the given executable. A browser passes a relay no arguments of ours.
func OfRelay(executable string) Dir { return Dir(filepath.Dir(filepath.Dir(executable))) }

// Create makes the folder, for its owner alone, if it is missing.
func (d Dir) Create() error {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return fmt.Errorf("cannot create the home: %w", err)
	}
	return nil
}

// Lock claims the home for this process until unlock is called or the process ends.
func (d Dir) Lock() (unlock func(), err error) {
	if err := d.Create(); err != nil {
		return nil, err
	}
	lock := flock.New(d.join("lock"))
	switch held, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("cannot lock the home: %w", err)
	case !held:
		return nil, ErrRunning
	}
	return func() { _ = lock.Close() }, nil
}

func (d Dir) join(names ...string) string {
	return filepath.Join(append([]string{string(d)}, names...)...)
}

// Database is the SQLite file.
func (d Dir) Database() string { return d.join("tabwarden.db") }

// Extension is the folder that the user loads unpacked.
func (d Dir) Extension() string { return d.join("extension") }

// Registrations lists what "tabwarden install" registered outside the home.
func (d Dir) Registrations() string { return d.join("registrations.json") }

// Log takes the messages of the app.
func (d Dir) Log() string { return d.join("tabwarden.log") }

// CleanProfiles holds the throwaway profiles of the clean browsers that are running.
func (d Dir) CleanProfiles() string { return d.join("clean-browser-profiles") }

// Model is the folder of the model for searching by meaning.
func (d Dir) Model() string { return d.join("model") }

// AssistantParts is the folder of the assistant's own model and runtimes.
func (d Dir) AssistantParts() string { return d.join("assistant-parts") }

// Chats is the folder of the assistant's chats and their documents.
func (d Dir) Chats() string { return d.join("assistant-chats") }

// UnsavedFlows is the folder of the edits that the flow editor has not saved.
func (d Dir) UnsavedFlows() string { return d.join("unsaved-flows") }

// Run is the owner-only folder of the socket.
func (d Dir) Run() string { return d.join("run") }

// Relay is the copy of the binary that browsers start.
func (d Dir) Relay() string {
	if runtime.GOOS == "windows" {
		return d.join("bin", "tabwarden-relay.exe")
	}
	return d.join("bin", "tabwarden-relay")
}

// Downloads is where tools save files. A home that the user chose keeps them inside itself.
func (d Dir) Downloads() string {
	if d == standard() {
		return xdg.UserDirs.Download
	}
	return d.join("downloads")
}
