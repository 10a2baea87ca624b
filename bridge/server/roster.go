package server

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// A client with no open connection counts as connected for this long after its last request.
const presence = 10 * time.Minute

// The roster is the list of connected clients that the user is shown. It decides nothing.
type roster struct {
	changed func()

	mu       sync.Mutex
	visitors map[string]*visitor // by session, or by label without one
}

type visitor struct {
	label   string
	streams int
	timer   *time.Timer
}

func newRoster(changed func()) *roster {
	return &roster{changed: changed, visitors: map[string]*visitor{}}
}

// update renews a visitor's stay and lets change edit it.
func (r *roster) update(key string, change func(*visitor)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	v := r.visitors[key]
	if v == nil {
		v = &visitor{}
		v.timer = time.AfterFunc(presence, func() {
			r.mu.Lock()
			defer r.mu.Unlock()
			if v.streams == 0 && r.visitors[key] == v {
				delete(r.visitors, key)
				r.changed()
			}
		})
		r.visitors[key] = v
	}
	v.timer.Reset(presence)
	before := v.label
	if change(v); v.label != before {
		r.changed()
	}
}

func (r *roster) see(c consent.Client) {
	r.update(cmp.Or(c.Session, c.Label()), func(v *visitor) { v.label = c.Label() })
}

// hold keeps a session listed while a connection of its own is open.
func (r *roster) hold(session string) (release func()) {
	r.update(session, func(v *visitor) { v.streams++ })
	return func() { r.update(session, func(v *visitor) { v.streams = max(v.streams-1, 0) }) }
}

func (r *roster) leave(session string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.visitors, session)
	r.changed()
}

func (r *roster) labels() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var labels []string
	for _, v := range r.visitors {
		if v.label != "" {
			labels = append(labels, v.label)
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}
