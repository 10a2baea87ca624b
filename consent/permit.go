package consent

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"time"
)

// A Series marks a plan as many runs that the user approves at once, such as the rows of a file or a schedule.
// It always asks, and its pass runs nothing: it only gives a [Permit].
type Series struct {
	// Hashes holds the [Plan.Hash] of each run.
	Hashes []string
	// Until is set for a schedule, whose permit is stored and lasts until then, at most [StandingLimit].
	// Without it the permit ends when a task would be interrupted, and never outlasts the process.
	Until time.Time
}

// PermitTerms say what the user has approved.
type PermitTerms struct {
	ID      string
	Profile Profile
	Needs   []Need
	Series
}

// A Permit lets its own client run the plans of a [Series] without asking about each.
type Permit struct {
	terms PermitTerms
	// inPerson is set if the user started the rows in the window, so that they need no agent access.
	inPerson bool
	ctx      context.Context
	cancel   context.CancelCauseFunc
}

// A PermitRecord is a [Record] that also keeps the permits of schedules.
// With any other record they last as long as the gate.
type PermitRecord interface {
	SavePermit(PermitTerms) error
	DeletePermit(id string) error
}

// The names of the clients that run under a permit.
var (
	rowsName     = Say("client.rows", "A run over rows")
	scheduleName = Say("client.schedule", "A schedule")
)

var reasonPermitExpired = Say("refusal.permitExpired", "the schedule's approval has run out")

func newPermit(terms PermitTerms) *Permit {
	p := &Permit{terms: terms}
	p.ctx, p.cancel = context.WithCancelCause(context.Background())
	return p
}

// ID is the name under which [Gate.PermitWithID] finds the permit, after a restart too.
func (p *Permit) ID() string { return p.terms.ID }

// Profile is the browser profile that the user approved.
func (p *Permit) Profile() Profile { return p.terms.Profile }

// Unattended reports whether the permit is a schedule's, whose runs nobody watches. The permit may be nil.
func (p *Permit) Unattended() bool { return p != nil && !p.terms.Until.IsZero() }

// Client returns the one client that the permit is for. It has a task of its own, and no grant beyond that.
func (p *Permit) Client() Client {
	return Client{ID: "permit " + p.terms.ID, Name: p.name().String(), builtIn: true, inPerson: p.inPerson, permit: p}
}

func (p *Permit) name() Message {
	if p.Unattended() {
		return scheduleName
	}
	return rowsName
}

// Err returns why the permit has ended, or nil.
func (p *Permit) Err() error {
	if refusal := p.refusal(); refusal != nil {
		return refusal
	}
	return nil
}

// refusal is Err for the gate. The permit may be nil.
func (p *Permit) refusal() *Refusal {
	if p == nil {
		return nil
	}
	if refusal, ended := errors.AsType[*Refusal](context.Cause(p.ctx)); ended {
		return refusal
	}
	if p.Unattended() && !wallNow().Before(p.terms.Until) {
		return denied(reasonPermitExpired)
	}
	return nil
}

// Permit returns the permit that the client runs under, or nil.
func (c Client) Permit() *Permit { return c.permit }

// Permit returns the permit for the series that the user has just approved. Only a part of Tabwarden can get one.
func (p *Pass) Permit() (*Permit, error) {
	r := p.request
	if r.Plan == nil || r.Plan.Series == nil || p.answer != Once || !r.Client.builtIn {
		return nil, broken(Say("refusal.noSeries", "the user has not approved a series of runs"))
	}
	terms := PermitTerms{ID: rand.Text(), Profile: r.Profile, Needs: slices.Clone(r.Needs), Series: *r.Plan.Series}
	if latest := wallNow().Add(StandingLimit); terms.Until.After(latest) {
		terms.Until = latest
	}
	permit := newPermit(terms)
	permit.inPerson = r.Client.inPerson && !permit.Unattended()

	g := p.gate
	defer g.edit()()
	if err := context.Cause(p.ctx); err != nil { // Stop came after the answer
		return nil, err
	}
	if record, keeps := g.config.Record.(PermitRecord); keeps && permit.Unattended() {
		if err := record.SavePermit(terms); err != nil {
			return nil, grantUnwritable(err)
		}
	}
	g.permits = append(g.permits, permit)
	return permit, nil
}

