package direct

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/chromedp/chromedp"
)

const (
	// startTimeout is how long a browser may take to start.
	startTimeout = 30 * time.Second
	// exitTimeout is how long a browser may take to quit before it is killed.
	exitTimeout = 5 * time.Second
)

// Launch runs a browser with a new profile in a folder below parent, and calls use with its transport, which ends with ctx.
// It returns once use has returned, the browser has quit and the profile is deleted.
// The browser has a pipe instead of a debugging port, so no other program can drive it, and it quits if this process dies.
func Launch(ctx context.Context, parent, downloads string, use func(*Transport)) error {
	program, err := findBrowser(browserCandidates(runtime.GOOS))
	if err != nil {
		return err
	}
	profile, err := newProfile(parent, downloads)
	if err != nil {
		return err
	}
	defer func() {
		if err := os.RemoveAll(profile); err != nil {
			slog.Warn("cannot delete the clean browser's profile", "error", err)
		}
	}()

	var conn *chromedp.PipeConn
	usePipe := chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) { conn, cmd.Err = connectPipe(cmd) })
	options := append(launchFlags(profile), chromedp.ExecPath(program), usePipe)
	process, kill := chromedp.NewExecAllocator(context.Background(), options...)
	defer kill()
	process, cancel := chromedp.NewContext(process)
	defer cancel()
	allocator := chromedp.FromContext(process).Allocator

	startTimer := time.AfterFunc(startTimeout, kill)
	_, err = allocator.Allocate(process, chromedp.WithBrowserLogf(func(string, ...any) {}))
	startTimer.Stop()
	if conn != nil {
		defer quit(conn, allocator, kill)
	}
	if err != nil {
		return err
	}
	t, err := newTransport(ctx, conn)
	if err != nil {
		return err
	}
	use(t)
	return nil
}

// quit closes the pipe, which makes the browser exit, and waits until it has.
func quit(conn *chromedp.PipeConn, allocator chromedp.Allocator, kill func()) {
	_ = conn.Close()
	exitTimer := time.AfterFunc(exitTimeout, kill)
	defer exitTimer.Stop()
	allocator.Wait()
}

// newProfile makes a user data folder whose browser saves files in downloads and does not offer to save passwords.
func newProfile(parent, downloads string) (string, error) {
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	profile, err := os.MkdirTemp(parent, "")
	if err != nil {
		return "", err
	}
	preferences, encodeErr := json.Marshal(map[string]any{
		"download":                   map[string]any{"default_directory": downloads},
		"credentials_enable_service": false,
	})
	folder := filepath.Join(profile, "Default")
	mkdirErr := os.Mkdir(folder, 0o700)
	writeErr := os.WriteFile(filepath.Join(folder, "Preferences"), preferences, 0o600)
	return profile, errors.Join(encodeErr, mkdirErr, writeErr)
}

// launchFlags leaves out most of chromedp's defaults, which switch off protections that a browser on the open web needs.
func launchFlags(profile string) []chromedp.ExecAllocatorOption {
	options := []chromedp.ExecAllocatorOption{
		chromedp.UserDataDir(profile),
		chromedp.WindowSize(1280, 800),
		chromedp.Flag("headless", !hasDisplay()),
		chromedp.Flag("password-store", "basic"),
	}
	switches := []string{
		"no-first-run", "no-default-browser-check", "no-startup-window",
		"disable-background-networking", "disable-component-update", "disable-default-apps",
		"disable-extensions", "disable-sync", "disable-breakpad", "use-mock-keychain",
	}
	for _, name := range switches {
		options = append(options, chromedp.Flag(name, true))
	}
	return options
}

func hasDisplay() bool {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return true
	}
	return os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}
