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
	// Config is the file that lists its servers.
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
	usual := config.JSON("mcpServers")
	return []App{
		app("claude-code", "Claude Code", "claude", cmp.Or(os.Getenv("CLAUDE_CONFIG_DIR"), xdg.Home), ".claude.json", usual, "stdio"),
		app("claude-desktop", "Claude Desktop", "claude-desktop", claude, "claude_desktop_config.json", usual, ""),
		app("cursor", "Cursor", "cursor", user(".cursor"), "mcp.json", usual, ""),
		app("vscode", "VS Code", "code", filepath.Join(settings, "Code", "User"), "mcp.json", config.JSON("servers"), "stdio"),
		app("codex", "Codex", "codex", cmp.Or(os.Getenv("CODEX_HOME"), user(".codex")), "config.toml", config.TOML("mcp_servers"), ""),
		app("gemini", "Gemini CLI", "gemini", filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), xdg.Home), ".gemini"), "settings.json", usual, ""),
		app("windsurf", "Windsurf", "windsurf", user(".codeium", "windsurf"), "mcp_config.json", usual, ""),
		app("lm-studio", "LM Studio", "lms", user(".lmstudio"), "mcp.json", usual, ""),
	}
}

// FindApp returns the client with an id or a name, however it is spaced.
func FindApp(name string) (App, error) {
	bare := func(s string) string {
		return strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(s))
	}
	var ids []string
	for _, app := range Apps() {
		if bare(name) == bare(app.ID) || bare(name) == bare(app.Name) || bare(name) == bare(app.ID+"cli") {
			return app, nil
		}
		ids = append(ids, app.ID)
	}
	return App{}, fmt.Errorf("unknown client %q; choose one of %s, or other", name, strings.Join(ids, ", "))
}
