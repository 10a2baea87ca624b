package consent

import (
	"maps"
	"slices"
	"sync"
)

// A passSet holds the live passes. It has a lock of its own, so that Stop can cancel them
// while the gate's lock is held by a write to a slow database.
type passSet struct {
	mu     sync.Mutex
	passes map[*Pass]struct{}
}

func (s *passSet) add(p *Pass) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.passes == nil {
		s.passes = map[*Pass]struct{}{}
	}
	s.passes[p] = struct{}{}
}

func (s *passSet) remove(p *Pass) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.passes, p)
}

func (s *passSet) all() []*Pass {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Collect(maps.Keys(s.passes))
}

func (s *passSet) cancelAll(why *Refusal) {
	for _, p := range s.all() {
		p.cancel(why)
	}
}
