package server

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

// A client with no open connection counts as connected for this long after its last request.
const presence = 10 * time.Minute

// maxVisitors bounds the roster, since a caller with no session can come under any number of names.
const maxVisitors = 4 * maxSessions

// The roster is the list of connected clients that the user is shown. It decides nothing.
type roster struct {
	changed func()

	mu       sync.Mutex
	visitors map[string]*visitor // by session, or by label without one
}

type visitor struct {
	label   consent.Message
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
	if v == nil && len(r.visitors) >= maxVisitors {
		return
	}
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
	before := v.label.String()
	change(v)
	if v.label.String() != before {
		r.changed()
	}
}

func (r *roster) see(c consent.Client) {
	r.update(cmp.Or(c.Session, c.Label()), func(v *visitor) { v.label = c.Wording() })
}

// hold keeps a session listed while a connection of its own is open.
func (r *roster) hold(session string) (release func()) {
	r.update(session, func(v *visitor) { v.streams++ })
	return func() { r.update(session, func(v *visitor) { v.streams = max(v.streams-1, 0) }) }
}

func (r *roster) leave(session string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if v := r.visitors[session]; v != nil {
		v.timer.Stop()
	}
	delete(r.visitors, session)
	r.changed()
}

// labels returns each label once, in the order of their English.
func (r *roster) labels() []consent.Message {
	r.mu.Lock()
	defer r.mu.Unlock()
	byEnglish := map[string]consent.Message{}
	for _, v := range r.visitors {
		if !v.label.Empty() {
			byEnglish[v.label.String()] = v.label
		}
	}
	var labels []consent.Message
	for _, english := range slices.Sorted(maps.Keys(byEnglish)) {
		labels = append(labels, byEnglish[english])
	}
	return labels
}
