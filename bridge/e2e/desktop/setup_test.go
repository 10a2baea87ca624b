package desktop_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// Clients start a server without the variables that lead to the screen and the keyring.
func TestDesktopClientWithABareEnvironmentStartsTheApp(t *testing.T) {
	t.Parallel()
	d := harness.NewDesktop(t)
	h := harness.NewHome()
	keyring := d.Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	keyring.Env = append(slices.Clone(d.Env), "XDG_RUNTIME_DIR="+t.TempDir())
	keyring.Stdin = strings.NewReader("password")
	t.Cleanup(harness.Launch(t, keyring).Quit)
	d.Until("the keyring", func() bool {
		locked, err := d.Bus.Object("org.freedesktop.secrets",
			"/org/freedesktop/secrets/collection/login").GetProperty("org.freedesktop.Secret.Collection.Locked")
		return err == nil && locked.Value() == false
	})
	check.Equal(t, "connect", d.Exit(d.Start(h, "", "client", "connect", "gemini", "--port", "0")), 0)
	config := check.Must(os.ReadFile(filepath.Join(d.User, ".gemini", "settings.json")))
	check.Lacks(t, string(config), "TABWARDEN_TOKEN")

	t.Cleanup(func() { h.Run(t, "quit") })
	check.Contains(t, harness.StartAsConfigured(t, config, d.User), "serverInfo")
	d.Window(harness.MainTitle)
	check.Contains(t, h.Run(t, "client", "list"), "Gemini CLI  last seen")
	h.Run(t, "quit")
	check.Equal(t, "running after quit", h.Status().Running, false)
}
