package consent

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"
)

// A Grant lets one client use one scope in one profile until it ends.
type Grant struct {
	Client  Client
	Profile Profile
	Need
	Until time.Time
	// Standing is set if the grant is stored and outlives the task.
	Standing bool
	// Effect is set if this stands for the answer [Repeat]. It then allows only changes of that kind, Left more times.
	Effect Effect
	Left   int
}

// CanStand reports whether [Gate.Extend] accepts the grant.
func (gr Grant) CanStand() bool {
	return gr.Client.Paired() && !gr.Client.builtIn && gr.Effect == "" && (gr.Scope == PageRead || gr.Scope == PageAct)
}

func (gr Grant) same(other Grant) bool {
	return gr.Need == other.Need && gr.Effect == other.Effect && gr.sameHolder(other)
}

func (gr Grant) sameHolder(other Grant) bool {
	return gr.Profile.ID == other.Profile.ID && gr.Client.Key() == other.Client.Key()
}

// EndsWith reports whether revoking the other grant ends this one: it is the same, or would let the client go on.
func (gr Grant) EndsWith(revoked Grant) bool {
	if revoked.Effect != "" {
		return gr.same(revoked)
	}
	repeatsThere := gr.Effect != "" && gr.Origin == revoked.Origin
	return gr.sameHolder(revoked) && (gr.Includes(revoked.Need) || repeatsThere)
}

func (gr Grant) covers(r Request, n Need) bool {
	if gr.Effect != "" && gr.Effect != r.Effect {
		return false
	}
	return gr.Includes(n) && gr.Profile.ID == r.Profile.ID && gr.Client.Key() == r.Client.Key()
}

// cover says what lets the requester use n without being asked, and is empty if nothing does.
func (g *Gate) cover(r Request, n Need) Message {
	covers := func(gr Grant) bool { return gr.covers(r, n) && (!gr.Standing || wallNow().Before(gr.Until)) }
	if !g.policy.AskEveryTime {
		if t := g.liveTask(r.Client); t != nil && slices.ContainsFunc(t.grants, covers) {
			return Say("basis.task", "allowed for this task")
		}
		if i := slices.IndexFunc(g.standing, covers); i >= 0 {
			return Say("basis.until", "allowed until {{.Date}}").With("Date", Day(g.standing[i].Until.Local()))
		}
	}
	for p := r.Within; p != nil; p = p.request.Within {
		if p.covers(r, n) {
			return Say("basis.call", "allowed for this call")
		}
	}
	return Message{}
}

func (g *Gate) missing(r Request) []Need {
	return slices.DeleteFunc(slices.Clone(r.Needs), func(n Need) bool { return !g.cover(r, n).Empty() })
}

// basis says what lets r run without a prompt, and is empty if it must ask.
func (g *Gate) basis(r Request) Message {
	if basis := g.grantBasis(r); !basis.Empty() {
		return basis
	}
	if a := g.allowanceFor(r); a != nil {
		return a.basis()
	}
	return Message{}
}

// grantBasis is basis without the answer [Repeat].
func (g *Gate) grantBasis(r Request) Message {
	if g.asksEveryChange(r) {
		return Message{}
	}
	if r.isOfSeries() {
		return g.permitBasis(r)
	}
	if r.isRiskyUnattended() {
		return Message{}
	}
	if r.isAnsweredByPress() {
		return Say("basis.inPerson", "you started it yourself")
	}
	if len(r.Needs) == 0 || r.warns() || g.isNewPlan(r) || len(g.missing(r))+len(g.crossings(r)) > 0 {
		return Message{}
	}
	return g.cover(r, r.Needs[0])
}

// Holds reports whether the requester may use n without being asked. It records nothing,
// so it is for deciding what to leave out; [Pass.Reveal] is for what goes in.
func (g *Gate) Holds(r Request, n Need) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.holds(r, n)
}

func (g *Gate) holds(r Request, n Need) bool {
	r.Site, r.Needs = "", []Need{n}
	return n.valid() && g.refuse(r) == nil && !g.cover(r, n).Empty()
}

// Grants lists every live grant, by site.
func (g *Gate) Grants() []Grant {
	g.mu.Lock()
	defer g.mu.Unlock()
	grants := slices.DeleteFunc(slices.Clone(g.standing), func(gr Grant) bool { return !wallNow().Before(gr.Until) })
	for _, t := range g.tasks {
		for _, gr := range t.grants {
			gr.Until = t.ends()
			grants = append(grants, gr)
		}
		for kind := range t.repeats {
			grants = append(grants, t.repeatGrant(kind))
		}
	}
	slices.SortStableFunc(grants, func(a, b Grant) int {
		return cmp.Or(
			cmp.Compare(a.Origin, b.Origin),
			cmp.Compare(a.Client.Key(), b.Client.Key()),
			cmp.Compare(a.Effect, b.Effect),
			cmp.Compare(a.Scope, b.Scope),
		)
	})
	return grants
}

// Extend makes a grant stand for d from now, at most [StandingLimit]. It is for the user's own use, on the Sites page.
func (g *Gate) Extend(gr Grant, d time.Duration) error {
	if !gr.CanStand() {
		return errors.New("only a connected client's page.read and page.act can outlast a task")
	}
	defer g.edit()()
	if refusal := g.forbid(gr.Origin); refusal != nil {
		return errors.New(refusal.Reason())
	}
	return g.stand(gr, min(d, StandingLimit))
}

func (g *Gate) stand(gr Grant, d time.Duration) error {
	gr.Standing, gr.Until = true, wallNow().Add(d)
	if err := g.config.Record.SaveGrant(gr); err != nil {
		return err
	}
	g.standing = append(slices.DeleteFunc(g.standing, gr.same), gr)
	if t := g.liveTask(gr.Client); t != nil {
		t.grants = slices.DeleteFunc(t.grants, gr.same)
	}
	return nil
}

// Revoke ends a grant, and each that [Grant.EndsWith] it, and cancels what runs under them.
// It holds from now on even if it cannot be stored.
func (g *Gate) Revoke(gr Grant) error {
	defer g.edit()()
	return g.revoke(func(held Grant) bool { return held.EndsWith(gr) })
}

// Forget takes everything from a paired client that is being removed.
func (g *Gate) Forget(id string) error {
	g.EndClient(id)
	defer g.edit()()
	return g.revoke(func(gr Grant) bool { return gr.Client.Paired() && gr.Client.ID == id })
}

func (g *Gate) revoke(matches func(Grant) bool) error {
	var stored []Grant
	take := func(gr Grant) bool {
		if !matches(gr) {
			return false
		}
		if gr.Standing {
			stored = append(stored, gr)
		}
		for _, p := range g.passes.all() {
			if slices.ContainsFunc(p.request.Needs, func(n Need) bool { return gr.covers(p.request, n) }) {
				p.cancel(denied(Say("refusal.revoked", "the user revoked this access")))
			}
		}
		g.dropTickets(gr.Client)
		return true
	}
	g.standing = slices.DeleteFunc(g.standing, take)
	for _, t := range g.tasks {
		t.grants = slices.DeleteFunc(t.grants, take)
		maps.DeleteFunc(t.repeats, func(kind repeatKind, _ *allowance) bool { return take(t.repeatGrant(kind)) })
	}
	var errs []error
	for _, gr := range stored {
		errs = append(errs, g.config.Record.DeleteGrant(gr))
	}
	return errors.Join(errs...)
}
