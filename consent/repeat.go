package consent

import "slices"

// RepeatLimit is how many changes the answer [Repeat] allows, counting the one that was asked about.
const RepeatLimit = 20

// A repeatKind is what two requests of one task share if they are "the same kind".
type repeatKind struct {
	profileID string
	site      string
	effect    Effect
}

// An allowance is what is left of the answer [Repeat].
type allowance struct {
	profile Profile
	// needs are those that the prompt asked for. They are allowed for changes of this kind only.
	needs []Need
	used  int
}

func (r Request) repeatKind() repeatKind { return repeatKind{r.Profile.ID, r.Site, r.Effect} }

// repeatOffer words the answer [Repeat]. It is empty for an effect that may never be repeated unasked.
func (e Effect) repeatOffer() Message {
	var offer Message
	switch e {
	case EffectDelete:
		offer = Say("repeat.delete", "Allow deleting here up to {{.Limit}} times in this task")
	case EffectSend:
		offer = Say("repeat.send", "Allow sending here up to {{.Limit}} times in this task")
	case EffectPublish:
		offer = Say("repeat.publish", "Allow publishing here up to {{.Limit}} times in this task")
	case EffectAuthorise:
		offer = Say("repeat.authorise", "Allow authorising here up to {{.Limit}} times in this task")
	case EffectChange:
		offer = Say("repeat.change", "Allow up to {{.Limit}} such changes here in this task")
	}
	return offer.With("Limit", RepeatLimit)
}

// accountsFor reports whether a warning says no more than that the action has this effect.
// A warning that is not listed here is asked about every time.
func (e Effect) accountsFor(warning string) bool {
	switch warning {
	case WarnConfirm:
		return true
	case WarnDelete:
		return e == EffectDelete
	case WarnSend:
		return e == EffectSend || e == EffectPublish
	case WarnAuthorise:
		return e == EffectAuthorise
	}
	return false
}

// repeatable reports whether r is a change that an allowance may stand for.
func (g *Gate) repeatable(r Request) bool {
	switch {
	case r.Effect.repeatOffer().Empty(), r.Site == "", r.Plan != nil, r.GrantOnly:
		return false
	case !r.Client.recognisable(), g.policy.AskEveryTime, g.asksEveryChange(r):
		return false
	case slices.ContainsFunc(r.Warnings, func(warning string) bool { return !r.Effect.accountsFor(warning) }):
		return false
	case len(g.crossings(r)) > 0:
		return false
	}
	// Code, requests and files must be shown each time, and so must other sites.
	act := Need{PageAct, r.Site}
	return !slices.ContainsFunc(g.missing(r), func(n Need) bool { return !act.Includes(n) })
}

// allowanceFor returns the allowance that covers r, or nil.
func (g *Gate) allowanceFor(r Request) *allowance {
	t := g.liveTask(r.Client)
	if t == nil {
		return nil
	}
	a := t.repeats[r.repeatKind()]
	if a == nil || !g.repeatable(r) {
		return nil
	}
	for _, n := range g.missing(r) {
		if !slices.ContainsFunc(a.needs, func(allowed Need) bool { return allowed.Includes(n) }) {
			return nil
		}
	}
	return a
}

func (a *allowance) basis() Message {
	return Say("basis.repeat", "your answer for repeats: {{.Number}} of {{.Limit}}").
		With("Number", a.used+1).
		With("Limit", RepeatLimit)
}

// allowRepeats stores the answer [Repeat] to q.
func (g *Gate) allowRepeats(t *Task, q *question) {
	r := q.request
	if g.repeatable(r) { // a setting may have changed while the prompt was up
		t.repeats[r.repeatKind()] = &allowance{profile: r.Profile, needs: q.missing, used: 1}
	}
}

// countRepeat uses up one repeat, if r is about to run unasked and nothing else covers it.
func (g *Gate) countRepeat(t *Task, r Request) {
	a := g.allowanceFor(r)
	if a == nil || !g.grantBasis(r).Empty() {
		return
	}
	a.used++
	if a.used == RepeatLimit {
		delete(t.repeats, r.repeatKind())
	}
}

// repeatGrant shows an allowance as a grant, so that it is listed and revoked like one.
func (t *Task) repeatGrant(kind repeatKind) Grant {
	a := t.repeats[kind]
	return Grant{
		Client:  t.client,
		Profile: a.profile,
		Need:    Need{PageAct, kind.site},
		Until:   t.ends(),
		Effect:  kind.effect,
		Left:    RepeatLimit - a.used,
	}
}
