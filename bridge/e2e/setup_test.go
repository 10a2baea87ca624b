package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge"
)

const initializeLine = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}` + "\n"

// startAsConfigured runs the entry in a configuration as clients do, with hardly any of the user's environment.
func startAsConfigured(t *testing.T, configuration []byte, user string) string {
	t.Helper()
	var config struct {
		MCPServers map[string]struct {
			Command string
			Args    []string
			Env     map[string]string
		}
	}
	check(t, json.Unmarshal(configuration, &config))
	entry := config.MCPServers["tabwarden"]
	cmd := exec.Command(entry.Command, entry.Args...)
	cmd.Env, cmd.Stdin = []string{"HOME=" + user, "PATH="}, strings.NewReader(initializeLine)
	for name, value := range entry.Env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	out, _ := cmd.CombinedOutput()
	return string(out)
}

func TestConnectAsksTheRunningAppAndWritesWhatWorks(t *testing.T) {
	n := newNewcomer(t)
	const before = `{"mcpServers": {"chrome-mcp-server": {"url": "http://127.0.0.1:12306/mcp"}}}`
	config := n.write(".cursor/mcp.json", before)
	a := serve(t, n.home)
	defer a.quit()

	a.user(always("deny"))
	contains(t, n.run("client", "connect", "cursor", "--dry-run"), `+   "tabwarden": {`, "--replace-mcp-chrome")
	refusal, code := n.try("client", "connect", "cursor")
	contains(t, refusal, "denied")
	equal(t, "after a dry run and a denial", fmt.Sprint(code, len(a.asked()), string(must(os.ReadFile(config)))), fmt.Sprint(1, 1, before))

	a.user(always("once"))
	contains(t, n.run("client", "connect", "cursor", "--replace-mcp-chrome"), "is kept in", "the token is in the file", "Cursor is set up")
	lacks(t, string(must(os.ReadFile(config))), "chrome-mcp-server")
	contains(t, startAsConfigured(t, must(os.ReadFile(config)), n.user), "serverInfo")
	contains(t, n.run("client", "list"), "Cursor  last seen")

	n.run("client", "connect", "cursor")
	contains(t, a.asked()[1].Action, "the token of the client “Cursor”")
	contains(t, startAsConfigured(t, []byte(n.home.run(t, "client", "connect", "other", "--name", "Cherry")), n.user), "serverInfo")
}

func TestUninstallRemovesWhatWasRegisteredAndKeepsDataUnlessTold(t *testing.T) {
	n := newNewcomer(t)
	const before = "# mine\r\nmodel = \"x\"\r\n"
	config := n.write(".codex/config.toml", before)
	n.write(".config/chromium/Local State", "{}")
	n.run("install")
	n.run("client", "connect", "codex")
	theirs := filepath.Join(string(n.home), "notes.txt")
	check(t, os.WriteFile(theirs, nil, 0o600))
	a := serve(t, n.home)
	defer a.quit()

	contains(t, n.run("uninstall"), "Removed the relay from: chromium", "Removed the entry from Codex", "Your data stays")
	equal(t, "the configuration", string(must(os.ReadFile(config))), before)
	equal(t, "manifests", len(must(os.ReadDir(filepath.Join(n.user, ".config/chromium/NativeMessagingHosts")))), 0)
	contains(t, n.run("client", "list"), "Codex")

	check(t, os.MkdirAll(filepath.Join(string(n.home), "unsaved-flows"), 0o700))
	contains(t, n.run("uninstall", "--delete-data"), "Deleted your data")
	<-a.exited
	equal(t, "what is left", fmt.Sprint(must(filepath.Glob(filepath.Join(string(n.home), "*")))), "["+theirs+"]")
	check(t, os.Remove(theirs))
	n.run("client", "add", "Someone")
	n.run("uninstall", "--delete-data")
	_, err := os.Stat(string(n.home))
	equal(t, "an emptied home is gone", errors.Is(err, fs.ErrNotExist), true)
}

func TestAnUpgradeRefreshesTheRelayAndReloadsTheExtension(t *testing.T) {
	n, profile := newNewcomer(t), tempDir("profile")
	n.run("install", "--user-data-dir", profile)
	// The home as an earlier version left it, in a browser whose user has switched Developer mode on.
	manifest, relay := filepath.Join(string(n.home), "extension", "manifest.json"), filepath.Join(string(n.home), "bin", "tabwarden-relay")
	check(t, os.WriteFile(manifest, []byte(strings.Replace(string(must(os.ReadFile(manifest))), bridge.Version, "0.0.1", 1)), 0o600))
	check(t, os.WriteFile(filepath.Join(string(n.home), "extension", "stamp.js"), []byte(`export const STAMP = "old";`), 0o600))
	check(t, os.WriteFile(relay, append(must(os.ReadFile(relay)), "old"...), 0o700))
	newcomer{t: t, user: profile}.write("Default/Preferences", `{"extensions":{"ui":{"developer_mode":true}}}`)
	browser := startChromium(t, n.home, chromiumOptions{profile: profile})
	defer browser.kill()
	equal(t, "the version that runs", browser.chrome(t, `chrome.runtime.getManifest().version`), `"0.0.1"`)
	eventually(t, "the old relay has started", func() bool { return relayOf(n.home) != 0 })

	a := serve(t, n.home)
	defer a.quit()
	n.awaitBrowsers(t, 1)
	equal(t, "the version that connected", n.status().Extensions[0].Version, bridge.Version)
	equal(t, "the size of the relay that runs", must(os.Stat(fmt.Sprint("/proc/", relayOf(n.home), "/exe"))).Size(), must(os.Stat(binary)).Size())
	connect(t, a.endpoint, "").ok("get_windows_and_tabs", nil)
}
