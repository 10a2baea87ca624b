package parts

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/internal/download"
)

// The mirrors are files and not settings, so that a command can change them whether or not the app runs.
const (
	mirrorFile    = "mirror.txt"
	hubMirrorFile = "hub-mirror.txt"
)

// Mirror returns the address or the folder that runtimes are taken from. It is empty for their makers' own servers.
func (s Store) Mirror() string { return s.readMirror(mirrorFile) }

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
	return s.writeMirror(mirrorFile, mirror)
}

// HubMirror returns the address of the user's mirror of Hugging Face, or "". The model for search comes from there too.
func (s Store) HubMirror() string { return s.readMirror(hubMirrorFile) }

// SetHubMirror changes what [Store.HubMirror] returns.
func (s Store) SetHubMirror(mirror string) error {
	if mirror != "" && !isAddress(mirror) {
		return fmt.Errorf("%q is not the address of a mirror; give one such as https://mirror.example.com", mirror)
	}
	return s.writeMirror(hubMirrorFile, mirror)
}

// Hub returns the address that models are taken from, whether or not that is a mirror.
func (s Store) Hub() string { return download.Hub(s.HubMirror()) }

func (s Store) readMirror(file string) string {
	text, _ := os.ReadFile(s.path(file))
	return string(text)
}

func (s Store) writeMirror(file, mirror string) error {
	return s.locked(func() error { return os.WriteFile(s.path(file), []byte(mirror), 0o600) })
}

// isAddress reports whether a mirror is an address to which the path of a file can be added.
func isAddress(mirror string) bool {
	address, err := url.Parse(mirror)
	if err != nil || address.Hostname() == "" || strings.ContainsAny(mirror, "?#") {
		return false
	}
	return address.Scheme == "http" || address.Scheme == "https"
}
