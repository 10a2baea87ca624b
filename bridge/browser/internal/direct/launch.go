package direct

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/chromedp"
)

// How long a browser may take to start, and to quit by itself.
const (
	startLimit = 30 * time.Second
	exitGrace  = 5 * time.Second
)

// Launch runs a browser with a new profile in a folder below parent, and lends it to use. It returns once use has
// returned, the browser has quit and the profile is deleted. The browser has a pipe in place of a debugging port, so no
// other program can drive it, and it quits if this process dies. The transport ends with ctx.
func Launch(ctx context.Context, parent, downloads string, use func(*Transport)) error {
	profile, err := newProfile(parent, downloads)
	if err != nil {
		return err
	}
	defer func() {
		if err := os.RemoveAll(profile); err != nil {
			slog.Warn("cannot delete the clean browser's profile", "error", err)
		}
	}()
	var wire *chromedp.PipeConn
	process, kill := chromedp.NewExecAllocator(context.Background(), append(flags(profile), chromedp.ModifyCmdFunc(func(cmd *exec.Cmd) {
		wire, cmd.Err = takePipe(cmd)
	}))...)
	defer kill()
	process, cancel := chromedp.NewContext(process)
	defer cancel()
	allocator := chromedp.FromContext(process).Allocator
	slow := time.AfterFunc(startLimit, kill)
	_, err = allocator.Allocate(process, chromedp.WithBrowserLogf(func(string, ...any) {}))
	if slow.Stop(); wire != nil {
		defer func() {
			_ = wire.Close()
			defer time.AfterFunc(exitGrace, kill).Stop()
			allocator.Wait()
		}()
	}
	if err != nil {
		return err
	}
	t, err := open(ctx, wire)
	if err == nil {
		use(t)
	}
	return err
}

func newProfile(parent, downloads string) (string, error) {
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	profile, err := os.MkdirTemp(parent, "")
	if err != nil {
		return "", err
	}
	preferences, err := json.Marshal(map[string]any{"download": map[string]any{"default_directory": downloads}, "credentials_enable_service": false})
	return profile, errors.Join(err, os.Mkdir(filepath.Join(profile, "Default"), 0o700), os.WriteFile(filepath.Join(profile, "Default", "Preferences"), preferences, 0o600))
}

// flags leave out most of chromedp's defaults, which switch off protections that a browser on the open web needs.
func flags(profile string) []chromedp.ExecAllocatorOption {
	hasDisplay := runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != ""
	options := []chromedp.ExecAllocatorOption{
		chromedp.UserDataDir(profile), chromedp.WindowSize(1280, 800), chromedp.Flag("headless", !hasDisplay), chromedp.Flag("password-store", "basic"),
	}
	for _, name := range []string{
		"no-first-run", "no-default-browser-check", "no-startup-window", "disable-background-networking", "disable-component-update",
		"disable-default-apps", "disable-extensions", "disable-sync", "disable-breakpad", "use-mock-keychain",
	} {
		options = append(options, chromedp.Flag(name, true))
	}
	return options
}

// takePipe gives the browser a pipe of ours, since chromedp does not lend its own. Only chromedp's first
// command, by which it learns that the browser has started, is passed on.
func takePipe(cmd *exec.Cmd) (*chromedp.PipeConn, error) {
	if cmd.Err != nil {
		return nil, cmd.Err
	}
	browserIn, toBrowser, inErr := os.Pipe()
	fromBrowser, browserOut, outErr := os.Pipe()
	wire, browserEnds := chromedp.NewPipeConn(fromBrowser, toBrowser), chromedp.NewPipeConn(browserIn, browserOut)
	var starter *chromedp.PipeConn
	err := cmp.Or(inErr, outErr)
	if err == nil {
		starter, err = swapPipe(cmd, browserIn, browserOut)
	}
	if err != nil {
		_ = browserEnds.Close()
		return wire, err
	}
	go func() {
		defer starter.Close()
		ctx := context.Background()
		var command, reply cdproto.Message
		err := starter.Read(ctx, &command)
		if _ = browserEnds.Close(); err == nil && wire.Write(ctx, &command) == nil && wire.Read(ctx, &reply) == nil && starter.Write(ctx, &reply) == nil {
			_ = starter.Read(ctx, &command) // until chromedp hangs up; were it hung up on, it would kill the browser
		}
	}()
	return wire, nil
}
