//go:build unix

package setup

import (
	"os"
	"path/filepath"

	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/extension"
)

func location(_ browser, userDataDir string) string {
	return filepath.Join(userDataDir, "NativeMessagingHosts", extension.Host+".json")
}

func register(p place, _ home.Dir, manifest []byte) error {
	return writeFile(p.Location, manifest, 0o600)
}

func registeredManifest(p place) ([]byte, error) { return os.ReadFile(p.Location) }

func unregister(p place) error { return os.Remove(p.Location) }
