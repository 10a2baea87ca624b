package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/extension"
)

// ExtensionOrigin is that of the unpacked extension. Browsers may start the relay for it, and for a store's copy.
const ExtensionOrigin = "chrome-extension://" + extension.ID + "/"

type hostManifest struct {
	Name           string   `json:"name"`
	Description    string   `json:"description"`
	Path           string   `json:"path"`
	Type           string   `json:"type"`
	AllowedOrigins []string `json:"allowed_origins"`
}

func newHostManifest(dir home.Dir, extensionIDs []string) hostManifest {
	m := hostManifest{Name: extension.Host, Description: "Tabwarden's relay", Path: dir.Relay(), Type: "stdio"}
	for _, id := range extensionIDs {
		m.AllowedOrigins = append(m.AllowedOrigins, "chrome-extension://"+id+"/")
	}
	return m
}

func (m hostManifest) registerAt(p place, dir home.Dir) error {
	data, err := json.MarshalIndent(m, "", "  ")
	if err == nil {
		err = register(p, dir, data)
	}
	if err != nil {
		return fmt.Errorf("cannot register with %s: %w", p.Name, err)
	}
	return nil
}

// Install copies the relay and the extension into the home, registers the relay with the
// target's browsers, and returns their names. Running it again mends and upgrades.
func Install(dir home.Dir, target Target) ([]string, error) {
	places, err := target.places()
	if err != nil {
		return nil, err
	}
	known, err := registrations(dir)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(copyRelay(dir), unpackExtension(dir)); err != nil {
		return nil, err
	}
	var names []string
	for _, p := range places {
		if !slices.Contains(known, p) {
			known = append(known, p)
		}
		// The note comes first, so that Uninstall knows of everything that may have been written.
		if err := saveRegistrations(dir, known); err != nil {
			return names, err
		}
		if err := newHostManifest(dir, extension.IDs()).registerAt(p, dir); err != nil {
			return names, err
		}
		names = append(names, p.Name)
	}
	return slices.Compact(names), nil
}

// Refresh brings the relay, its manifests and the unpacked extension, if they are installed, up to this program's.
// An extension that runs from the folder then reloads itself.
func Refresh(dir home.Dir) error {
	if !exists(dir.Registrations()) {
		return nil
	}
	var relayErr error
	if !relayIsCurrent(dir) {
		relayErr = copyRelay(dir)
	}
	return errors.Join(relayErr, unpackExtension(dir), refreshOrigins(dir, extension.IDs()))
}

// refreshOrigins rewrites the home's manifests that admit other extensions than these, as an older version's may.
func refreshOrigins(dir home.Dir, extensionIDs []string) error {
	wanted := newHostManifest(dir, extensionIDs)
	known, err := registrations(dir)
	for _, p := range known {
		found, state := readManifest(p, dir)
		if state == ManifestSound && !slices.Equal(found.AllowedOrigins, wanted.AllowedOrigins) {
			err = errors.Join(err, wanted.registerAt(p, dir))
		}
	}
	return err
}

// Uninstall removes the target's registrations, or all of them, and returns their names. The
// relay and the extension go with the last one. Settings, clients and the log stay.
func Uninstall(dir home.Dir, target Target) ([]string, error) {
	known, err := registrations(dir)
	if err != nil {
		return nil, err
	}
	chosen := slices.Clone(known)
	if target != (Target{}) {
		if chosen, err = target.places(); err != nil {
			return nil, err
		}
	}
	var names []string
	for _, p := range chosen {
		known = slices.DeleteFunc(known, func(k place) bool { return k == p })
		if state := manifestState(p, dir); state == ManifestMissing || state == ManifestForeign {
			continue // another home may have taken the place since
		}
		if !slices.ContainsFunc(known, func(k place) bool { return k.Location == p.Location }) { // some browsers share one
			if err := unregister(p); err != nil {
				return names, err
			}
		}
		names = append(names, p.Name)
	}
	names = slices.Compact(names)
	if len(known) > 0 {
		return names, saveRegistrations(dir, known)
	}
	if !exists(dir.Registrations()) {
		return names, nil // nothing was ever installed here, so nothing here is ours to delete
	}
	if err := errors.Join(removeRelay(dir), os.RemoveAll(dir.Extension())); err != nil {
		return names, err // the note stays, so that this can be tried again
	}
	return names, os.Remove(dir.Registrations())
}

// Installed reports whether some browser would start this home's relay.
func Installed(dir home.Dir) bool {
	known, _ := registrations(dir)
	return exists(dir.Relay()) && slices.ContainsFunc(known, func(p place) bool { return manifestState(p, dir) == ManifestSound })
}

// A ManifestState says what a browser finds where it looks for the relay.
type ManifestState int

// The states of a manifest.
const (
	ManifestMissing ManifestState = iota
	ManifestDamaged
	ManifestForeign // it leads to the relay of another home
	ManifestSound
)

func manifestState(p place, dir home.Dir) ManifestState {
	_, state := readManifest(p, dir)
	return state
}

func readManifest(p place, dir home.Dir) (m hostManifest, state ManifestState) {
	switch data, err := registeredManifest(p); {
	case errors.Is(err, fs.ErrNotExist):
		return m, ManifestMissing
	case err != nil || json.Unmarshal(data, &m) != nil:
		return m, ManifestDamaged
	case m.Path != dir.Relay():
		return m, ManifestForeign
	case m.Name != extension.Host || m.Type != "stdio" || !slices.Contains(m.AllowedOrigins, ExtensionOrigin):
		return m, ManifestDamaged
	}
	return m, ManifestSound
}

func registrations(dir home.Dir) ([]place, error) { return readList[place](dir.Registrations()) }

func saveRegistrations(dir home.Dir, known []place) error {
	return writeList(dir.Registrations(), known)
}
