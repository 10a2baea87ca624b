// Package setup connects a home to the browsers on this machine.
package setup

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/adrg/xdg"
)

// A browser is a product that can load the extension.
type browser struct {
	name string
	// The folder of its profiles, below the system's folder for such data.
	linux, darwin, windows string
	// registry is its key below HKCU\Software. Brave and Vivaldi read Chrome's.
	registry string
	command  string
}

var browsers = []browser{
	{"chrome", "google-chrome", "Google/Chrome", `Google\Chrome`, `Google\Chrome`, "google-chrome"},
	{"chromium", "chromium", "Chromium", `Chromium`, `Chromium`, "chromium"},
	{"edge", "microsoft-edge", "Microsoft Edge", `Microsoft\Edge`, `Microsoft\Edge`, "microsoft-edge"},
	{"brave", "BraveSoftware/Brave-Browser", "BraveSoftware/Brave-Browser", `BraveSoftware\Brave-Browser`, `Google\Chrome`, "brave-browser"},
	{"vivaldi", "vivaldi", "Vivaldi", `Vivaldi`, `Google\Chrome`, "vivaldi"},
}

func (b browser) userDataDir() string {
	switch runtime.GOOS {
	case "windows":
		return filepath.Join(xdg.DataHome, b.windows, "User Data")
	case "darwin":
		return filepath.Join(xdg.Home, "Library", "Application Support", b.darwin)
	}
	return filepath.Join(xdg.ConfigHome, b.linux)
}

func (b browser) present() bool {
	_, noProfile := os.Stat(b.userDataDir())
	_, noCommand := exec.LookPath(b.command)
	return noProfile == nil || noCommand == nil
}

// A Target picks browsers. The zero value means all that are found.
type Target struct {
	Browser     string // chrome, chromium, edge, brave or vivaldi
	UserDataDir string // of a browser that is started with --user-data-dir
}

// A place is where one browser looks for the relay.
type place struct {
	Name string `json:"name"`
	// Location is a manifest file, or on Windows a registry key.
	Location string `json:"location"`
}

func (t Target) places() ([]place, error) {
	var names []string
	var places []place
	for _, b := range browsers {
		names = append(names, b.name)
		if b.name == strings.ToLower(t.Browser) || t.Browser == "" && b.present() {
			places = append(places, place{b.name, location(b, b.userDataDir())})
		}
	}
	if t.Browser != "" && !slices.Contains(names, strings.ToLower(t.Browser)) {
		return nil, fmt.Errorf("unknown browser %q; choose one of %s", t.Browser, strings.Join(names, ", "))
	}
	// On Windows the registry decides, whichever folder the browser keeps its profiles in.
	if t.UserDataDir != "" && runtime.GOOS != "windows" {
		dir, err := filepath.Abs(t.UserDataDir)
		return []place{{dir, location(browser{}, dir)}}, err
	}
	if len(places) == 0 {
		return nil, errors.New("found no Chrome, Chromium, Edge, Brave or Vivaldi; install one, or name it with --browser or --user-data-dir")
	}
	return places, nil
}
