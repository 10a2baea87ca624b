package consent

import (
	"context"
	"time"
)

// SetPaused pauses every client, or resumes them all. A pause keeps tasks and grants, and stops their clocks.
// Resuming is for the user alone.
func (g *Gate) SetPaused(paused bool) {
	defer g.edit()()
	g.paused = paused
	if !paused {
		for _, t := range g.tasks {
			t.paused = false
		}
	}
	g.setClocks()
}

// SetTaskPaused is [Gate.SetPaused] for the task with that id. The other tasks stay as they are.
func (g *Gate) SetTaskPaused(id int64, paused bool) {
	defer g.edit()()
	chosen := g.taskWithID(id)
	if chosen == nil {
		return
	}
	if g.paused && !paused {
		g.paused = false
		for _, t := range g.tasks {
			t.paused = true
		}
	}
	chosen.paused = paused
	g.setClocks()
}

// WidenPause pauses every client if any task is paused. Call it before ending tasks that the user has not
// chosen to end, or a paused client would go on under its standing grants.
func (g *Gate) WidenPause() {
	defer g.edit()()
	for _, t := range g.tasks {
		g.paused = g.paused || t.paused
	}
	g.setClocks()
}

// IsPaused reports whether the user has paused a client.
func (g *Gate) IsPaused(c Client) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.isPaused(c)
}

func (g *Gate) isPaused(c Client) bool {
	t := g.liveTask(c)
	return g.paused && !c.inPerson || t != nil && t.paused
}

// setClocks stops the clock of each task that waits for the user, and starts the others'.
func (g *Gate) setClocks() {
	for _, t := range g.tasks {
		if g.isPaused(t.client) || g.hasHandOver(t.client) {
			t.stopClock()
		} else {
			t.startClock()
		}
	}
}

// AwaitResume returns once the requester is not paused. The request need not describe its action yet.
// The wait ends with the refusal "paused" before the client gives up. With no Since it has no limit.
func (g *Gate) AwaitResume(ctx context.Context, r Request) error {
	var limit <-chan time.Time
	waited := false
	for {
		changed, refusal := g.checkPause(r)
		if refusal != nil && waited {
			return refusal
		}
		if changed == nil {
			return nil
		}
		if !waited && !r.Since.IsZero() {
			limit = time.After(r.patience())
		}
		waited = true
		select {
		case <-changed:
		case <-limit:
			return pausedByUser()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// checkPause returns a channel that is closed at the gate's next change, or nil if the requester need not wait.
func (g *Gate) checkPause(r Request) (<-chan struct{}, *Refusal) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if refusal := g.refuse(r); refusal != nil || !g.isPaused(r.Client) {
		return nil, refusal
	}
	if g.nextChange == nil {
		g.nextChange = make(chan struct{})
	}
	return g.nextChange, nil
}

// patience is how much longer the request's call may be kept waiting.
func (r Request) patience() time.Duration {
	if r.Since.IsZero() {
		return Patience
	}
	return max(Patience-time.Since(r.Since), leastPatience)
}

func pausedByUser() *Refusal {
	return &Refusal{"paused", Say("refusal.paused", "the user has paused you, and this step was not done"),
		"Your task and its grants are kept. Only the user can resume; repeat this exact call to go on waiting."}
}
