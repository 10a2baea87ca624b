//go:build linux

package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
)

func TestLMStudioIsFoundInEachOfItsFolders(t *testing.T) {
	newUser(t)
	expect := func(folder string) {
		t.Helper()
		if app := must(FindApp("lm-studio")); app.Config != filepath.Join(folder, "mcp.json") || !app.Found {
			t.Errorf("got %+v, want it in %s", app, folder)
		}
	}
	for _, folder := range []string{".lmstudio", ".cache/lm-studio"} {
		check(t, os.MkdirAll(filepath.Join(xdg.Home, folder), 0o700))
		expect(filepath.Join(xdg.Home, folder))
	}
	pointer := filepath.Join(xdg.Home, ".lmstudio-home-pointer")
	check(t, os.WriteFile(pointer, []byte("not a path"), 0o600))
	expect(filepath.Join(xdg.Home, ".cache/lm-studio"))
	elsewhere := t.TempDir()
	check(t, os.WriteFile(pointer, []byte(elsewhere+"\r\n"), 0o600))
	expect(elsewhere)
}

func TestOpenCodeGetsItsOwnShapeOfEntry(t *testing.T) {
	launch := newUser(t)
	const before = "{\n  // mine\n  \"mcp\": {\n    \"wiki\": {\"type\": \"local\", \"command\": [\"wiki\"]},\n  },\n}\n"
	path := filepath.Join(xdg.Home, ".config/opencode/opencode.jsonc")
	check(t, writeFile(path, []byte(before), 0o600))
	must(Connection{Launch: launch, App: must(FindApp("opencode")), Token: "tw_token"}.Write())
	if text := read(path); !strings.Contains(text, `"environment"`) || strings.Contains(text, `"args"`) {
		t.Errorf("the file has:\n%s", text)
	}
	connected := must(Connections(launch.Home))[0]
	if connected.Client != "OpenCode" || connected.Token != "tw_token" {
		t.Errorf("it is read back as %+v", connected)
	}
	check(t, connected.Disconnect(launch.Home))
	if read(path) != before {
		t.Errorf("after disconnecting:\n%s", read(path))
	}
}
