package e2e

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience bounds every wait. It is far above what anything takes, so that no test depends on speed.
const patience = 40 * time.Second

// Set once, by TestMain.
var binary, scratch string

func TestMain(m *testing.M) {
	code, err := buildAndRun(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func buildAndRun(m *testing.M) (code int, err error) {
	if scratch, err = os.MkdirTemp("", "tabwarden-e2e"); err != nil {
		return 0, err
	}
	defer os.RemoveAll(scratch)
	defer stopShared()
	// TABWARDEN_TEST_BINARY tests a binary that is built already, such as one with the race detector.
	if binary = os.Getenv("TABWARDEN_TEST_BINARY"); binary == "" {
		binary = filepath.Join(scratch, "tabwarden")
		build := exec.Command("go", "build", "-o", binary, "../../app/tabwarden")
		build.Env = append(os.Environ(), "CGO_ENABLED=1")
		if out, err := build.CombinedOutput(); err != nil {
			return 0, fmt.Errorf("cannot build: %w\n%s", err, out)
		}
	}
	return m.Run(), nil
}

// cleanEnv keeps the programs under test away from the developer's own display, bus, keyring and browsers.
func cleanEnv(extra ...string) []string {
	return append([]string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Join(scratch, "user"), "LANG=en_US.UTF-8",
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + filepath.Join(scratch, "no-bus"),
		"DBUS_SYSTEM_BUS_ADDRESS=unix:path=" + filepath.Join(scratch, "no-bus"),
	}, extra...)
}

// eventually waits for a condition, and fails the test if it never holds.
func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting until %s", what)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%.3000s", part, text)
		}
	}
}

func lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("found %q in:\n%.3000s", part, text)
		}
	}
}

// A process is a program that a test started, in a process group of its own.
type process struct {
	cmd    *exec.Cmd
	exited chan struct{}
	stderr lockedBuffer
}

func launch(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{cmd: cmd, exited: make(chan struct{})}
	cmd.Stderr, cmd.SysProcAttr, cmd.WaitDelay = &p.stderr, &syscall.SysProcAttr{Setpgid: true}, time.Second
	check(t, cmd.Start())
	go func() {
		defer close(p.exited)
		_ = cmd.Wait()
	}()
	return p
}

// quit asks the program to end, as a user would, and waits for that.
func (p *process) quit() {
	_ = p.cmd.Process.Signal(syscall.SIGTERM)
	select {
	case <-p.exited:
	case <-time.After(10 * time.Second):
	}
	p.kill()
}

// kill ends the program and all that it started, as a crash would.
func (p *process) kill() {
	_ = syscall.Kill(-p.cmd.Process.Pid, syscall.SIGKILL)
	<-p.exited
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}

// tempDir is removed when all tests have ended, by when no browser writes to it any more.
func tempDir(name string) string { return must(os.MkdirTemp(scratch, name)) }
