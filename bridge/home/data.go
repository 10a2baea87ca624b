package home

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Data lists what Tabwarden keeps in the home for itself. A home may be a folder with other things in it, so this goes by name.
func (d Dir) Data() (paths []string) {
	if _, err := os.Stat(d.Database()); err != nil {
		return nil // it never was a home
	}
	ours := []string{
		d.Connections(), d.Backups(), d.Session(), d.StartLog(), d.Report(), d.Log(), d.Run(), d.CleanProfiles(),
		d.Model(), d.AssistantParts(), d.Chats(), d.UnsavedFlows(), d.join("cache"),
	}
	entries, _ := os.ReadDir(string(d))
	for _, e := range entries {
		database, _ := filepath.Match("tabwarden.db*", e.Name())
		oldLog, _ := filepath.Match("tabwarden-*T*.log", e.Name())
		if database || oldLog || slices.Contains(ours, d.join(e.Name())) {
			paths = append(paths, d.join(e.Name()))
		}
	}
	return paths
}

// Delete removes the [Dir.Data], and the folder if that leaves it empty. It calls unlock once the data is gone.
func (d Dir) Delete(unlock func()) (err error) {
	for _, path := range d.Data() {
		if path != d.Database() {
			err = errors.Join(err, os.RemoveAll(path))
		}
	}
	if err == nil { // last, so that after a failure it still is a home, and this can be tried again
		err = os.RemoveAll(d.Database())
	}
	unlock()
	if failure := os.Remove(d.join("lock")); !errors.Is(failure, fs.ErrNotExist) {
		err = errors.Join(err, failure)
	}
	_ = os.Remove(string(d))
	return err
}
