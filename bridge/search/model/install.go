package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/internal/download"
	"github.com/tabwarden/tabwarden/bridge/search/internal/bert"
)

const manifestFile = "manifest.json"

var errBusy = errors.New("a model is being fetched already; wait for that, or cancel it")

// A manifest lies beside the installed model's files, and says what they must be.
type manifest struct {
	Name      string    `json:"name"`
	Installed time.Time `json:"installed"`
	Files     []File    `json:"files"`
}

func (m *Model) current() string { return filepath.Join(m.dir, "current") }

// intact returns the manifest of the installed model, if every file is as it was installed.
func (m *Model) intact() (found manifest, err error) {
	found, err = m.manifest()
	if err != nil {
		return found, err
	}
	for _, f := range found.Files {
		err = cmp.Or(err, f.check(m.current()))
	}
	return found, err
}

func (m *Model) manifest() (found manifest, err error) {
	data, err := os.ReadFile(filepath.Join(m.current(), manifestFile))
	if err == nil && json.Unmarshal(data, &found) != nil {
		err = fmt.Errorf("%s is not valid", manifestFile)
	}
	return found, err
}

func (m *Model) has(s Source) bool {
	found, err := m.intact()
	return err == nil && slices.Equal(found.Files, s.Files)
}

// describe copies a file to a writer, and returns its size and checksum.
func describe(path string, copyTo io.Writer) (File, error) {
	size, sum, err := download.Checksum(path, copyTo)
	return File{filepath.Base(path), size, sum}, err
}

func (f File) check(dir string) error {
	switch found, err := describe(filepath.Join(dir, f.Name), io.Discard); {
	case err != nil:
		return fmt.Errorf("%s cannot be read", f.Name)
	case found != f:
		return fmt.Errorf("%s has the wrong checksum", f.Name)
	}
	return nil
}

// Import copies a model from a folder, as Hugging Face or sentence-transformers lay it out, in place of the present one.
func (m *Model) Import(ctx context.Context, folder string) error {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return err
	}
	return m.install(ctx, filepath.Base(folder), "import", func(dir string) (files []File, err error) {
		if err := cmp.Or(os.RemoveAll(dir), os.Mkdir(dir, 0o700)); err != nil {
			return nil, err
		}
		for _, name := range []string{bert.ConfigFile, bert.TokenizerFile, bert.WeightsFile} {
			from := filepath.Join(folder, name)
			if _, err := os.Stat(from); err != nil {
				return nil, errors.Join(fmt.Errorf("there is no %s in %s", name, folder), os.RemoveAll(dir))
			}
			f, err := copyFile(from, filepath.Join(dir, name))
			if err != nil {
				return nil, err
			}
			files = append(files, f)
		}
		return files, nil
	})
}

func copyFile(from, to string) (File, error) {
	out, err := os.Create(to)
	if err != nil {
		return File{}, err
	}
	f, err := describe(from, out)
	f.Name = filepath.Base(to)
	return f, errors.Join(err, out.Close())
}

func (m *Model) locked(change func() error) error { return download.Locked(m.dir, errBusy, change) }

// install has fill put a model's files in a folder of their own, tries them, and only then makes that the current one.
func (m *Model) install(ctx context.Context, name, folder string, fill func(dir string) ([]File, error)) error {
	m.removal.RLock()
	defer m.removal.RUnlock()
	return m.locked(func() error {
		dir, old := filepath.Join(m.dir, folder), filepath.Join(m.dir, "old")
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
		files, err := fill(dir)
		if err != nil {
			return err
		}
		encoder, err := bert.Load(dir)
		if err == nil {
			_, err = encoder.Embed(ctx, "A first sentence.")
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			return errors.Join(fmt.Errorf("this model cannot be used: %w", err), os.RemoveAll(dir))
		}
		data, err := json.MarshalIndent(manifest{name, time.Now(), files}, "", "  ")
		if err := cmp.Or(err, os.WriteFile(filepath.Join(dir, manifestFile), data, 0o600), os.RemoveAll(old)); err != nil {
			return err
		}
		if err := os.Rename(m.current(), old); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := os.Rename(dir, m.current()); err != nil {
			_ = os.Rename(old, m.current())
			return err
		}
		return os.RemoveAll(old)
	})
}

// Remove deletes the model and any unfinished download. Searches then go by keywords.
func (m *Model) Remove() error {
	if !m.removal.TryLock() {
		return errBusy
	}
	defer m.removal.Unlock()
	return m.locked(func() error {
		entries, err := os.ReadDir(m.dir)
		for _, entry := range entries {
			if entry.IsDir() {
				err = errors.Join(err, os.RemoveAll(filepath.Join(m.dir, entry.Name())))
			}
		}
		m.unload()
		return err
	})
}
