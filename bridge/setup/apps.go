package setup

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/adrg/xdg"

	"github.com/tabwarden/tabwarden/bridge/setup/internal/config"
)

// An App is an AI client whose configuration Tabwarden can write.
type App struct {
	// ID is for the command line. Name is for people, and is the name that the client is paired under.
	ID, Name string
	// Config is the file that lists its servers. It is empty for one of [PasteOnlyApps].
	Config string
	// Found reports whether it seems to be installed.
	Found bool

	format config.Format
	// kind is the entry's "type", for the clients that want one.
	kind string
}

// Apps lists the clients that can be connected.
func Apps() []App {
	user := func(names ...string) string { return filepath.Join(append([]string{xdg.Home}, names...)...) }
	settings, _ := os.UserConfigDir()
	claude := filepath.Join(settings, "Claude")
	if runtime.GOOS == "windows" { // a packaged app has its own view of the folder
		if packaged, _ := filepath.Glob(filepath.Join(xdg.DataHome, `Packages\Claude_*\LocalCache\Roaming\Claude`)); len(packaged) > 0 {
			claude = packaged[0]
		}
	}
	app := func(id, name, command, folder, file string, format config.Format, kind string) App {
		_, noCommand := exec.LookPath(command)
		path := filepath.Join(folder, file)
		return App{id, name, path, noCommand == nil || exists(path) || folder != xdg.Home && exists(folder), format, kind}
	}
	openCode := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), user(".config")), "opencode") // on every system
	usual := config.JSON("mcpServers")
	return []App{
		app("claude-code", "Claude Code", "claude", cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), xdg.Home), ".claude.json", usual, "stdio"),
		app("claude-desktop", "Claude Desktop", "claude-desktop", claude, "claude_desktop_config.json", usual, ""),
		app("cursor", "Cursor", "cursor", user(".cursor"), "mcp.json", usual, ""),
		app("vscode", "VS Code", "code", filepath.Join(settings, "Code", "User"), "mcp.json", config.JSON("servers"), "stdio"),
		app("codex", "Codex", "codex", cmp.Or(os.Getenv("CODEX_HOME"), user(".codex")), "config.toml", config.TOML("mcp_servers"), ""),
		app("gemini", "Gemini CLI", "gemini", filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), xdg.Home), ".gemini"), "settings.json", usual, ""),
		app("windsurf", "Windsurf", "windsurf", user(".codeium", "windsurf"), "mcp_config.json", usual, ""),
		app("lm-studio", "LM Studio", "lms", lmStudioFolder(), "mcp.json", usual, ""),
		app("zed", "Zed", "zed", zedFolder(settings), "settings.json", config.JSON("context_servers"), ""),
		app("opencode", "OpenCode", "opencode", openCode, openCodeFile(openCode), config.OpenCode(), "local"),
	}
}

// PasteOnlyApps lists the clients that keep their servers in no file. The user pastes a [Launch.Snippet] into them.
func PasteOnlyApps() []App {
	settings, _ := os.UserConfigDir()
	return []App{{ID: "cherry-studio", Name: "Cherry Studio", Found: exists(filepath.Join(settings, "CherryStudio"))}}
}

// lmStudioFolder looks where LM Studio does: at the path in its pointer file, then in the folder of older installs.
func lmStudioFolder() string {
	pointer, _ := os.ReadFile(filepath.Join(xdg.Home, ".lmstudio-home-pointer"))
	if folder := strings.TrimSpace(string(pointer)); filepath.IsAbs(folder) {
		return folder
	}
	if older := filepath.Join(xdg.Home, ".cache", "lm-studio"); exists(older) {
		return older
	}
	return filepath.Join(xdg.Home, ".lmstudio")
}

func zedFolder(settings string) string {
	switch runtime.GOOS {
	case "windows":
		return filepath.Join(settings, "Zed")
	case "darwin":
		return filepath.Join(xdg.Home, ".config", "zed")
	}
	return filepath.Join(settings, "zed")
}

// openCodeFile prefers the file with comments, whose settings override the other's.
func openCodeFile(folder string) string {
	if exists(filepath.Join(folder, "opencode.jsonc")) {
		return "opencode.jsonc"
	}
	return "opencode.json"
}

// IsCalled reports whether a name is the client's id or name, however it is spaced.
func (a App) IsCalled(name string) bool {
	bare := func(s string) string {
		return strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(s))
	}
	return bare(name) == bare(a.ID) || bare(name) == bare(a.Name) || bare(name) == bare(a.ID+"cli")
}

// FindApp returns the client of [Apps] that is called by a name.
func FindApp(name string) (App, error) {
	var ids []string
	for _, app := range Apps() {
		if app.IsCalled(name) {
			return app, nil
		}
		ids = append(ids, app.ID)
	}
	for _, app := range PasteOnlyApps() {
		if app.IsCalled(name) {
			return App{}, fmt.Errorf("%s keeps its servers in no file that Tabwarden can edit", app.Name)
		}
		ids = append(ids, app.ID)
	}
	return App{}, fmt.Errorf("unknown client %q; choose one of %s, or other", name, strings.Join(ids, ", "))
}
