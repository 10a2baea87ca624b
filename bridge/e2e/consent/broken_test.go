package consent_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestClosedPrompterDenies(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.User(harness.Always(""))
	waiting := w.Start("chrome_navigate", args{"url": w.Site.Origin + "/done"})
	w.AwaitPrompt(t)
	fmt.Fprintln(w.Answers, `garbage`+"\n"+`{"id":"p999","answer":"once"}`)
	check.NoError(t, w.Answers.Close())
	check.Contains(t, waiting().Text, "denied: ", "input has ended")
	check.Contains(t, w.Fails("denied", "get_windows_and_tabs", nil), "input has ended")
	check.Equal(t, "requests", len(w.Site.Seen("")), 0)
}

func TestFullDiskDenies(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.Visit(`<button onclick="saw('click')">Go</button>`)
	// From here on, no file of the app's can be written to, as on a full disk.
	pid := w.Cmd.Process.Pid
	var before unix.Rlimit
	check.NoError(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &before))
	check.NoError(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 0, Max: before.Max}, nil))
	check.Contains(t, w.Fails("denied", "chrome_click_element", args{"selector": "button"}),
		"activity log cannot be written")
	w.SawOnly(w.Site)
	check.NoError(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &before, nil))
	w.Click("button")
	w.SawOnly(w.Site, "click")
}

func TestDamagedDatabaseDeniesAndIsKept(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func([]byte) []byte{
		"not a database": func([]byte) []byte { return []byte(strings.Repeat("my notes\n", 1000)) },
		"cut short":      func(whole []byte) []byte { return whole[:len(whole)/3] },
		"overwritten": func(whole []byte) []byte {
			return append(whole[:4096:4096], bytes.Repeat([]byte{0xff}, len(whole)-4096)...)
		},
	} {
		h := harness.NewHome()
		token := h.Run(t, "client", "add", "Test Agent")
		path := filepath.Join(string(h), "tabwarden.db")
		damaged := damage(check.Must(os.ReadFile(path)))
		check.NoError(t, os.WriteFile(path, damaged, 0o600))
		a := harness.Serve(t, h)
		call := harness.CallBody("get_windows_and_tabs", "{}")
		check.Contains(t, a.Send(t, "POST", "/mcp", call).Body, "denied: the database", "left as it is")
		check.Contains(t, a.Send(t, "POST", "/mcp", call, "Authorization", "Bearer "+token).Body, "denied: ", "left as it is")
		check.Contains(t, h.Run(t, "status"), "Problem:")
		a.Quit()
		_, stderr, _ := h.Try("activity")
		check.Contains(t, stderr, "the database")
		check.Equal(t, name+": the file is as it was", bytes.Equal(check.Must(os.ReadFile(path)), damaged), true)
	}
}

func TestCrashLeavesOutcomeUnknown(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.Visit(`Page`)
	running := w.Start("chrome_javascript", args{"code": "saw('began'); await new Promise(() => {})"})
	w.Site.Sees(t, "began")
	w.Kill()
	running()
	log := w.Home.Activity(t)
	check.Equal(t, "outcomes", log[0].Outcome+" "+log[1].Outcome, "ok outcome_unknown")
}

func TestLostRelayLeavesOutcomeUnknown(t *testing.T) {
	t.Parallel()
	w := harness.OwnWorld(t, harness.ChromiumOptions{})
	w.Visit(`Page`)
	running := w.Start("chrome_javascript", args{"code": "saw('began'); await new Promise(() => {})"})
	w.Site.Sees(t, "began")
	harness.KillRelay(t, harness.RelayOf(w.Home))
	running().FailedWith(t, "outcome_unknown")
	check.Equal(t, "the entry", w.Home.Activity(t)[1].Outcome, "outcome_unknown")
}

func TestMissingKeyringIsNamed(t *testing.T) {
	t.Parallel()
	h := harness.NewHome()
	token, stderr, err := h.Try("client", "add", "Editor")
	check.NoError(t, err)
	check.Equal(t, "the token is alone on stdout", len(strings.Fields(token)), 1)
	check.Contains(t, stderr, "keyring is locked or missing")
	a := harness.Serve(t, h)
	defer a.Quit()
	_, stderr, err = h.Try("stdio", "--client", "Editor")
	check.Equal(t, "stdio fails rather than go on unverified", err != nil, true)
	check.Contains(t, stderr, "keyring is locked or missing", "TABWARDEN_TOKEN")
	for _, file := range check.Must(filepath.Glob(filepath.Join(string(h), "tabwarden.db*"))) {
		check.Lacks(t, string(check.Must(os.ReadFile(file))), strings.TrimSpace(token))
	}
}

func TestOneAppPerHome(t *testing.T) {
	t.Parallel()
	h := harness.Home(filepath.Join(harness.TempDir("deep"), strings.Repeat("длинный путь ", 6), "a?b#c%20"))
	a := harness.Serve(t, h)
	other := harness.Serve(t, harness.NewHome())
	defer a.Quit()
	defer other.Quit()
	_, stderr, err := h.Try("serve", "--prompt", "json", "--port", "0")
	check.Equal(t, "a second fails", err != nil, true)
	check.Contains(t, stderr, "another Tabwarden is running")
	_, stderr, _ = harness.NewHome().Try("serve")
	check.Contains(t, stderr, "needs a real terminal")
	_, err = os.Stat(filepath.Join(string(h), "tabwarden.db"))
	check.NoError(t, err)
}

func TestCommandsAreQuietUnderTheCLocale(t *testing.T) {
	t.Parallel()
	cmd := harness.NewHome().Command("version")
	cmd.Env = append(cmd.Env, "LANG=C.UTF-8")
	check.Equal(t, "output", string(check.Must(cmd.CombinedOutput())), "tabwarden "+bridge.Version+"\n")
}
