//go:build linux

package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Clients start a server without the variables that lead to the screen and the keyring.
func TestDesktopClientWithABareEnvironmentStartsTheApp(t *testing.T) {
	d, h := newDesktop(t), newHome()
	keyring := d.command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	keyring.Env, keyring.Stdin = append(slices.Clone(d.env), "XDG_RUNTIME_DIR="+t.TempDir()), strings.NewReader("password")
	t.Cleanup(launch(t, keyring).quit)
	d.until("the keyring", func() bool {
		locked, err := d.bus.Object("org.freedesktop.secrets", "/org/freedesktop/secrets/collection/login").GetProperty("org.freedesktop.Secret.Collection.Locked")
		return err == nil && locked.Value() == false
	})
	equal(t, "connect", d.exit(d.start(h, "", "client", "connect", "gemini", "--port", "0")), 0)
	config := must(os.ReadFile(filepath.Join(d.user, ".gemini", "settings.json")))
	lacks(t, string(config), "TABWARDEN_TOKEN")

	t.Cleanup(func() { h.run(t, "quit") })
	contains(t, startAsConfigured(t, config, d.user), "serverInfo")
	d.window(mainTitle)
	contains(t, h.run(t, "client", "list"), "Gemini CLI  last seen")
	h.run(t, "quit")
	equal(t, "running after quit", h.status().Running, false)
}
