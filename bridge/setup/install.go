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

type hostManifest struct {
	Name           string   `json:"name"`
	Description    string   `json:"description"`
	Path           string   `json:"path"`
	Type           string   `json:"type"`
	AllowedOrigins []string `json:"allowed_origins"`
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
	manifest, err := json.MarshalIndent(hostManifest{
		Name: extension.Host, Description: "Tabwarden's relay", Path: dir.Relay(), Type: "stdio",
		AllowedOrigins: []string{"chrome-extension://" + extension.ID + "/"},
	}, "", "  ")
	if err != nil {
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
		if err := register(p, dir, manifest); err != nil {
			return names, fmt.Errorf("cannot register with %s: %w", p.Name, err)
		}
		names = append(names, p.Name)
	}
	return names, nil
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
		if leadsHere(p, dir) { // another home may have taken the place since
			if err := unregister(p); err != nil {
				return names, err
			}
			names = append(names, p.Name)
		}
		known = slices.DeleteFunc(known, func(k place) bool { return k.Location == p.Location })
	}
	if len(known) > 0 {
		return names, saveRegistrations(dir, known)
	}
	if _, err := os.Stat(dir.Registrations()); err != nil {
		return names, nil //nolint:nilerr // nothing was ever installed here, so nothing here is ours to delete
	}
	return names, errors.Join(os.RemoveAll(dir.Relay()), os.RemoveAll(dir.Extension()), os.Remove(dir.Registrations()))
}

// Installed reports whether some browser would start this home's relay.
func Installed(dir home.Dir) bool {
	known, _ := registrations(dir)
	_, noRelay := os.Stat(dir.Relay())
	return noRelay == nil && slices.ContainsFunc(known, func(p place) bool { return leadsHere(p, dir) })
}

func leadsHere(p place, dir home.Dir) bool {
	var manifest hostManifest
	data, err := registeredManifest(p)
	return err == nil && json.Unmarshal(data, &manifest) == nil && manifest.Path == dir.Relay()
}

func registrations(dir home.Dir) (known []place, err error) {
	data, err := os.ReadFile(dir.Registrations())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &known); err != nil {
		return nil, fmt.Errorf("%s is damaged (%w); delete it and install again", dir.Registrations(), err)
	}
	return known, nil
}

func saveRegistrations(dir home.Dir, known []place) error {
	data, err := json.MarshalIndent(known, "", "  ")
	if err != nil {
		return err
	}
	return writeFile(dir.Registrations(), data, 0o600)
}
