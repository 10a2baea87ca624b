package consent

import (
	"errors"
	"slices"
	"sync"
)

// A spared need is one that the user unticked. It stays out of every [Request.Untickable] until the task ends.
type spared struct {
	profile string
	Need
}

// ticks holds what a prompter has unticked in one prompt.
type ticks struct {
	offered []Need

	mu  sync.Mutex
	off []Need
	err error
}

// untick is [Prompt.Untick]. A misspelt site must not be read as if it had been left ticked, so it denies.
func (t *ticks) untick(origin string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i := slices.IndexFunc(t.offered, func(n Need) bool { return n.Origin == origin }); i >= 0 {
		t.off = append(t.off, t.offered[i])
	} else {
		t.err = errors.New("the answer unticks a site that was not offered")
	}
}

func (t *ticks) result() ([]Need, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.off), t.err
}

// narrow returns r without what the user has unticked earlier in the task.
func (g *Gate) narrow(r Request) Request {
	if t := g.liveTask(r.Client); t != nil && r.Untickable {
		r.Needs = slices.DeleteFunc(slices.Clone(r.Needs), func(n Need) bool { return t.spared[spared{r.Profile.ID, n}] })
	}
	return r
}

// spare takes the unticked needs out of a question, and reports whether there is anything left to allow.
func (g *Gate) spare(q *question, off []Need) bool {
	if len(off) == 0 {
		return true
	}
	unticked := func(n Need) bool { return slices.Contains(off, n) }
	left := slices.DeleteFunc(slices.Clone(q.request.Needs), unticked)
	if len(left) == 0 {
		return false
	}
	q.request.Needs, q.missing = left, slices.DeleteFunc(slices.Clone(q.missing), unticked)
	t := g.useTask(q.request.Client)
	for _, n := range off {
		t.spared[spared{q.request.Profile.ID, n}] = true
	}
	return true
}

// respare applies new unticks to the questions that wait. One that is up with such a site is taken down and asked anew.
func (g *Gate) respare() {
	for _, q := range slices.Clone(g.questions) {
		switch narrowed := g.narrow(q.request); {
		case len(narrowed.Needs) == len(q.request.Needs):
		case len(narrowed.Needs) == 0:
			g.reject(q, Deny, allUnticked())
		default:
			if q.request = narrowed; q.withdraw != nil {
				q.withdraw()
				q.withdraw = nil
			}
		}
	}
}

func allUnticked() *Refusal {
	return denied(Say("refusal.allUnticked", "the user left all of these sites out"))
}

// Needs lists what the pass allows: what was requested, without what the user unticked.
func (p *Pass) Needs() []Need { return slices.Clone(p.request.Needs) }

// Told notes that the client was given something from an origin. For a [Request.Untickable], only those origins count as read.
func (p *Pass) Told(origin string) {
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	p.task.noteRead(p.request.Profile, origin)
}
