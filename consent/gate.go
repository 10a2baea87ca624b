package consent

import (
	"context"
	"log/slog"
	"slices"
	"strconv"
	"sync"
	"time"
)

// How long things last.
const (
	// Patience is how long a call waits for an answer. Many clients give up at 60 s.
	Patience      = 45 * time.Second
	PromptLife    = 2 * time.Minute
	TicketLife    = time.Minute
	TaskIdle      = 10 * time.Minute
	TaskLimit     = time.Hour
	StandingLimit = 30 * 24 * time.Hour
	MuteFor       = time.Hour
)

const (
	maxWaiting        = 20
	denialsBeforeMute = 3
)

// Config is what a gate starts from.
type Config struct {
	Prompter Prompter
	// Parallel hands the prompter every question at once, rather than one at a time.
	Parallel bool
	Record   Record
	// Grants and Blocks are what Record kept.
	Grants []Grant
	Blocks []Block
	// Modes are what a [ModeRecord] kept.
	Modes []SiteSetting
	// Permits are what a [PermitRecord] kept.
	Permits []PermitTerms
	// Changed, if set, is called after any change of state. It must not block or call the gate.
	Changed func()
	// TaskEnded, if set, is given each task's last state, on a goroutine of its own.
	TaskEnded func(TaskState)
}

// A Policy holds the settings that the gate obeys.
type Policy struct {
	// AskEveryTime offers no answer that outlasts its call, and ignores the grants that exist.
	AskEveryTime bool
	PairedOnly   bool
	// OwnPort and WebClients are never reachable: an agent there could act as another client.
	OwnPort    int
	WebClients []string
	// DebugPort is the browser's debugging port, if one is in use. Its pages would list and open tabs unasked.
	DebugPort string
	// Fault, if set, says what is broken. Every call is then denied with it.
	Fault string
}

// A Gate stands between clients and browsers. It starts with access off.
type Gate struct {
	config Config

	mu        sync.Mutex
	on        bool
	paused    bool // every client is
	policy    Policy
	standing  []Grant
	permits   []*Permit
	blocks    []Block
	modes     map[string]SiteMode // by origin, without a host's final dot
	tasks     map[string]*Task    // by Client.Key
	passes    passSet
	questions []*question
	handOvers []*openHandOver
	tickets   map[string]ticket // by Request.identity
	untold    []untoldDenial
	asked     int
	lastTask  int64 // the id that was given last
	lastStop  stop
	lastStops map[string]stop          // of single clients, by Client.Key
	nextStops map[string]chan struct{} // by Client.Key; see NextStop
	// nextChange, if not nil, is closed after the next edit. Calls that a pause holds wait for it.
	nextChange chan struct{}
	// These two go by Client.ID. All unverified callers count as one, since a new session costs nothing.
	denials map[string]int
	muted   map[string]time.Time
	// afterEdit holds the log writes of the edit under way. They wait for the unlock, so a slow disk holds nothing up.
	afterEdit []func()
}

// NewGate returns a gate with access off.
func NewGate(c Config) *Gate {
	if c.Changed == nil {
		c.Changed = func() {}
	}
	modes := map[string]SiteMode{}
	for _, setting := range c.Modes {
		modes[setting.Origin] = setting.Mode
	}
	var permits []*Permit
	for _, terms := range c.Permits {
		permits = append(permits, newPermit(terms))
	}
	return &Gate{
		config:    c,
		permits:   permits,
		standing:  slices.Clone(c.Grants),
		blocks:    slices.Clone(c.Blocks),
		modes:     modes,
		tasks:     map[string]*Task{},
		tickets:   map[string]ticket{},
		lastStops: map[string]stop{},
		nextStops: map[string]chan struct{}{},
		denials:   map[string]int{},
		muted:     map[string]time.Time{},
	}
}

// edit locks the gate. The function that it returns unlocks it, does what was put off, and reports the change.
func (g *Gate) edit() (done func()) {
	g.mu.Lock()
	return func() {
		putOff := g.afterEdit
		g.afterEdit = nil
		if g.nextChange != nil {
			close(g.nextChange)
			g.nextChange = nil
		}
		g.mu.Unlock()
		for _, do := range putOff {
			do()
		}
		g.config.Changed()
	}
}

// later puts off work until the edit under way has unlocked the gate.
func (g *Gate) later(do func()) { g.afterEdit = append(g.afterEdit, do) }

// Authorize returns a pass for r, asking the user if it must. The intent is in the record by
// then, and the caller must call [Pass.Finish]. The error is a [*Refusal], or that of ctx.
func (g *Gate) Authorize(ctx context.Context, r Request) (*Pass, error) {
	done := g.edit()
	v, w := g.decide(ctx, r)
	done()
	if w != nil {
		v = g.await(w)
	} else if v.refusal != nil {
		g.noteRefusal(r, Deny, v.refusal)
	}
	switch {
	case v.refusal != nil:
		return nil, v.refusal
	case v.pass == nil:
		return nil, context.Cause(ctx)
	}
	if w != nil {
		if err := v.pass.awaitCaller(); err != nil {
			return nil, err
		}
	}
	if err := v.pass.begin(); err != nil {
		return nil, err
	}
	return v.pass, nil
}

