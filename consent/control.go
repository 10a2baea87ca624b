package consent

import (
	"maps"
	"slices"
	"time"
)

// State is the gate at a glance.
type State struct {
	On      bool
	Waiting int // prompts
	// Paused is set while every client is paused.
	Paused bool
	// Running holds the log entries of the actions that are under way.
	Running []int64
	// Tasks holds the clients that have a live task.
	Tasks []Client
	// Muted says until when, by Client.ID. The empty id stands for all unverified callers.
	Muted map[string]time.Time
}

// State returns a snapshot.
func (g *Gate) State() State {
	g.mu.Lock()
	defer g.mu.Unlock()
	maps.DeleteFunc(g.muted, func(_ string, until time.Time) bool { return !time.Now().Before(until) })
	s := State{On: g.on, Waiting: len(g.questions) + g.waitingHandOvers(), Paused: g.paused, Muted: maps.Clone(g.muted)}
	for _, p := range g.passes.all() {
		if p.entry != 0 {
			s.Running = append(s.Running, p.entry)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(g.tasks)) {
		s.Tasks = append(s.Tasks, g.tasks[key].client)
	}
	return s
}

// SetAccess switches agent access. Switching off also does what [Gate.Interrupt] does.
func (g *Gate) SetAccess(on bool) {
	if !on {
		g.passes.cancelAll(accessOff())
	}
	defer g.edit()()
	g.on = on
	if !on {
		g.stopAll(accessOff())
	}
}

// Stop denies what waits, cancels what runs, and ends all tasks and permits. The reason is told to the agents.
func (g *Gate) Stop(reason string) { g.StopBecause(Verbatim(reason)) }

// StopBecause is [Gate.Stop] with a reason that the log can show in the user's language.
func (g *Gate) StopBecause(reason Message) {
	g.passes.cancelAll(denied(reason)) // without waiting for the gate's lock
	defer g.edit()()
	g.endPermits(denied(reason), func(*Permit) bool { return true })
	g.stopAll(denied(reason))
}

// Interrupt is [Gate.StopBecause] for what the user did not choose, such as sleep. Schedules keep their permits.
func (g *Gate) Interrupt(reason Message) {
	g.passes.cancelAll(denied(reason)) // without waiting for the gate's lock
	defer g.edit()()
	g.stopAll(denied(reason))
}

// SetPolicy applies new settings, to what already waits or runs too.
func (g *Gate) SetPolicy(p Policy) {
	defer g.edit()()
	if p.PairedOnly {
		g.halt(denied(reasonPairedOnly), func(c Client) bool { return !c.Paired() })
	}
	gone := slices.DeleteFunc(slices.Clone(g.policy.WebClients), func(o string) bool { return slices.Contains(p.WebClients, o) })
	removed := denied(Say("refusal.webClientRemoved", "the user no longer allows this web client"))
	g.halt(removed, func(c Client) bool { return slices.Contains(gone, c.Origin) })
	g.policy = p
	g.enforce()
}

// EndSession ends the task of an unverified caller whose session is over. A paired client's task outlives its sessions.
func (g *Gate) EndSession(session string) {
	defer g.edit()()
	ended := denied(Say("refusal.sessionEnded", "the session ended"))
	g.halt(ended, func(c Client) bool { return !c.Paired() && c.Session == session })
}

// EndClient ends all that a paired client has under way, as when its token is replaced. Standing grants stay.
func (g *Gate) EndClient(id string) {
	defer g.edit()()
	g.stopClient(Client{ID: id}, denied(Say("refusal.tokenWithdrawn", "the user withdrew this client's token")))
}

// StopClient is [Gate.Stop] for one paired client.
func (g *Gate) StopClient(id string) {
	defer g.edit()()
	g.stopClient(Client{ID: id}, denied(reasonStopped))
}

// NextStop returns a channel that is closed when a paired client is next stopped, by whatever stops it.
// It is for a client that works between its calls too, and has nothing there that the gate could cancel.
func (g *Gate) NextStop(id string) <-chan struct{} {
	g.mu.Lock()
	defer g.mu.Unlock()
	key := Client{ID: id}.Key()
	if g.nextStops[key] == nil {
		g.nextStops[key] = make(chan struct{})
	}
	return g.nextStops[key]
}

func (g *Gate) announceStop(key string) {
	if next := g.nextStops[key]; next != nil {
		close(next)
		delete(g.nextStops, key)
	}
}

// Unmute lets a muted client ask again. The empty id stands for all unverified callers.
func (g *Gate) Unmute(id string) {
	defer g.edit()()
	delete(g.muted, id)
}

// A stop also refuses the calls that had arrived but were still looking at their page. They hold no pass to
// cancel, and would go on to run under a standing grant, or to put up a new prompt.
type stop struct {
	at  time.Time
	why *Refusal
}

func (s stop) caught(r Request) bool { return !r.Since.IsZero() && r.Since.Before(s.at) }

func (g *Gate) stopAll(why *Refusal) {
	g.lastStop = stop{time.Now(), why}
	for key := range g.nextStops {
		g.announceStop(key)
	}
	g.halt(why, func(Client) bool { return true })
}

func (g *Gate) stopClient(client Client, why *Refusal) {
	g.lastStops[client.Key()] = stop{time.Now(), why}
	g.announceStop(client.Key())
	g.endPermits(why, func(p *Permit) bool { return p == client.permit })
	g.halt(why, func(c Client) bool { return c.Key() == client.Key() })
}

// halt takes from the matching clients all but their standing grants and the permits of schedules.
func (g *Gate) halt(why *Refusal, matches func(Client) bool) {
	g.endPermits(why, func(p *Permit) bool { return !p.Unattended() && matches(p.Client()) })
	for _, q := range slices.Clone(g.questions) {
		if matches(q.request.Client) {
			g.abort(q, why)
		}
	}
	for _, h := range slices.Clone(g.handOvers) {
		if matches(h.Request.Client) {
			g.abortHandOver(h, why)
		}
	}
	for _, t := range g.tasks {
		if matches(t.client) {
			g.endTask(t, why)
		}
	}
	for _, p := range g.passes.all() {
		if matches(p.request.Client) {
			p.cancel(why)
		}
	}
}

// enforce applies new blocks and settings to what waits and what runs.
func (g *Gate) enforce() {
	for _, q := range slices.Clone(g.questions) {
		if refusal := g.refuse(q.request); refusal != nil && len(q.request.Needs) > 0 {
			g.abort(q, refusal)
		}
	}
	for _, h := range slices.Clone(g.handOvers) {
		if refusal := g.refuse(h.Request); refusal != nil {
			g.abortHandOver(h, refusal)
		}
	}
	for _, p := range g.passes.all() {
		r := p.request
		r.Within = nil // a lease outlasts the call that it came from
		if refusal := g.refuse(r); refusal != nil {
			p.cancel(refusal)
		}
	}
	maps.DeleteFunc(g.tickets, func(_ string, t ticket) bool { return g.refuse(t.request) != nil })
}
