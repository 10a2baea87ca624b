package consent

import (
	"context"
	"maps"
	"time"
)

// A Task is one stretch of a client's work. It starts with the first approved call.
type Task struct {
	id      int64
	client  Client
	ctx     context.Context
	cancel  context.CancelCauseFunc
	timer   *time.Timer
	started time.Time
	used    time.Time
	grants  []Grant
	read    map[string]bool   // origins, and the other sources of a crossing
	guarded map[string]bool   // see noteRead
	crossed map[crossing]bool // those that the user has allowed
	plans   map[string]bool   // those that the user has allowed for the task, by Request.identity
	spared  map[spared]bool
	repeats map[repeatKind]*allowance

	paused bool
	// clockStopped is set while the task waits for the user. That time does not count, and is added to waited.
	clockStopped time.Time
	waited       time.Duration
	progress     Progress
}

// Context ends when the task does.
func (t *Task) Context() context.Context { return t.ctx }

func (t *Task) ends() time.Time {
	idle := t.used.Add(TaskIdle)
	limit := t.started.Add(TaskLimit + t.waited)
	if !t.clockStopped.IsZero() {
		idle = wallNow().Add(TaskIdle)
		limit = limit.Add(time.Since(t.clockStopped))
	}
	if idle.Before(limit) {
		return idle
	}
	return limit
}

func (t *Task) stopClock() {
	if t.clockStopped.IsZero() {
		t.clockStopped = wallNow()
		t.timer.Stop()
	}
}

func (t *Task) startClock() {
	if !t.clockStopped.IsZero() {
		t.waited += time.Since(t.clockStopped)
		t.clockStopped = time.Time{}
		t.used = wallNow()
		t.timer.Reset(time.Until(t.ends()))
	}
}

// TaskOf returns the client's live task, or nil.
func (g *Gate) TaskOf(c Client) *Task {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.liveTask(c)
}

// HasRead reports whether the client was allowed to read the origin at some point in its task.
func (g *Gate) HasRead(c Client, origin string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	t := g.liveTask(c)
	return t != nil && t.read[origin]
}

func (g *Gate) liveTask(c Client) *Task {
	t := g.tasks[c.Key()]
	if t != nil && !wallNow().Before(t.ends()) {
		g.endTask(t, denied(Say("refusal.taskExpired", "the task ran out of time")))
		return nil
	}
	return t
}

// wallNow drops the monotonic reading, which stands still while the machine sleeps.
func wallNow() time.Time { return time.Now().Round(0) }

// useTask starts the client's task, or keeps it from idling.
func (g *Gate) useTask(c Client) *Task {
	t := g.liveTask(c)
	if t == nil {
		g.lastTask = max(g.lastTask+1, time.Now().UnixMilli())
		t = &Task{
			id:      g.lastTask,
			client:  c,
			started: wallNow(),
			used:    wallNow(),
			read:    map[string]bool{},
			guarded: map[string]bool{},
			crossed: map[crossing]bool{},
			plans:   map[string]bool{},
			spared:  map[spared]bool{},
			repeats: map[repeatKind]*allowance{},
		}
		t.ctx, t.cancel = context.WithCancelCause(context.Background())
		t.timer = time.AfterFunc(TaskIdle, func() {
			defer g.edit()()
			if g.liveTask(c) == t {
				t.timer.Reset(time.Until(t.ends()))
			}
		})
		g.tasks[c.Key()] = t
		g.setClocks()
	}
	t.used = wallNow()
	return t
}

func (g *Gate) endTask(t *Task, why *Refusal) {
	if g.config.TaskEnded != nil {
		go g.config.TaskEnded(g.stateOf(t))
	}
	delete(g.tasks, t.client.Key())
	t.timer.Stop()
	t.cancel(why)
	for _, p := range g.passes.all() {
		if p.task == t {
			p.cancel(why)
		}
	}
	g.dropTickets(t.client)
}

func (g *Gate) dropTickets(c Client) {
	maps.DeleteFunc(g.tickets, func(_ string, t ticket) bool { return t.request.Client.Key() == c.Key() })
}
