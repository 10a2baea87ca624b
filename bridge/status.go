package bridge

import (
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/consent"
)

// Status is the app at a glance. It is also what "tabwarden status --json" prints.
type Status struct {
	Running  bool   `json:"running"`
	Version  string `json:"version"`
	Mode     Mode   `json:"mode,omitempty"`
	Home     string `json:"home"`
	Endpoint string `json:"endpoint,omitempty"`
	// Listening is false while the port is taken.
	Listening bool `json:"listening"`
	Access    bool `json:"access"`
	Waiting   int  `json:"waiting"` // prompts
	Working   int  `json:"working"` // actions under way
	Tasks     int  `json:"tasks"`
	// Paused is set while every client is paused.
	Paused bool `json:"paused"`
	// Browsers and Clients name what is connected.
	Browsers []string `json:"browsers"`
	Clients  []string `json:"clients"`
	// Extensions are those of the browsers that are connected through one.
	Extensions []browser.Extension `json:"extensions,omitempty"`
	// DebugPortProblem is the one of the Problems that is about the debugging port.
	DebugPortProblem string `json:"debugPortProblem,omitempty"`
	// DatabaseProblem is the one of the Problems that is about the database.
	DatabaseProblem string `json:"databaseProblem,omitempty"`
	// Problems say what is broken and how to mend it.
	Problems []string `json:"problems"`
	// AccessUntil is when access switches itself off, or zero.
	AccessUntil time.Time `json:"accessUntil,omitzero"`
	// Wording is for an interface that translates.
	Wording StatusWording `json:"-"`
}

// A StatusWording holds messages whose English is that of the lists of [Status] with the same names.
type StatusWording struct {
	Browsers []consent.Message
	Clients  []consent.Message
}

// Status returns the present state. It is cheap.
func (a *App) Status() Status {
	state := a.gate.State()
	browsers, problems := a.hub.Browsers()
	wording := StatusWording{Clients: a.server.ClientWordings()}
	for _, profile := range a.hub.Profiles() {
		wording.Browsers = append(wording.Browsers, profile.Wording)
	}
	clients := []string{}
	for _, label := range wording.Clients {
		clients = append(clients, label.String())
	}
	extensions := a.hub.Extensions()
	debugPortProblem := a.hub.PortProblem()
	databaseProblem := a.databaseProblem()
	accessUntil := a.accessUntil()
	a.mu.Lock()
	defer a.mu.Unlock()
	return Status{
		Running:   true,
		Version:   Version,
		Mode:      a.options.Mode,
		Home:      string(a.options.Home),
		Endpoint:  fmt.Sprintf("http://127.0.0.1:%d/mcp", a.port),
		Listening: a.portFault == "",
		Access:    state.On,
		Waiting:   state.Waiting,
		Working:   len(state.Running),
		Tasks:     len(state.Tasks),
		Paused:    state.Paused,
		Browsers:  append([]string{}, browsers...),
		Clients:   clients,
		Problems:  slices.DeleteFunc(append([]string{databaseProblem, a.portFault, a.versionFault}, problems...), func(p string) bool { return p == "" }),

		Extensions:       extensions,
		DebugPortProblem: debugPortProblem,
		DatabaseProblem:  databaseProblem,
		AccessUntil:      accessUntil,
		Wording:          wording,
	}
}

// databaseProblem goes by the latest write, and does not try one.
func (a *App) databaseProblem() string {
	fault := a.record.Fault()
	if a.storeFault != "" || fault == "" {
		return a.storeFault
	}
	return "the database cannot be written (" + fault + "), so every call is denied; " +
		"close any program that has it open, and check its permissions and the free space on its disk"
}

// Listen opens the port, if it is not open yet. The tray app offers it again after a failure.
func (a *App) Listen() error {
	a.changing.Lock()
	defer a.changing.Unlock()
	defer a.hub.Announce()
	defer a.applyPolicy()
	port, err := a.server.Listen(a.options.Port)
	a.mu.Lock()
	defer a.mu.Unlock()
	if err != nil {
		a.portFault = err.Error()
		return err
	}
	slog.Info("listening", "endpoint", fmt.Sprintf("http://127.0.0.1:%d/mcp", port))
	a.port, a.portFault = port, ""
	return nil
}

func (a *App) listening() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.portFault == ""
}

// Installed reports whether the relay is registered with a browser and the extension is unpacked.
func (a *App) Installed() bool { return setup.Installed(a.options.Home) }

// Install does what "tabwarden install" does for every browser that it finds, and returns their names.
func (a *App) Install() ([]string, error) {
	defer a.watchers.notify()
	return setup.Install(a.options.Home, setup.Target{})
}

// ExtensionFolder is the folder that the user picks in the browser's "Load unpacked".
func (a *App) ExtensionFolder() string { return a.options.Home.Extension() }

// Watch returns a channel that receives after anything has changed: status, grants, clients, settings
// or the log. Changes that come faster than they are received are merged.
func (a *App) Watch() (changes <-chan struct{}, stop func()) {
	w := &a.watchers
	ch := make(chan struct{}, 1)
	w.mu.Lock()
	defer w.mu.Unlock()
	w.channels = append(w.channels, ch)
	return ch, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.channels = slices.DeleteFunc(w.channels, func(other chan struct{}) bool { return other == ch })
	}
}

type watchers struct {
	mu       sync.Mutex
	channels []chan struct{}
}

func (w *watchers) notify() {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, ch := range w.channels {
		select {
		case ch <- struct{}{}:
		default:
		}
	}
}
