// Package parts keeps what the assistant runs in the browser and Tabwarden does not build in:
// a chat model, and the runtimes for that and for Python. It also keeps the addresses of the mirrors.
package parts

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/tabwarden/tabwarden/bridge/internal/download"
)

var errBusy = errors.New("a part of the assistant is being fetched already; wait for that, or cancel it")

// A Store is the folder of a home that holds the parts. Another process may change it at any time.
type Store struct {
	dir string
	// packaged lists the folders in which a package of Tabwarden may have put the runtimes.
	packaged []string
}

// In returns the store in a folder, which need not exist.
func In(dir string) Store {
	program, _ := os.Executable()
	if target, err := filepath.EvalSymlinks(program); err == nil { // macOS names a link by which the program was started
		program = target
	}
	beside := filepath.Dir(program)
	return Store{dir: dir, packaged: []string{
		filepath.Join(beside, "runtimes"),                             // Windows
		filepath.Join(beside, "..", "Resources", "runtimes"),          // macOS
		filepath.Join(beside, "..", "share", "tabwarden", "runtimes"), // Linux
	}}
}

func (s Store) path(name string) string { return filepath.Join(s.dir, name) }

func (s Store) locked(change func() error) error { return download.Locked(s.dir, errBusy, change) }
