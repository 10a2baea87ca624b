package e2e

// Whatever is broken denies, says why, and does not hang.

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/tabwarden/tabwarden/bridge"
)

func TestClosedPrompterDenies(t *testing.T) {
	w := ownWorld(t, chromiumOptions{})
	w.user(always(""))
	waiting := w.start("chrome_navigate", args{"url": w.site.origin + "/done"})
	w.awaitPrompt(t)
	fmt.Fprintln(w.answers, `garbage`+"\n"+`{"id":"p999","answer":"once"}`)
	check(t, w.answers.Close())
	contains(t, waiting().text, "denied: ", "input has ended")
	contains(t, w.fails("denied", "get_windows_and_tabs", nil), "input has ended")
	equal(t, "requests", len(w.site.seen("")), 0)
}

func TestFullDiskDenies(t *testing.T) {
	w := ownWorld(t, chromiumOptions{})
	w.visit(`<button onclick="saw('click')">Go</button>`)
	// From here on, no file of the app's can be written to, as on a full disk.
	pid := w.cmd.Process.Pid
	var before unix.Rlimit
	check(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &before))
	check(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 0, Max: before.Max}, nil))
	contains(t, w.fails("denied", "chrome_click_element", args{"selector": "button"}), "activity log cannot be written")
	w.sawOnly(w.site)
	check(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &before, nil))
	w.click("button")
	w.sawOnly(w.site, "click")
}

func TestDamagedDatabaseDeniesAndIsKept(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"not a database": func([]byte) []byte { return []byte(strings.Repeat("my notes\n", 1000)) },
		"cut short":      func(whole []byte) []byte { return whole[:len(whole)/3] },
		"overwritten": func(whole []byte) []byte {
			return append(whole[:4096:4096], bytes.Repeat([]byte{0xff}, len(whole)-4096)...)
		},
	} {
		h := newHome()
		token := h.run(t, "client", "add", "Test Agent")
		path := filepath.Join(string(h), "tabwarden.db")
		damaged := damage(must(os.ReadFile(path)))
		check(t, os.WriteFile(path, damaged, 0o600))
		a := serve(t, h)
		call := callBody("get_windows_and_tabs", "{}")
		contains(t, a.send(t, "POST", "/mcp", call).body, "denied: the database", "left as it is")
		contains(t, a.send(t, "POST", "/mcp", call, "Authorization", "Bearer "+token).body, "denied: ", "left as it is")
		contains(t, h.run(t, "status"), "Problem:")
		a.quit()
		_, stderr, _ := h.try("activity")
		contains(t, stderr, "the database")
		equal(t, name+": the file is as it was", bytes.Equal(must(os.ReadFile(path)), damaged), true)
	}
}

func TestCrashLeavesOutcomeUnknown(t *testing.T) {
	w := ownWorld(t, chromiumOptions{})
	w.visit(`Page`)
	running := w.start("chrome_javascript", args{"code": "saw('began'); await new Promise(() => {})"})
	w.site.sees(t, "began")
	w.kill()
	running()
	log := w.home.activity(t)
	equal(t, "outcomes", log[0].Outcome+" "+log[1].Outcome, "ok outcome_unknown")
}

func TestLostRelayLeavesOutcomeUnknown(t *testing.T) {
	w := ownWorld(t, chromiumOptions{})
	w.visit(`Page`)
	running := w.start("chrome_javascript", args{"code": "saw('began'); await new Promise(() => {})"})
	w.site.sees(t, "began")
	killRelay(t, relayOf(w.home))
	running().failedWith(t, "outcome_unknown")
	equal(t, "the entry", w.home.activity(t)[1].Outcome, "outcome_unknown")
}

func TestMissingKeyringIsNamed(t *testing.T) {
	h := newHome()
	token, stderr, err := h.try("client", "add", "Editor")
	check(t, err)
	equal(t, "the token is alone on stdout", len(strings.Fields(token)), 1)
	contains(t, stderr, "keyring is locked or missing")
	a := serve(t, h)
	defer a.quit()
	_, stderr, err = h.try("stdio", "--client", "Editor")
	equal(t, "stdio fails rather than go on unverified", err != nil, true)
	contains(t, stderr, "keyring is locked or missing", "TABWARDEN_TOKEN")
	for _, file := range must(filepath.Glob(filepath.Join(string(h), "tabwarden.db*"))) {
		lacks(t, string(must(os.ReadFile(file))), strings.TrimSpace(token))
	}
}

func TestOneAppPerHome(t *testing.T) {
	h := home(filepath.Join(tempDir("deep"), strings.Repeat("длинный путь ", 6), "a?b#c%20"))
	a, other := serve(t, h), serve(t, newHome())
	defer a.quit()
	defer other.quit()
	_, stderr, err := h.try("serve", "--prompt", "json", "--port", "0")
	equal(t, "a second fails", err != nil, true)
	contains(t, stderr, "another Tabwarden is running")
	_, stderr, _ = newHome().try("serve")
	contains(t, stderr, "needs a real terminal")
	_, err = os.Stat(filepath.Join(string(h), "tabwarden.db"))
	check(t, err)
}

func TestCommandsAreQuietUnderTheCLocale(t *testing.T) {
	cmd := newHome().command("version")
	cmd.Env = append(cmd.Env, "LANG=C.UTF-8")
	equal(t, "output", string(must(cmd.CombinedOutput())), "tabwarden "+bridge.Version+"\n")
}