// Screen refuses, and records, a request that no answer could allow. Call it before
// looking at a page to describe an action; r need not have its needs yet.
func (g *Gate) Screen(r Request) error {
	g.mu.Lock()
	refusal := g.refuse(r)
	if refusal == nil {
		refusal = g.takeUntold(r)
	}
	g.mu.Unlock()
	if refusal == nil {
		return nil
	}
	g.noteRefusal(r, Deny, refusal)
	return refusal
}

// A verdict holds a pass or a refusal, or neither if the caller left.
type verdict struct {
	pass    *Pass
	refusal *Refusal
}

// decide settles r from what is known, or else returns a waiter for the user's answer.
func (g *Gate) decide(ctx context.Context, r Request) (verdict, *waiter) {
	if refusal := g.refuse(r); refusal != nil {
		return verdict{refusal: refusal}, nil
	}
	if len(r.Needs) == 0 || slices.ContainsFunc(r.Needs, func(n Need) bool { return !n.valid() }) {
		return verdict{refusal: broken(Say("refusal.noScope", "this action maps to no known scope"))}, nil
	}
	if r = g.narrow(r); len(r.Needs) == 0 {
		return verdict{refusal: allUnticked()}, nil
	}
	if refusal := g.takeUntold(r); refusal != nil {
		return verdict{refusal: refusal}, nil
	}
	if t, ok := g.tickets[r.identity()]; ok {
		delete(g.tickets, r.identity())
		if time.Now().Before(t.until) {
			basis := Say("basis.lateAnswer", "your late answer to the same call")
			return verdict{pass: g.admit(ctx, r, t.answer, basis)}, nil
		}
	}
	if basis := g.basis(r); !basis.Empty() {
		return verdict{pass: g.admit(ctx, r, "", basis)}, nil
	}
	if r.GrantOnly && g.longest(r) == forOnce {
		return verdict{refusal: notGrantable()}, nil
	}
	return g.enqueue(ctx, r)
}

// refuse returns why r may not even be asked, or nil.
func (g *Gate) refuse(r Request) *Refusal {
	switch {
	case g.policy.Fault != "":
		return broken(Verbatim(g.policy.Fault))
	case !g.on && !r.Client.inPerson:
		return accessOff()
	case r.Client.permit.refusal() != nil:
		return r.Client.permit.refusal()
	case g.lastStop.caught(r):
		return g.lastStop.why
	case g.lastStops[r.Client.Key()].caught(r):
		return g.lastStops[r.Client.Key()].why
	case g.policy.PairedOnly && !r.Client.Paired():
		return &Refusal{"denied", reasonPairedOnly, "Ask the user to connect this client on Tabwarden's Clients page."}
	case time.Now().Before(g.muted[r.Client.ID]):
		return denied(reasonMuted)
	case r.Within != nil && r.Within.ctx.Err() != nil:
		return denied(reasonCallEnded)
	}
	for _, origin := range r.origins() {
		if refusal := g.forbid(origin); refusal != nil {
			return refusal
		}
	}
	if g.breaksLookOnly(r) {
		return lookOnly()
	}
	return nil
}

// forbid returns why an origin is out of every agent's reach, or nil. The reason does
// not name the origin: which site a tab shows is not the agent's to learn.
func (g *Gate) forbid(origin string) *Refusal {
	same := func(other string) bool { return undotted(other) == undotted(origin) }
	_, port := splitOrigin(origin)
	switch {
	case OriginOf(origin) != origin:
		return blocked(reasonScheme)
	case slices.ContainsFunc(g.blocks, func(b Block) bool { return b.covers(origin) }):
		return blocked(reasonSiteBlocked)
	case port == strconv.Itoa(g.policy.OwnPort) && IsLoopback(origin):
		return blocked(Say("refusal.ownAddress", "this is Tabwarden's own address"))
	case port != "" && port == g.policy.DebugPort && IsLoopback(origin):
		return blocked(Say("refusal.debugPort", "this is the browser's debugging port"))
	case slices.ContainsFunc(g.policy.WebClients, same):
		return blocked(Say("refusal.siteIsClient", "this site is itself a client of Tabwarden"))
	}
	return nil
}

// Forbids reports whether an origin is out of every agent's reach.
func (g *Gate) Forbids(origin string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return origin == "" || g.forbid(origin) != nil
}

func (g *Gate) noteRefusal(r Request, answer Answer, refusal *Refusal) {
	g.note(r.Client, r.entry(string(answer), refusal.reason, refusal.code))
}

// note records a decision under which nothing runs, so a failure to write it changes nothing.
func (g *Gate) note(c Client, e Entry) {
	e.Task = g.taskIDOf(c)
	if _, err := g.config.Record.AddEntry(e); err != nil {
		slog.Error("cannot write the activity log", "error", err)
	}
	g.config.Changed()
}
