package consent

import (
	"context"
	"log/slog"
	"slices"
	"time"
)

var basisAnswer = Say("basis.answer", "your answer")

// decline applies an answer that does not allow.
func (g *Gate) decline(q *question, answer Answer) {
	client := q.request.Client
	g.denials[client.ID]++
	switch answer {
	case BlockSite:
		g.reject(q, answer, blocked(reasonSiteBlocked))
		if err := g.block(q.request.Site); err != nil {
			slog.Error("a block holds, but is not stored yet", "error", err)
		}
	case Mute:
		why := denied(reasonMuted)
		g.muted[client.ID] = time.Now().Add(MuteFor)
		delete(g.denials, client.ID)
		g.reject(q, answer, why)
		g.halt(why, func(c Client) bool { return c.ID == client.ID })
	default:
		g.reject(q, answer, denied(Say("refusal.saidNo", "the user said no")))
	}
}

// approve applies an answer that allows.
func (g *Gate) approve(q *question, answer Answer) {
	r := q.request
	delete(g.denials, r.Client.ID)
	if len(r.Needs) == 0 { // from Confirm
		waiters, _ := g.close(q)
		for _, w := range waiters {
			w.verdict <- verdict{}
		}
		g.showNext()
		return
	}
	if err := g.keep(q, answer); err != nil {
		g.reject(q, answer, grantUnwritable(err))
		return
	}
	defer r.pin()() // bridges the gap between the question's pin and the ticket's
	if !g.release(q, answer, basisAnswer) {
		g.later(func() { g.note(r.Client, r.entry(string(answer), basisTooLate, OutcomeNotRun)) })
		g.leaveTicket(r, answer)
	}
	g.respare()
	// The new grants may answer other questions, which the user is then spared.
	for _, other := range slices.Clone(g.questions) {
		if basis := g.basis(other.request); !basis.Empty() {
			g.release(other, "", basis)
		}
	}
	g.showNext()
}

func (g *Gate) leaveTicket(r Request, answer Answer) {
	if !r.Client.recognisable() {
		return
	}
	g.tickets[r.identity()] = ticket{request: r, answer: answer, until: wallNow().Add(TicketLife)}
	ctx, cancel := context.WithTimeout(g.useTask(r.Client).ctx, TicketLife)
	unpin := r.pin()
	context.AfterFunc(ctx, func() {
		cancel()
		unpin()
	})
}

// keep stores what an answer allows beyond its own call.
func (g *Gate) keep(q *question, answer Answer) error {
	r := q.request
	t := g.useTask(r.Client)
	for _, c := range q.crossings {
		t.crossed[c] = true
	}
	if answer == Repeat {
		g.allowRepeats(t, q)
	}
	if r.Plan != nil && answer == ForTask {
		t.plans[r.identity()] = true
	}
	for _, n := range q.missing {
		gr := Grant{Client: r.Client, Profile: r.Profile, Need: n}
		switch {
		case g.policy.AskEveryTime: // switched on while the prompt was up
		case answer == Always:
			if err := g.stand(gr, StandingLimit); err != nil {
				return err
			}
		case answer == ForTask:
			t.grants = append(slices.DeleteFunc(t.grants, gr.same), gr)
		}
	}
	return nil
}

// release closes q and gives a pass to the newest call that still waits, since the older ones are
// likely to be dropped connections. It reports whether there was such a call.
func (g *Gate) release(q *question, answer Answer, basis Message) (used bool) {
	waiters, _ := g.close(q)
	for _, w := range slices.Backward(waiters) {
		r := w.request
		if r.Untickable {
			r.Needs = q.request.Needs
		}
		switch refusal := g.refuse(r); {
		case w.ctx.Err() != nil:
			w.verdict <- verdict{}
		case refusal != nil:
			w.verdict <- verdict{refusal: refusal}
		case !used:
			used = true
			w.verdict <- verdict{pass: g.admit(w.ctx, r, answer, basis)}
		case onlyLooks(r) && !g.basis(r).Empty():
			w.verdict <- verdict{pass: g.admit(w.ctx, r, "", g.basis(r))}
		default:
			w.verdict <- verdict{refusal: approvalUsed()}
		}
	}
	return used
}

// onlyLooks reports whether doing r twice is as harmless as doing it once.
func onlyLooks(r Request) bool {
	doesMore := func(n Need) bool { return n.Scope != PageRead && n.Scope != TabsList && n.Scope != CleanBrowser }
	return r.SendsTo == "" && r.Effect == "" && !slices.ContainsFunc(r.Needs, doesMore)
}
