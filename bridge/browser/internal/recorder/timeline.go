package recorder

import (
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

// A timeline holds the moments of a recording, in order.
type timeline struct {
	mu      sync.Mutex
	moments []Moment
	// paused drops all that is added. Changed is set by each change, until takeChanged is called.
	paused, changed bool
}

func (t *timeline) add(m Moment) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.paused {
		return
	}
	t.changed = true
	m.Time = time.Now()
	last := len(t.moments) - 1
	if last < 0 || !continues(m, t.moments[last]) {
		t.moments = append(t.moments, m)
		return
	}
	m.ByKey = t.moments[last].ByKey
	m.Secret = m.Secret || t.moments[last].Secret
	t.moments[last] = m
}

// continues reports whether a moment only carries the one before it further, as one more
// letter or turn of the wheel does.
func continues(m, before Moment) bool {
	sameTarget := m.Kind == before.Kind && m.Element == before.Element && m.TabID == before.TabID
	return sameTarget && !m.ByKey && (m.Kind == flow.Fill || m.Kind == flow.Scroll)
}

func (t *timeline) length() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.moments)
}

func (t *timeline) all() []Moment {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.moments)
}

func (t *timeline) setPaused(paused bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.paused = paused
}

// truncate keeps so many of the first moments.
func (t *timeline) truncate(count int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.moments = t.moments[:count]
	t.changed = true
}

// takeChanged reports whether the moments have changed since it was last called.
func (t *timeline) takeChanged() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	changed := t.changed
	t.changed = false
	return changed
}
