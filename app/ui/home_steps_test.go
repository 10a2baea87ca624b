package ui

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2/widget"
	"github.com/adrg/xdg"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/bridge/native"
)

// newUserFolder keeps a test away from the developer's own browsers, clients and login items.
func newUserFolder(tb testing.TB) {
	tb.Cleanup(xdg.Reload)
	tb.Setenv("HOME", tb.TempDir())
	for _, name := range []string{"XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"} {
		tb.Setenv(name, "")
	}
	xdg.Reload()
}

func (u user) owns(path, content string) string {
	path = filepath.Join(xdg.Home, path)
	must(u.tb, os.MkdirAll(filepath.Dir(path), 0o700))
	must(u.tb, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestOnlyTickedBrowsersAreRegistered(t *testing.T) {
	t.Setenv("PATH", "")
	u := start(t, "Home", newHome(t, nil), 0)
	u.await("No Chrome, Chromium, Edge, Brave or Vivaldi was found")
	u.owns(".config/chromium/Local State", "{}")
	u.owns(".config/vivaldi/Local State", "{}")
	u.owns(".var/app/com.google.Chrome/x", "")
	u.click("Home")
	u.await("Chrome is installed as a Flatpak")
	registered := func() string {
		manifests, _ := filepath.Glob(filepath.Join(xdg.ConfigHome, "*", "NativeMessagingHosts", "*"))
		return strings.Join(manifests, " ")
	}
	u.click("Vivaldi", "Register")
	u.await(u.app.ExtensionFolder())
	if got := registered(); !strings.Contains(got, "vivaldi") || strings.Contains(got, "chromium") {
		t.Errorf("registered: %s", got)
	}
	u.click("Choose browsers…", "Vivaldi", "Chromium", "Save")
	u.await("once for each profile")
	if got := registered(); strings.Contains(got, "vivaldi") || !strings.Contains(got, "chromium") {
		t.Errorf("registered: %s", got)
	}

	must(t, os.Remove(registered()))
	u.click("Done", "Run a check-up")
	u.await("host manifest is gone")
	u.click("Mend")
	u.await("A browser knows where the relay is")
}

func TestConnectingAClientShowsTheChangeAndTicksTheStep(t *testing.T) {
	t.Setenv("PATH", "")
	u := start(t, "Home", newHome(t, nil), 0)
	config := u.owns(".cursor/mcp.json", `{"mcpServers": {"old": {"url": "http://localhost:12306/mcp"}`)
	u.click("Connect a client…", "Connect…")
	u.await("was left as it is: it is not valid JSON")
	u.owns(".cursor/mcp.json", `{"mcpServers": {"old": {"url": "http://localhost:12306/mcp"}}}`)
	u.click("Close", "Connect a client…", "Connect…")
	u.await("Its token goes into your keyring")
	if !uitest.All[*widget.Check](u.top())[0].Checked {
		t.Error("replacing mcp-chrome is not offered")
	}
	u.click("Connect")
	u.await("Cursor is set up")
	u.await("Waiting for Cursor")
	text, _ := os.ReadFile(config)
	if !json.Valid(text) || strings.Contains(string(text), "12306") || !strings.Contains(string(text), `"stdio"`) {
		t.Errorf("the configuration is %s", text)
	}

	token, err := u.app.RenewToken("Cursor")
	must(t, err)
	conn, err := native.Dial(u.home, native.Greeting{Role: native.RoleStdio, Token: token.Value})
	must(t, err)
	defer conn.Close()
	must(t, conn.Write([]byte(`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18"}}`)))
	u.await("Connected: Cursor")
	u.click("Hide these steps")
	u.await("Active clients")
}
