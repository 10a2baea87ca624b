package consent

import (
	"cmp"
	"errors"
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
}

// CanStand reports whether [Gate.Extend] accepts the grant.
func (gr Grant) CanStand() bool {
	return gr.Client.Paired() && !gr.Client.builtIn && (gr.Scope == PageRead || gr.Scope == PageAct)
}

func (gr Grant) same(other Grant) bool {
	return gr.Need == other.Need && gr.Profile.ID == other.Profile.ID && gr.Client.Key() == other.Client.Key()
}

func (gr Grant) covers(r Request, n Need) bool {
	return gr.Includes(n) && gr.Profile.ID == r.Profile.ID && gr.Client.Key() == r.Client.Key()
}

// A Block keeps every agent off a site until the user lifts it.
type Block struct {
	Origin string
	Since  time.Time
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
	if g.asksEveryChange(r) {
		return Message{}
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
	}
	slices.SortStableFunc(grants, func(a, b Grant) int {
		return cmp.Or(cmp.Compare(a.Origin, b.Origin), cmp.Compare(a.Client.Key(), b.Client.Key()), cmp.Compare(a.Scope, b.Scope))
	})
	return grants
}

// Extend makes a grant stand for d from now, at most [StandingLimit]. It is for the user's own use, on the Sites page.
func (g *Gate) Extend(gr Grant, d time.Duration) error {
	if !gr.CanStand() {
		return errors.New("only a paired client's page.read and page.act can outlast a task")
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

// Revoke ends a grant and cancels what runs under it. It holds from now on even if it cannot be stored.
func (g *Gate) Revoke(gr Grant) error {
	defer g.edit()()
	return g.revoke(gr.same)
}

// Forget takes everything from a paired client that is being removed.
func (g *Gate) Forget(id string) error {
	g.EndClient(id)
	defer g.edit()()
	return g.revoke(func(gr Grant) bool { return gr.Client.Paired() && gr.Client.ID == id })
}

func (g *Gate) revoke(matches func(Grant) bool) error {
	var errs []error
	take := func(gr Grant) bool {
		if !matches(gr) {
			return false
		}
		if gr.Standing {
			errs = append(errs, g.config.Record.DeleteGrant(gr))
		}
		for p := range g.passes {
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
	}
	return errors.Join(errs...)
}

// Blocks lists the blocked sites.
func (g *Gate) Blocks() []Block {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.blocks)
}

// Block keeps every agent off the site of an address, and ends its grants. It holds from now on even if it cannot be stored.
func (g *Gate) Block(address string) error {
	parsed, err := ParseAddress(address)
	if err != nil {
		return err
	}
	defer g.edit()()
	return g.block(parsed.Origin)
}

func (g *Gate) block(origin string) error {
	b := Block{Origin: origin, Since: wallNow()}
	g.blocks = append(slices.DeleteFunc(g.blocks, func(b Block) bool { return b.Origin == origin }), b)
	g.enforce()
	return errors.Join(g.config.Record.SaveBlock(b), g.revoke(func(gr Grant) bool { return gr.Origin == origin }))
}

// Unblock lifts a block.
func (g *Gate) Unblock(origin string) error {
	defer g.edit()()
	if err := g.config.Record.DeleteBlock(origin); err != nil {
		return err
	}
	g.blocks = slices.DeleteFunc(g.blocks, func(b Block) bool { return b.Origin == origin })
	return nil
}
