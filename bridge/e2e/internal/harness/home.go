//go:build unix

package harness

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/consent"
)

// A Home is a Tabwarden home, and the commands that work on it.
type Home string

// NewHome makes an empty home.
func NewHome() Home { return Home(TempDir("home")) }

// Command prepares a command of the program under test.
func (h Home) Command(args ...string) *exec.Cmd {
	cmd := exec.Command(Binary, append([]string{"--home", string(h)}, args...)...)
	cmd.Env = CleanEnv()
	return cmd
}

// Try runs a command to its end.
func (h Home) Try(args ...string) (stdout, stderr string, err error) {
	var out, errs strings.Builder
	cmd := h.Command(args...)
	cmd.Stdout = &out
	cmd.Stderr = &errs
	err = cmd.Run()
	return out.String(), errs.String(), err
}

// Run is Try for a command that must succeed.
func (h Home) Run(t testing.TB, args ...string) string {
	t.Helper()
	stdout, stderr, err := h.Try(args...)
	if err != nil {
		t.Fatalf("tabwarden %v: %v\n%s", args, err, stderr)
	}
	return strings.TrimSpace(stdout)
}

// Status returns what "tabwarden status" says, whether or not the app runs.
func (h Home) Status() (s bridge.Status) {
	stdout, _, _ := h.Try("status", "--json")
	_ = json.Unmarshal([]byte(stdout), &s)
	return s
}

// AwaitBrowsers waits until exactly n browsers are connected.
func (h Home) AwaitBrowsers(t testing.TB, n int) {
	t.Helper()
	check.Eventually(t, fmt.Sprint(n, " browsers are connected"), func() bool { return len(h.Status().Browsers) == n })
}

// Activity returns the log, oldest first.
func (h Home) Activity(t testing.TB) (entries []consent.Entry) {
	t.Helper()
	for line := range strings.Lines(h.Run(t, "activity", "--json")) {
		var e consent.Entry
		check.NoError(t, json.Unmarshal([]byte(line), &e))
		entries = append(entries, e)
	}
	return entries
}

// RelayOf finds the relay that a test's own browser started for a test's own home.
func RelayOf(h Home) (pid int) {
	for _, link := range check.Must(filepath.Glob("/proc/[0-9]*/exe")) {
		if path, _ := os.Readlink(link); path == filepath.Join(string(h), "bin", "tabwarden-relay") {
			pid, _ = strconv.Atoi(filepath.Base(filepath.Dir(link)))
		}
	}
	return pid
}

// KillRelay kills a process that RelayOf has found.
func KillRelay(t testing.TB, pid int) {
	t.Helper()
	if pid == 0 { // which would stand for the test's whole group
		t.Fatal("no relay runs")
	}
	check.NoError(t, syscall.Kill(pid, syscall.SIGKILL))
}
