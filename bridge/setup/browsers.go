// Package setup connects a home to the browsers, the AI clients and the login of this machine, and undoes that.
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
	"syscall"

	"github.com/adrg/xdg"

	"github.com/tabwarden/tabwarden/bridge/home"
)

// A browser is a product that can load the extension.
type browser struct {
	name, title string
	// The folder of its profiles, below the system's folder for such data.
	linux, darwin, windows string
	// registry is its key below HKCU\Software. Brave and Vivaldi read Chrome's.
	registry string
	command  string
	// snap is the folder of its profiles below ~/snap, and flatpak its id there.
	snap, flatpak string
}

var browsers = []browser{
	{"chrome", "Chrome", "google-chrome", "Google/Chrome", `Google\Chrome`, `Google\Chrome`, "google-chrome", "", "com.google.Chrome"},
	{"chromium", "Chromium", "chromium", "Chromium", `Chromium`, `Chromium`, "chromium", "chromium/common/chromium", "org.chromium.Chromium"},
	{"edge", "Edge", "microsoft-edge", "Microsoft Edge", `Microsoft\Edge`, `Microsoft\Edge`, "microsoft-edge", "", "com.microsoft.Edge"},
	{"brave", "Brave", "BraveSoftware/Brave-Browser", "BraveSoftware/Brave-Browser", `BraveSoftware\Brave-Browser`, `Google\Chrome`, "brave-browser",
		"brave/current/.config/BraveSoftware/Brave-Browser", "com.brave.Browser"},
	{"vivaldi", "Vivaldi", "vivaldi", "Vivaldi", `Vivaldi`, `Google\Chrome`, "vivaldi", "vivaldi/current/.config/vivaldi", "com.vivaldi.Vivaldi"},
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

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// present reports whether the browser is installed outside a sandbox.
func (b browser) present() bool {
	command, err := exec.LookPath(b.command)
	_, folderErr := os.Stat(b.userDataDir())
	hasFolder := folderErr == nil || errors.Is(folderErr, syscall.EPERM) // as macOS refuses a folder that it keeps private
	return hasFolder || err == nil && !strings.Contains(command, "/snap/bin/")
}

// sandboxes names the confined forms in which the browser is installed.
func (b browser) sandboxes() (kinds []string) {
	command, _ := exec.LookPath(b.command)
	if b.snap != "" && exists(filepath.Join(xdg.Home, "snap", b.snap)) || strings.Contains(command, "/snap/bin/") {
		kinds = append(kinds, "Snap")
	}
	if exists(filepath.Join(xdg.Home, ".var", "app", b.flatpak)) {
		kinds = append(kinds, "Flatpak")
	}
	return kinds
}

func (b browser) places() []place {
	places := []place{{b.name, location(b, b.userDataDir())}}
	if runtime.GOOS == "darwin" && b.name == "brave" { // some of its versions look only in Chrome's folder
		places = append(places, place{b.name, location(b, browsers[0].userDataDir())})
	}
	return places
}

// A Browser is one that is found on this machine, or that was registered by its folder.
type Browser struct {
	// Name is what [Target] takes, or the folder. Title is for people.
	Name, Title string
	UserDataDir string
	// Sandbox is "Snap" or "Flatpak" for a browser that is not allowed to start the relay.
	Sandbox string
	// Chosen says that it was registered once, and Manifest how that stands now.
	Chosen   bool
	Manifest ManifestState
}

// Browsers lists the browsers on this machine.
func Browsers(dir home.Dir) ([]Browser, error) {
	known, err := registrations(dir)
	var found []Browser
	for _, b := range browsers {
		i := slices.IndexFunc(known, func(p place) bool { return p.Name == b.name })
		if i >= 0 {
			found = append(found, Browser{b.name, b.title, b.userDataDir(), "", true, manifestState(known[i], dir)})
		} else if b.present() {
			found = append(found, Browser{b.name, b.title, b.userDataDir(), "", false, manifestState(b.places()[0], dir)})
		}
		for _, kind := range b.sandboxes() {
			found = append(found, Browser{Name: b.name, Title: b.title, Sandbox: kind})
		}
	}
	for _, p := range known {
		if filepath.IsAbs(p.Name) {
			found = append(found, Browser{p.Name, p.Name, p.Name, "", true, manifestState(p, dir)})
		}
	}
	return found, err
}

// Target picks this browser alone.
func (b Browser) Target() Target {
	if filepath.IsAbs(b.Name) {
		return Target{UserDataDir: b.Name}
	}
	return Target{Browser: b.Name}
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
	var names, confined []string
	var places []place
	for _, b := range browsers {
		names = append(names, b.name)
		if b.name == strings.ToLower(t.Browser) || t.Browser == "" && b.present() {
			places = append(places, b.places()...)
		}
		for _, kind := range b.sandboxes() {
			confined = append(confined, b.title+" as a "+kind)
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
	switch {
	case len(places) > 0:
		return places, nil
	case len(confined) > 0:
		return nil, fmt.Errorf("found only %s, whose sandbox keeps it from starting the relay; install the browser from its maker's package, "+
			"or attach to its debugging port with --browser-url", strings.Join(confined, " and "))
	}
	return nil, errors.New("found no Chrome, Chromium, Edge, Brave or Vivaldi; install one, or name it with --browser or --user-data-dir")
}
