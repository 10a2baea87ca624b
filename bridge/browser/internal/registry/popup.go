package registry

import (
	"reflect"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/native"
)

// popups holds what the extensions' popups were told last.
type popups struct {
	// mu is held while a state is read and sent, so that an older one never follows a newer.
	mu   sync.Mutex
	last driver.Args
}

// A popupTask is a task in brief.
type popupTask struct {
	Client string `json:"client"`
	// Site is the one that it worked on last, if any.
	Site       string `json:"site"`
	Paused     bool   `json:"paused"`
	HandedOver bool   `json:"handedOver"`
}

// Announce tells the extensions the app's state, if that has changed.
func (r *Registry) Announce() {
	go func() {
		r.popups.mu.Lock()
		defer r.popups.mu.Unlock()
		state := r.popupState()
		if reflect.DeepEqual(state, r.popups.last) {
			return
		}
		r.popups.last = state
		for _, c := range r.snapshot() {
			c.browser.Announce(state)
		}
	}()
}

// welcome lists a connection. Its extension obeys nothing until it has been told the state, so that comes first.
func (r *Registry) welcome(c connection) {
	r.popups.mu.Lock()
	defer r.popups.mu.Unlock()
	c.browser.Announce(r.popupState())
	r.popups.last = nil
	r.put(c)
}

func (r *Registry) popupState() driver.Args {
	tasks := []popupTask{}
	for _, task := range r.config.Gate.Tasks() {
		brief := popupTask{Client: r.config.Translate(task.Client.Wording()), Paused: task.Paused, HandedOver: task.HandedOver}
		if len(task.Sites) > 0 {
			brief.Site = task.Sites[0]
		}
		tasks = append(tasks, brief)
	}
	state := r.config.Gate.State()
	return driver.Args{
		"protocol":  native.Protocol,
		"access":    state.On,
		"listening": r.config.Listening(),
		"recording": r.config.Recording(),
		"paused":    state.Paused,
		"tasks":     tasks,
	}
}
