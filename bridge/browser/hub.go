// Package browser is the only door to a browser. Each thing that a [Call] can do looks up the site
// and the element, describes the action to the consent gate, and acts only on the gate's pass.
package browser

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/search"
	"github.com/tabwarden/tabwarden/consent"
)

// reconnectGrace is how long a call waits for a browser, since a relay finds a restarted app only after a moment.
const reconnectGrace = 3 * time.Second

// Config is what a hub needs.
type Config struct {
	Gate *consent.Gate
	// Downloads is the folder that tools save files in.
	Downloads string
	// CleanProfiles is the folder for the profiles of clean browsers.
	CleanProfiles string
	// Slot gives each profile a number of its own, which keeps their tab ids apart.
	Slot           func(profileID string) (int64, error)
	BackgroundTabs func() bool
	KeepsPictures  func() bool
	// KeepPicture is given the picture of a page after a write, for the log entry with that id.
	KeepPicture func(entry int64, jpeg []byte)
	// Listening reports whether clients can reach the app, for the popups.
	Listening func() bool
	// Model makes the vectors for searching tabs by meaning. It may be nil.
	Model search.Embedder
	// Recording reports whether a flow is being recorded, and Record is called when the user presses a popup's button for that.
	Recording func() bool
	Record    func(profileID string, start bool)
	// Changed is called when a browser comes or goes.
	Changed func()
}

// A Hub holds the connected browsers and what each task has open in them.
type Hub struct {
	config Config
	gate   *consent.Gate
	// serial numbers documents and cursors; refs numbers elements. Neither repeats a number.
	serial, refs atomic.Int64

	mu       sync.Mutex
	profiles []*profile // oldest first
	changed  signal
	spaces   map[*consent.Task]*workspace
	trail    []footprint
	// portProblem says why the debugging port is not connected; wanted is raised when a call misses a browser.
	portProblem string
	wanted      signal
	launched    sync.WaitGroup // the clean browsers
}

// NewHub returns a hub with no browser.
func NewHub(c Config) *Hub {
	return &Hub{config: c, gate: c.Gate, spaces: map[*consent.Task]*workspace{}}
}

// Browsers names the connected browsers, and says what is wrong with those that cannot be used.
func (h *Hub) Browsers() (labels, problems []string) {
	for _, p := range h.connected() {
		if problem := p.problem(); problem != "" {
			problems = append(problems, problem)
		} else {
			labels = append(labels, p.identity().Label)
		}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.portProblem != "" {
		problems = append(problems, h.portProblem)
	}
	return labels, problems
}

// Announce tells the extensions whether access is on and the port is open, for their popups.
func (h *Hub) Announce() {
	for _, p := range h.connected() {
		go p.announce()
	}
}

// EndSession forgets a session's current tab.
func (h *Hub) EndSession(session string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, w := range h.spaces {
		w.mu.Lock()
		delete(w.seats, session)
		w.mu.Unlock()
	}
}

func (h *Hub) connected() []*profile {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.profiles)
}

// await returns the usable profiles that pass a test, giving one a moment to connect if there is none.
func (h *Hub) await(ctx context.Context, test func(*profile) bool) ([]*profile, error) {
	grace := time.After(reconnectGrace)
	for {
		h.mu.Lock()
		changed := h.changed.next()
		h.mu.Unlock()
		if found := slices.DeleteFunc(h.connected(), func(p *profile) bool { return p.problem() != "" || !test(p) }); len(found) > 0 {
			return found, nil
		}
		h.mu.Lock()
		h.wanted.raise()
		h.mu.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-grace:
			switch labels, problems := h.Browsers(); {
			case len(labels) > 0:
				return nil, errNoSuchTab
			case len(problems) > 0:
				return nil, fault.New(fault.NoBrowser, "%s", problems[0])
			}
			return nil, errNoBrowser
		}
	}
}

func (h *Hub) all(ctx context.Context) ([]*profile, error) {
	return h.await(ctx, func(*profile) bool { return true })
}

// owner returns the profile that a tab or window id belongs to, and the browser's own id for it.
func (h *Hub) owner(ctx context.Context, id int64) (*profile, int64, error) {
	if id < 0 || id%slotSize > 1<<31-1 {
		return nil, 0, errNoSuchTab
	}
	found, err := h.await(ctx, func(p *profile) bool { return p.slot == id/slotSize })
	if err != nil {
		return nil, 0, err
	}
	return found[len(found)-1], id % slotSize, nil
}

// A signal wakes those who wait for a change. Its owner's mutex guards it.
type signal struct{ ch chan struct{} }

// next returns a channel that the next raise closes.
func (s *signal) next() <-chan struct{} {
	if s.ch == nil {
		s.ch = make(chan struct{})
	}
	return s.ch
}

func (s *signal) raise() {
	if s.ch != nil {
		close(s.ch)
		s.ch = nil
	}
}
