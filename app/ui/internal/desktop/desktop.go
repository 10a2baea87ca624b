// Package desktop asks of the operating system what Fyne has no call for.
package desktop

import (
	"errors"
	"io"
	"log"
	"log/slog"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"
	"github.com/go-text/typesetting/fontscan"
)

var errNoDisplay = errors.New("there is no display")

// ProbeArgument has the program call [Probe], and do nothing else.
const ProbeArgument = "--probe-screen"

// A Tray is an icon in the system's tray, with a menu. It belongs to the UI thread.
type Tray interface {
	SetSystemTrayIcon(fyne.Resource)
	SetSystemTrayMenu(*fyne.Menu)
}

// Requests are what a system can ask of a running app. They are called on the UI thread.
type Requests struct {
	// Reopen says that the user has opened the app again.
	Reopen func()
	// Terminate says that the process ends as soon as this returns, as at a logout.
	Terminate func()
}

// KeepShadersIn keeps the graphics driver's cache in dir. Call it before [CheckScreen].
func KeepShadersIn(dir string) {
	shaders := filepath.Join(dir, "shaders")
	_ = os.MkdirAll(shaders, 0o700) // without it, drivers do without a cache
	for _, name := range []string{"MESA_SHADER_CACHE_DIR", "__GL_SHADER_DISK_CACHE_PATH"} {
		if os.Getenv(name) == "" {
			_ = os.Setenv(name, shaders)
		}
	}
}

// KeepFontIndexIn keeps the index of system fonts in dir. It is built once
// in a process, so Fyne, which would write it to the user's cache folder, finds it done.
func KeepFontIndexIn(dir string) {
	if _, err := fontscan.SystemFonts(log.New(io.Discard, "", 0), dir); err != nil {
		slog.Warn("only the built-in fonts will be used", "error", err)
	}
}
