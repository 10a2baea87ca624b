package setup

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/extension"
)

// copyRelay gives browsers a path that stays valid when this binary is moved or was only a temporary build.
func copyRelay(dir home.Dir) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return err
	}
	// Windows will not replace a running program, but lets it be renamed.
	old := dir.Relay() + ".old"
	_ = os.Rename(dir.Relay(), old)
	if err := writeFile(dir.Relay(), program, 0o700); err != nil {
		_ = os.Rename(old, dir.Relay())
		return err
	}
	_ = os.Remove(old)
	return nil
}

func unpackExtension(dir home.Dir) error {
	return fs.WalkDir(extension.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := extension.Files.ReadFile(name)
		if err != nil {
			return err
		}
		return writeFile(filepath.Join(dir.Extension(), name), data, 0o600)
	})
}

// writeFile replaces a file in one step, so that a browser never reads half of it.
func writeFile(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".tabwarden-*")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.Write(data)
	if err := errors.Join(err, temp.Chmod(mode), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
