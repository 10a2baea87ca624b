//go:build clients

package clients_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

const (
	prompt   = "Open the page and read it."
	dummyKey = "not-a-real-key"
)

// A client says how to run one program with a scripted model, and with nothing that calls its maker.
type client struct {
	id, name, program string
	// env and settings have {model} in place of the model's address. Settings go into file, in the user's folder.
	env            []string
	file, settings string
	// add gives the client Tabwarden's address, as docs/clients.md does. {address} and {token} stand for those.
	add []string
	// run sends one prompt, and lets the client call Tabwarden's tools without a question of its own.
	run []string
}

func clients() []client {
	const bearer = "Authorization: Bearer {token}"
	return []client{{
		id: "claude-code", name: "Claude Code", program: "claude",
		env: []string{
			"ANTHROPIC_BASE_URL={model}", "ANTHROPIC_API_KEY=" + dummyKey,
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1", "DISABLE_TELEMETRY=1", "DISABLE_ERROR_REPORTING=1",
		},
		file: ".claude.json", settings: "{}",
		add: []string{"mcp", "add", "--scope", "user", "--transport", "http", "tabwarden", "{address}", "--header", bearer},
		run: []string{"--print", prompt, "--allowedTools", "mcp__tabwarden"},
	}, {
		id: "codex", name: "Codex", program: "codex",
		env:  []string{"SCRIPTED_KEY=" + dummyKey},
		file: ".codex/config.toml", settings: `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
features.apps = false

[model_providers.scripted]
name = "Scripted"
base_url = "{model}/v1"
env_key = "SCRIPTED_KEY"
`,
		add: []string{"mcp", "add", "tabwarden", "--url", "{address}", "--bearer-token-env-var", "TABWARDEN_TOKEN"},
		run: []string{"exec", "--skip-git-repo-check", "-c", `mcp_servers.tabwarden.default_tools_approval_mode="approve"`, prompt},
	}, {
		id: "gemini", name: "Gemini CLI", program: "gemini",
		env:  []string{"GOOGLE_GEMINI_BASE_URL={model}", "GEMINI_API_KEY=" + dummyKey, "GEMINI_CLI_TRUST_WORKSPACE=true"},
		file: ".gemini/settings.json", settings: `{
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
  "privacy": {"usageStatisticsEnabled": false},
  "telemetry": {"enabled": false},
  "security": {"auth": {"selectedType": "gemini-api-key"}}
}`,
		add: []string{"mcp", "add", "--scope", "user", "--transport", "http", "tabwarden", "{address}", "--header", bearer},
		run: []string{"--model", "gemini-2.5-flash", "--allowed-tools", "mcp_tabwarden_chrome_navigate", "--prompt", prompt},
	}, {
		id: "opencode", name: "OpenCode", program: "opencode",
		env: []string{
			"OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_DEFAULT_PLUGINS=1", "OPENCODE_DISABLE_LSP_DOWNLOAD=1",
			"npm_config_offline=true",
		},
		file: ".config/opencode/opencode.json", settings: `{
  "autoupdate": false,
  "share": "disabled",
  "enabled_providers": ["anthropic"],
  "model": "anthropic/scripted",
  "provider": {"anthropic": {"options": {"baseURL": "{model}/v1", "apiKey": "` + dummyKey + `"}, "models": {"scripted": {}}}}
}`,
		add: []string{"mcp", "add", "tabwarden", "--url", "{address}", "--header", "Authorization=Bearer {token}"},
		run: []string{"run", prompt},
	}}
}

// A trial is one client in an empty user's folder, with a page to open.
type trial struct {
	*harness.World
	t      *testing.T
	client client
	user   string
	env    []string
}

func newTrial(t *testing.T, c client) *trial {
	tr := &trial{World: harness.NewWorld(t), t: t, client: c, user: harness.TempDir("user")}
	scripted := newModel(t, tr.Site.At("/parcel", "<title>"+pageText+"</title>"))
	withModel := strings.NewReplacer("{model}", scripted.URL).Replace
	tr.env = harness.CleanEnv("HOME="+tr.user, "TMPDIR="+harness.TempDir("tmp"))
	for _, variable := range c.env {
		tr.env = append(tr.env, withModel(variable))
	}
	path := filepath.Join(tr.user, c.file)
	check.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check.NoError(t, os.WriteFile(path, []byte(withModel(c.settings)), 0o600))
	return tr
}

func (tr *trial) execute(program string, arguments ...string) string {
	tr.t.Helper()
	ctx, cancel := context.WithTimeout(tr.t.Context(), 4*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, program, arguments...)
	command.Env = tr.env
	command.Dir = harness.TempDir("project")
	command.WaitDelay = 5 * time.Second
	out, err := command.CombinedOutput()
	if err != nil {
		tr.t.Fatalf("%s %q: %v\n%s", program, arguments, err, out)
	}
	return string(out)
}

func (tr *trial) runClient(arguments ...string) string {
	tr.t.Helper()
	return tr.execute(harness.InCheckout(".build/clients/node_modules/.bin/"+tr.client.program), arguments...)
}

func (tr *trial) addByAddress(address string) {
	arguments := slices.Clone(tr.client.add)
	for i, argument := range arguments {
		arguments[i] = strings.NewReplacer("{address}", address, "{token}", tr.Token).Replace(argument)
	}
	tr.env = append(tr.env, "TABWARDEN_TOKEN="+tr.Token)
	tr.runClient(arguments...)
}

// readsThePage checks that the user was asked once, that the site was visited once, and that the model got its text.
func (tr *trial) readsThePage(pairedAs string) {
	tr.User(harness.Always("once"))
	check.Contains(tr.t, tr.runClient(tr.client.run...), lastWords)
	var askedBy []string
	for _, p := range tr.Asked() {
		askedBy = append(askedBy, p.Client)
	}
	check.Equal(tr.t, "who asked", fmt.Sprint(askedBy), "["+pairedAs+"]")
	check.Equal(tr.t, "visits", len(tr.Site.Seen("/parcel")), 1)
}

func TestOverStdio(t *testing.T) {
	for _, c := range clients() {
		t.Run(c.id, func(t *testing.T) {
			tr := newTrial(t, c)
			tr.execute(harness.Binary, "--home", string(tr.Home), "client", "connect", c.id, "--yes")
			tr.readsThePage(c.name)
		})
	}
}

func TestByAddress(t *testing.T) {
	for _, c := range clients() {
		t.Run(c.id, func(t *testing.T) {
			tr := newTrial(t, c)
			tr.addByAddress(tr.Endpoint + "/compact")
			tr.readsThePage("Test Agent")
		})
	}
}
