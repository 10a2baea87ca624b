package setup

import (
	"os"
	"path/filepath"

	"golang.org/x/sys/windows/registry"

	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/extension"
)

func location(b browser, _ string) string {
	return `Software\` + b.registry + `\NativeMessagingHosts\` + extension.Host
}

func register(p place, dir home.Dir, manifest []byte) error {
	path := filepath.Join(filepath.Dir(dir.Relay()), extension.Host+".json")
	if err := writeFile(path, manifest, 0o600); err != nil {
		return err
	}
	key, _, err := registry.CreateKey(registry.CURRENT_USER, p.Location, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return key.SetStringValue("", path)
}

func registeredManifest(p place) ([]byte, error) {
	key, err := registry.OpenKey(registry.CURRENT_USER, p.Location, registry.QUERY_VALUE)
	if err != nil {
		return nil, err
	}
	defer key.Close()
	path, _, err := key.GetStringValue("")
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func unregister(p place) error { return registry.DeleteKey(registry.CURRENT_USER, p.Location) }