// PermitWithID returns a permit that is still in force, or nil.
func (g *Gate) PermitWithID(id string) *Permit {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, p := range g.permits {
		if p.ID() == id && p.refusal() == nil {
			return p
		}
	}
	return nil
}

// EndPermit ends the permit with an id, if there is one, and cancels what runs under it.
func (g *Gate) EndPermit(id string, reason Message) {
	defer g.edit()()
	why := denied(reason)
	g.endPermits(why, func(p *Permit) bool { return p.ID() == id })
	g.halt(why, func(c Client) bool { return c.permit != nil && c.permit.ID() == id })
}

func (g *Gate) endPermits(why *Refusal, matches func(*Permit) bool) {
	g.permits = slices.DeleteFunc(g.permits, func(p *Permit) bool {
		if !matches(p) {
			return false
		}
		p.cancel(why)
		if record, keeps := g.config.Record.(PermitRecord); keeps && p.Unattended() {
			g.later(func() {
				if err := record.DeletePermit(p.ID()); err != nil {
					slog.Error("a schedule's approval has ended, but that is not stored yet", "error", err)
				}
			})
		}
		return true
	})
}

// FinishTask ends the task of a permit's client between two runs, so that the next starts a new one.
// A task that the user has paused is kept, since the pause would end with it.
func (g *Gate) FinishTask(p *Permit) {
	defer g.edit()()
	if t := g.liveTask(p.Client()); t != nil && !t.paused {
		g.endTask(t, denied(reasonCallEnded))
	}
}

// Age is how long ago the task began.
func (t *Task) Age() time.Duration { return time.Since(t.started) }

// seriesOffer words the answer that allows a series. It is empty for any other request.
func (r Request) seriesOffer() Message {
	switch {
	case r.Plan == nil || r.Plan.Series == nil:
		return Message{}
	case r.Plan.Series.Until.IsZero():
		return Say("answer.allowRows", "Allow these rows")
	}
	return Say("answer.allowSchedule", "Allow this schedule")
}

// isOfSeries reports whether r asks about a series, or about one of its runs. Only a permit can cover that.
func (r Request) isOfSeries() bool {
	return r.Plan != nil && (r.Plan.Series != nil || r.Client.permit != nil)
}

// permitBasis says what lets a run of a series start without a prompt, and is empty if it must ask.
func (g *Gate) permitBasis(r Request) Message {
	p := r.Client.permit
	switch {
	case p == nil || r.Plan.Series != nil || !p.covers(r):
		return Message{}
	case !p.Unattended():
		return Say("basis.rows", "you approved all the rows")
	case g.policy.AskEveryTime:
		return Message{}
	}
	return Say("basis.schedule", "you approved this schedule until {{.Date}}").With("Date", Day(p.terms.Until.Local()))
}

func (p *Permit) covers(r Request) bool {
	unseen := func(n Need) bool {
		return !slices.ContainsFunc(p.terms.Needs, func(shown Need) bool { return shown.Includes(n) })
	}
	return r.Profile.ID == p.terms.Profile.ID &&
		slices.Contains(p.terms.Hashes, r.Plan.Hash) &&
		!slices.ContainsFunc(r.Needs, unseen)
}

// joins reports whether the dialog of the series showed both sites of a crossing. The permit may be nil.
func (p *Permit) joins(c crossing) bool {
	if p == nil {
		return false
	}
	shown := Request{Needs: p.terms.Needs}.origins()
	return slices.Contains(shown, c.from) && slices.Contains(shown, c.to)
}

// isRiskyUnattended reports whether r is a risky step of a scheduled run. That asks even if its plan listed it.
func (r Request) isRiskyUnattended() bool { return r.Client.permit.Unattended() && r.isRisky() }
