package consent

import "sync"

// An attendance says whether any call waits for a question's answer.
// It has a lock of its own, so that a dialog never waits for the gate's.
type attendance struct {
	mu      sync.Mutex
	waits   bool
	changed chan struct{} // nil while nobody watches
}

func (a *attendance) set(waits bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if waits != a.waits && a.changed != nil {
		close(a.changed)
		a.changed = nil
	}
	a.waits = waits
}

// watch is [Prompt.Awaited].
func (a *attendance) watch() (waits bool, changed <-chan struct{}) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.changed == nil {
		a.changed = make(chan struct{})
	}
	return a.waits, a.changed
}
