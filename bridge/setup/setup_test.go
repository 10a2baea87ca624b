//go:build linux

package setup

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/adrg/xdg"

	"github.com/tabwarden/tabwarden/bridge/home"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newUser gives the test an empty user's folder, and a home elsewhere.
func newUser(t *testing.T) Launch {
	t.Cleanup(xdg.Reload)
	t.Setenv("HOME", t.TempDir())
	for _, name := range []string{"PATH", "XDG_CONFIG_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"} {
		t.Setenv(name, "")
	}
	xdg.Reload()
	return Launch{Home: home.Dir(filepath.Join(t.TempDir(), `my "home" 100%`))}
}

func read(path string) string { return string(must(os.ReadFile(path))) }

func TestEveryAppIsWrittenWhereItLooksAndRemovedAgain(t *testing.T) {
	launch := newUser(t)
	for id, want := range map[string][2]string{
		"claude-code":    {".claude.json", `"type": "stdio"`},
		"Claude Desktop": {".config/Claude/claude_desktop_config.json", `"mcpServers"`},
		"cursor":         {".cursor/mcp.json", `"mcpServers"`},
		"VS Code":        {".config/Code/User/mcp.json", `"servers"`},
		"codex-cli":      {".codex/config.toml", `[mcp_servers.tabwarden]`},
		"gemini-cli":     {".gemini/settings.json", `"mcpServers"`},
		"windsurf":       {".codeium/windsurf/mcp_config.json", `"mcpServers"`},
		"lmstudio":       {".lmstudio/mcp.json", `"mcpServers"`},
		"zed":            {".config/zed/settings.json", `"context_servers"`},
		"OpenCode":       {".config/opencode/opencode.json", `"command": [`},
	} {
		app := must(FindApp(id))
		backup := must(Connection{Launch: launch, App: app}.Write())
		if text := read(filepath.Join(xdg.Home, want[0])); app.Found || backup != "" || !strings.Contains(text, want[1]) || !must(FindApp(id)).Found {
			t.Errorf("%+v, with the backup %q, has:\n%s", app, backup, text)
		}
	}
	connections := must(Connections(launch.Home))
	for _, c := range connections {
		if !exists(c.Command) {
			t.Errorf("%s starts %q", c.App.Name, c.Command)
		}
		check(t, c.Disconnect(launch.Home))
		if strings.Contains(read(c.App.Config), "tabwarden") {
			t.Errorf("%s still has an entry", c.App.Name)
		}
	}
	if left := must(Connections(launch.Home)); len(connections) != len(Apps()) || len(left) > 0 {
		t.Errorf("%d were connected, and %d are left", len(connections), len(left))
	}
}

const withMCPChrome = `{
  "mcpServers": {
    "chrome-mcp-server": {"type": "streamableHttp", "url": "http://127.0.0.1:12306/mcp"},
    "piped": {"command": "node", "args": ["/usr/lib/node_modules/mcp-chrome-bridge/dist/mcp/mcp-server-stdio.js"]},
    "wiki": {"url": "http://127.0.0.1:1230/mcp", "headers": {"Authorization": "s3cret"}}
  }
}
`

func TestALinkedFileStaysLinkedAndIsBackedUp(t *testing.T) {
	c := Connection{Launch: newUser(t), App: must(FindApp("claude-code"))}
	target := filepath.Join(t.TempDir(), "dotfile.json")
	check(t, writeFile(target, []byte(withMCPChrome), 0o644))
	check(t, os.Symlink(target, c.App.Config))

	change := must(c.Plan())
	if !slices.Equal(change.MCPChrome, []string{"chrome-mcp-server", "piped"}) || strings.Contains(change.Diff, "s3cret") || read(target) != withMCPChrome {
		t.Fatalf("the plan is %q:\n%s", change.MCPChrome, change.Diff)
	}
	backup := must(c.Write())
	if read(backup) != withMCPChrome || must(os.Readlink(c.App.Config)) != target || must(os.Stat(target)).Mode() != 0o644 || !strings.Contains(read(target), "piped") {
		t.Errorf("after writing:\n%s", read(target))
	}
	if again := must(c.Write()); again != "" || must(c.Plan()).Diff != "" {
		t.Error("writing again changed the file")
	}

	c.ReplaceMCPChrome, c.Token = true, "tw_token"
	must(c.Write())
	if text := read(target); strings.Contains(text, "chrome") || !strings.Contains(text, "s3cret") || must(os.Stat(target)).Mode() != 0o600 {
		t.Errorf("after replacing, with the mode %v:\n%s", must(os.Stat(target)).Mode(), text)
	}
}

func TestAFileThatCannotBeEditedIsLeftAlone(t *testing.T) {
	for why, prepare := range map[string]func(path string) error{
		"line 2":         func(path string) error { return os.WriteFile(path, []byte("{\n'a': 1}"), 0o600) },
		"read-only":      func(path string) error { return os.WriteFile(path, []byte("{}"), 0o400) },
		"does not exist": func(path string) error { return os.Symlink("/no/such/file", path) },
		"not a file":     func(path string) error { return os.Mkdir(path, 0o700) },
		"over the limit": func(path string) error { return must(os.Create(path)).Truncate(maxConfig + 1) },
	} {
		c := Connection{Launch: newUser(t), App: must(FindApp("claude-code"))}
		check(t, prepare(c.App.Config))
		before := must(os.Lstat(c.App.Config))
		_, err := c.Write()
		if after := must(os.Lstat(c.App.Config)); err == nil || !strings.Contains(err.Error(), why) || !os.SameFile(before, after) {
			t.Errorf("got %v, want %q", err, why)
		}
	}
}

func TestDisconnectSparesAnotherHomesEntry(t *testing.T) {
	first := Connection{Launch: newUser(t), App: must(FindApp("cursor"))}
	second := Connection{Launch: Launch{Home: home.Dir(t.TempDir())}, App: first.App}
	must(first.Write())
	must(second.Write())
	check(t, must(Connections(first.Home))[0].Disconnect(first.Home))
	if must(Connections(second.Home))[0].Command == "" {
		t.Error("the other home's entry is gone")
	}
}

func TestStartAtLogin(t *testing.T) {
	launch := newUser(t)
	launch.Flags = []string{"--port", "7"}
	check(t, launch.StartAtLogin())
	file := must(filepath.Glob(filepath.Join(xdg.Home, ".config/autostart/*.desktop")))[0]
	if entry := read(file); !StartsAtLogin(launch.Home) || StartsAtLogin("/another") || !strings.HasSuffix(entry, `/my \\"home\\" 100%%" "--port" "7"`+"\n") {
		t.Errorf("the entry is:\n%s", entry)
	}
	check(t, os.WriteFile(file, []byte(read(file)+"Hidden=true\n"), 0o600))
	if StartsAtLogin(launch.Home) {
		t.Error("an entry that the desktop has switched off counts")
	}
	if check(t, RemoveLoginItem(launch.Home)); exists(file) {
		t.Error("the entry is still there")
	}
}
