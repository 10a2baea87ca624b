//go:build smoke

// These tests try an installed Tabwarden from outside, on any system. They import nothing of it, and so build in seconds.
//
//	go test -tags smoke ./packaging/smoke -program /usr/bin/tabwarden
package smoke_test

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

var program = flag.String("program", "", "the absolute path of the installed program")

// A home is a new folder for Tabwarden's files. Its app is told to quit when the test ends.
type home struct {
	*testing.T
	dir string
}

func newHome(t *testing.T) home {
	if *program == "" {
		t.Fatal("name the installed program with -program")
	}
	// The name is short, because the path of a socket has a limit of about 100 bytes.
	dir, err := os.MkdirTemp("", "tw")
	noError(t, err)
	h := home{t, dir}
	t.Cleanup(func() {
		h.run("quit")
		_ = os.RemoveAll(dir) // on Windows, a process that is just ending may hold a file
	})
	return h
}

func (h home) command(args ...string) *exec.Cmd {
	return exec.Command(*program, append(args, "--home", h.dir)...)
}

// run runs a command that must succeed, and returns what it printed.
func (h home) run(args ...string) string {
	h.Helper()
	cmd := h.command(args...)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		h.Fatalf("tabwarden %q: %v: %s", args, err, &complaints)
	}
	return strings.TrimSpace(string(out))
}

func (h home) isRunning() bool {
	var status struct{ Running bool }
	out, _ := h.command("status", "--json").Output() // fails while the app is not running
	return json.Unmarshal(out, &status) == nil && status.Running
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
