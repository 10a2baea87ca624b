// Package registry holds the connected browsers, whichever route they came by.
package registry

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/consent"
)

// reconnectGrace is how long a call waits for a browser, since a relay finds a restarted app only after a moment.
const reconnectGrace = 3 * time.Second

var errNoBrowser = fault.New(fault.NoBrowser,
	`no browser is connected. Ask the user to start Chrome; the first time, they run "tabwarden install" `+
		"and load the extension. %s", fault.OpenIsolated)

// Config is what a registry needs from the app.
type Config struct {
	Gate *consent.Gate
	// Slot gives each profile a number of its own, which keeps their tab ids apart.
	Slot func(profileID string) (int64, error)
	// CleanProfiles is the folder for the profiles of clean browsers, and Downloads is where they save files.
	CleanProfiles, Downloads string
	// Listening and Recording are shown in the extension's popup.
	Listening, Recording func() bool
	// Record is called when the user presses the popup's button for recording.
	Record func(profileID string, start bool)
	// AssistantAddress returns the address of the assistant's page, for the side panel.
	// AssistantLink asks the user, and then returns that address with a code that connects the page.
	AssistantAddress func() string
	AssistantLink    func() (string, error)
	// Changed is called when a browser comes or goes.
	Changed func()
	// Translate words the tasks for the popup.
	Translate func(consent.Message) string
}

// A Registry holds the user's browsers. The clean ones belong to their tasks, and it only starts them.
type Registry struct {
	config   Config
	counters driver.Counters
	added    driver.Signal  // raised when a browser connects
	wanted   driver.Signal  // raised when a call finds no browser
	launched sync.WaitGroup // the clean browsers
	popups   popups

	mu          sync.Mutex
	connections []connection // oldest first
	portProblem string
}

type connection struct {
	browser *driver.Browser
	// hello is the extension's greeting. It is empty on the debugging port.
	hello hello
}

// problem says why the browser cannot be used, or is empty.
func (c connection) problem() string {
	if c.browser.Route != driver.ViaExtension || c.hello.Protocol == native.Protocol {
		return ""
	}
	return fmt.Sprintf(
		`The extension in %s (version %s) does not match this app. Run "tabwarden install", then reload the extension.`,
		consent.Plain(c.hello.Browser, 20), consent.Plain(c.hello.Version, 20))
}

// New returns a registry with no browser.
func New(config Config) *Registry { return &Registry{config: config} }

// put adds a connection, or replaces the one for the same browser.
func (r *Registry) put(c connection) {
	r.mu.Lock()
	known := slices.IndexFunc(r.connections, func(other connection) bool { return other.browser == c.browser })
	if known >= 0 {
		r.connections[known] = c
	} else {
		r.connections = append(r.connections, c)
	}
	r.mu.Unlock()
	r.added.Raise()
	r.config.Changed()
}

func (r *Registry) remove(b *driver.Browser) {
	r.mu.Lock()
	r.connections = slices.DeleteFunc(r.connections, func(c connection) bool { return c.browser == b })
	r.mu.Unlock()
	r.config.Changed()
}

func (r *Registry) snapshot() []connection {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.connections)
}

// Usable returns the browsers that calls can use right now, oldest first.
func (r *Registry) Usable() []*driver.Browser {
	var usable []*driver.Browser
	for _, c := range r.snapshot() {
		if c.problem() == "" {
			usable = append(usable, c.browser)
		}
	}
	return usable
}

// Status names the usable browsers, and says what is wrong with the others.
func (r *Registry) Status() (labels, problems []string) {
	for _, c := range r.snapshot() {
		if problem := c.problem(); problem != "" {
			problems = append(problems, problem)
		} else {
			labels = append(labels, c.browser.Profile().Label)
		}
	}
	if problem := r.PortProblem(); problem != "" {
		problems = append(problems, problem)
	}
	return labels, problems
}

// Profiles returns the usable browsers as the gate knows them.
func (r *Registry) Profiles() []consent.Profile {
	var profiles []consent.Profile
	for _, b := range r.Usable() {
		profiles = append(profiles, b.Profile())
	}
	return profiles
}

// All is [Registry.Usable], but gives a browser a moment to connect if there is none, and then fails.
func (r *Registry) All(ctx context.Context) ([]*driver.Browser, error) {
	return r.await(ctx, func(*driver.Browser) bool { return true })
}

// Owner returns the browser that a tab or window id of an agent's belongs to, and that browser's own id for it.
func (r *Registry) Owner(ctx context.Context, publicID int64) (*driver.Browser, int64, error) {
	slot, id := driver.SplitID(publicID)
	if publicID < 0 || id > math.MaxInt32 {
		return nil, 0, driver.ErrNoSuchTab
	}
	found, err := r.await(ctx, func(b *driver.Browser) bool { return b.Slot == slot })
	if err != nil {
		return nil, 0, err
	}
	return found[len(found)-1], id, nil
}

func (r *Registry) await(ctx context.Context, matches func(*driver.Browser) bool) ([]*driver.Browser, error) {
	grace := time.After(reconnectGrace)
	for {
		added := r.added.Next()
		found := slices.DeleteFunc(r.Usable(), func(b *driver.Browser) bool { return !matches(b) })
		if len(found) > 0 {
			return found, nil
		}
		r.wanted.Raise()
		select {
		case <-added:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-grace:
			return nil, r.whyNoneMatches()
		}
	}
}

func (r *Registry) whyNoneMatches() error {
	labels, problems := r.Status()
	switch {
	case len(labels) > 0:
		return driver.ErrNoSuchTab
	case len(problems) > 0:
		return fault.New(fault.NoBrowser, "%s", problems[0])
	}
	return errNoBrowser
}
