// Package parts keeps what the assistant runs in the browser and Tabwarden does not build in:
// a chat model, and the runtimes for that and for Python.
package parts

import (
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/internal/download"
)

const mirrorFile = "mirror.txt"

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
	beside := filepath.Dir(program)
	return Store{dir: dir, packaged: []string{
		filepath.Join(beside, "runtimes"),                             // Windows
		filepath.Join(beside, "..", "Resources", "runtimes"),          // macOS
		filepath.Join(beside, "..", "share", "tabwarden", "runtimes"), // Linux
	}}
}

func (s Store) path(name string) string { return filepath.Join(s.dir, name) }

// Mirror returns the address or the folder that runtimes are taken from. It is empty for their makers' own servers.
func (s Store) Mirror() string {
	text, _ := os.ReadFile(s.path(mirrorFile))
	return string(text)
}

// SetMirror changes what [Store.Mirror] returns.
func (s Store) SetMirror(mirror string) (err error) {
	if mirror != "" && !isAddress(mirror) {
		if info, err := os.Stat(mirror); err != nil || !info.IsDir() {
			return fmt.Errorf("%q is neither an http or https address nor a folder", mirror)
		}
		mirror, err = filepath.Abs(mirror)
		if err != nil {
			return err
		}
	}
	return s.locked(func() error { return os.WriteFile(s.path(mirrorFile), []byte(mirror), 0o600) })
}

func isAddress(mirror string) bool {
	address, err := url.Parse(mirror)
	return err == nil && strings.HasPrefix(address.Scheme, "http") && address.Host != ""
}

func (s Store) locked(change func() error) error { return download.Locked(s.dir, errBusy, change) }
