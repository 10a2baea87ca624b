package setup_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestConnectAsksTheRunningAppAndWritesWhatWorks(t *testing.T) {
	t.Parallel()
	n := newNewcomer(t)
	const before = `{"mcpServers": {"chrome-mcp-server": {"url": "http://127.0.0.1:12306/mcp"}}}`
	config := n.write(".cursor/mcp.json", before)
	a := harness.Serve(t, n.Home)
	defer a.Quit()

	a.User(harness.Always("deny"))
	check.Contains(t, n.run("client", "connect", "cursor", "--dry-run"), `+   "tabwarden": {`, "--replace-mcp-chrome")
	refusal, code := n.try("client", "connect", "cursor")
	check.Contains(t, refusal, "denied")
	check.Equal(t, "after a dry run and a denial",
		fmt.Sprint(code, len(a.Asked()), string(check.Must(os.ReadFile(config)))), fmt.Sprint(1, 1, before))

	a.User(harness.Always("once"))
	check.Contains(t, n.run("client", "connect", "cursor", "--replace-mcp-chrome"), "is kept in",
		"the token is in the file", "Cursor is set up")
	check.Lacks(t, string(check.Must(os.ReadFile(config))), "chrome-mcp-server")
	check.Contains(t, harness.StartAsConfigured(t, check.Must(os.ReadFile(config)), n.user), "serverInfo")
	check.Contains(t, n.run("client", "list"), "Cursor  last seen")

	n.run("client", "connect", "cursor")
	check.Contains(t, a.Asked()[1].Action, "the token of the client “Cursor”")
	check.Contains(t, harness.StartAsConfigured(t, []byte(n.Home.Run(t, "client", "connect", "other", "--name", "Cherry")),
		n.user), "serverInfo")
}

func TestUninstallRemovesWhatWasRegisteredAndKeepsDataUnlessTold(t *testing.T) {
	t.Parallel()
	n := newNewcomer(t)
	const before = "# mine\r\nmodel = \"x\"\r\n"
	config := n.write(".codex/config.toml", before)
	n.write(".config/chromium/Local State", "{}")
	n.run("install")
	n.run("client", "connect", "codex")
	theirs := filepath.Join(string(n.Home), "notes.txt")
	check.NoError(t, os.WriteFile(theirs, nil, 0o600))
	a := harness.Serve(t, n.Home)
	defer a.Quit()

	check.Contains(t, n.run("uninstall"), "Removed the relay from: chromium", "Removed the entry from Codex",
		"Your data stays")
	check.Equal(t, "the configuration", string(check.Must(os.ReadFile(config))), before)
	check.Equal(t, "manifests",
		len(check.Must(os.ReadDir(filepath.Join(n.user, ".config/chromium/NativeMessagingHosts")))), 0)
	check.Contains(t, n.run("client", "list"), "Codex")

	check.NoError(t, os.MkdirAll(filepath.Join(string(n.Home), "unsaved-flows"), 0o700))
	check.Contains(t, n.run("uninstall", "--delete-data"), "Deleted your data")
	<-a.Exited
	check.Equal(t, "what is left", fmt.Sprint(check.Must(filepath.Glob(filepath.Join(string(n.Home), "*")))),
		"["+theirs+"]")
	check.NoError(t, os.Remove(theirs))
	n.run("client", "add", "Someone")
	n.run("uninstall", "--delete-data")
	_, err := os.Stat(string(n.Home))
	check.Equal(t, "an emptied home is gone", errors.Is(err, fs.ErrNotExist), true)
}

func TestAnUpgradeRefreshesTheRelayAndReloadsTheExtension(t *testing.T) {
	t.Parallel()
	n := newNewcomer(t)
	profile := harness.TempDir("profile")
	n.run("install", "--user-data-dir", profile)
	// The home as an earlier version left it, in a browser whose user has switched Developer mode on.
	manifest := filepath.Join(string(n.Home), "extension", "manifest.json")
	relay := filepath.Join(string(n.Home), "bin", "tabwarden-relay")
	check.NoError(t, os.WriteFile(manifest,
		[]byte(strings.Replace(string(check.Must(os.ReadFile(manifest))), bridge.Version, "0.0.1", 1)), 0o600))
	check.NoError(t, os.WriteFile(filepath.Join(string(n.Home), "extension", "stamp.js"),
		[]byte(`export const STAMP = "old";`), 0o600))
	check.NoError(t, os.WriteFile(relay, append(check.Must(os.ReadFile(relay)), "old"...), 0o700))
	newcomer{t: t, user: profile}.write("Default/Preferences", `{"extensions":{"ui":{"developer_mode":true}}}`)
	browser := harness.StartChromium(t, n.Home, harness.ChromiumOptions{Profile: profile})
	defer browser.Kill()
	check.Equal(t, "the version that runs", browser.Chrome(t, `chrome.runtime.getManifest().version`), `"0.0.1"`)
	check.Eventually(t, "the old relay has started", func() bool { return harness.RelayOf(n.Home) != 0 })

	a := harness.Serve(t, n.Home)
	defer a.Quit()
	n.AwaitBrowsers(t, 1)
	check.Equal(t, "the version that connected", n.Status().Extensions[0].Version, bridge.Version)
	check.Equal(t, "the size of the relay that runs",
		check.Must(os.Stat(fmt.Sprint("/proc/", harness.RelayOf(n.Home), "/exe"))).Size(),
		check.Must(os.Stat(harness.Binary)).Size())
	harness.Connect(t, a.Endpoint, "").OK("get_windows_and_tabs", nil)
}
