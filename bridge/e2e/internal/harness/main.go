//go:build unix

// Package harness starts what the browser tests need: the built program, Chromium with the extension, an MCP client,
// a fixture site and a desktop. Most tests begin with [NewWorld]. docs/contributing/testing.md shows how to write one.
package harness

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// Main sets these before the first test.
var (
	// Binary is the program under test.
	Binary string
	// Scratch is a folder that is removed when the suite has ended.
	Scratch string
	// root is the top folder of the checkout.
	root string
)

// testsAtOnce is the default of -parallel. "go test" already runs one suite for each core, so Go's own default,
// one test for each core, would start the square of that number in browsers.
const testsAtOnce = "2"

// Main runs a suite and returns its exit code. Every suite calls it from TestMain.
func Main(m *testing.M) int {
	if len(os.Args) > 1 && os.Args[1] == tapCommand {
		return runTap(os.Args[2:])
	}
	code, err := runSuite(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return code
}

func runSuite(m *testing.M) (code int, err error) {
	if err := flag.Set("test.parallel", testsAtOnce); err != nil {
		return 0, err
	}
	flag.Parse()
	if root, err = findRoot(); err != nil {
		return 0, err
	}
	if Binary, err = findOrBuildBinary(); err != nil {
		return 0, err
	}
	if Scratch, err = os.MkdirTemp("", "tabwarden-e2e"); err != nil {
		return 0, err
	}
	defer os.RemoveAll(Scratch)
	defer worlds.close()

	// Some tests start the app inside this process. It must not find the developer's display or keyring either.
	for name, value := range map[string]string{"DISPLAY": "", "WAYLAND_DISPLAY": "", "DBUS_SESSION_BUS_ADDRESS": noBus()} {
		if err := os.Setenv(name, value); err != nil {
			return 0, err
		}
	}
	return m.Run(), nil
}

// findRoot returns the nearest folder, from the suite's own upwards, that holds go.mod.
func findRoot() (string, error) {
	start, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for dir := start; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
	}
	return "", fmt.Errorf("%s is not inside the checkout: run a suite from its own folder", start)
}

// findOrBuildBinary returns the program that TABWARDEN_TEST_BINARY names, or else builds the checkout.
// Suites share one output file, so only the first of them pays for linking.
func findOrBuildBinary() (string, error) {
	if path := os.Getenv("TABWARDEN_TEST_BINARY"); path != "" {
		if !filepath.IsAbs(path) {
			path = InCheckout(path)
		}
		if _, err := os.Stat(path); err != nil {
			return "", fmt.Errorf("TABWARDEN_TEST_BINARY names no program: %w", err)
		}
		return path, nil
	}
	path := InCheckout(".build/tabwarden")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	build := exec.Command("go", "build", "-o", path, InCheckout("app/tabwarden"))
	build.Env = append(os.Environ(), "CGO_ENABLED=1")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("cannot build: %w\n%s", err, out)
	}
	return path, nil
}

// InCheckout returns the absolute form of a path that starts at the top of the checkout.
func InCheckout(path string) string { return filepath.Join(root, path) }

// noBus is the address of a D-Bus that does not exist.
func noBus() string { return "unix:path=" + filepath.Join(Scratch, "no-bus") }

// CleanEnv keeps the programs under test away from the developer's own display, bus, keyring and browsers.
func CleanEnv(extra ...string) []string {
	return append([]string{
		"PATH=" + os.Getenv("PATH"),
		"HOME=" + filepath.Join(Scratch, "user"),
		"LANG=en_US.UTF-8",
		"DBUS_SESSION_BUS_ADDRESS=" + noBus(),
		"DBUS_SYSTEM_BUS_ADDRESS=" + noBus(),
	}, extra...)
}

// TempDir makes a folder that is removed when the suite has ended, by when no browser writes to it any more.
func TempDir(name string) string { return check.Must(os.MkdirTemp(Scratch, name)) }

// PeerProgram returns the path of a program from packaging/peers.
func PeerProgram(t testing.TB, name string) string {
	t.Helper()
	path := InCheckout("packaging/peers/node_modules/.bin/" + name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v; run: npm ci --prefix packaging/peers --ignore-scripts", err)
	}
	return path
}

// shellQuote makes one word of a shell command from any text.
func shellQuote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
