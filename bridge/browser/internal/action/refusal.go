package action

import "cmp"

// NoteRefusal says that what a navigation led to was held and refused, so that the navigation has had no effect.
// It may be called from any goroutine.
func (r *Run) NoteRefusal(refusal error) {
	r.guard.mu.Lock()
	defer r.guard.mu.Unlock()
	r.guard.refused = cmp.Or(r.guard.refused, refusal)
}
