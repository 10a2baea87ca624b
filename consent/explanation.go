package consent

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"
)

// ReasonLimit is the most characters of a user's reason that reach the agent.
const ReasonLimit = 500

// explanationLife is how long an explanation waits for a retry. An agent that was told
// approval_pending often ends its turn, and tries again only when the user writes to it.
const explanationLife = 10 * time.Minute

// An Explanation is what the user adds to a [Deny], for the agent.
type Explanation struct {
	// Reason is in the user's own words. It goes to the agent, and is kept out of the log.
	Reason string
	// Myself says that the user does this step. Such a denial does not count towards [Mute].
	Myself bool
}

var reasonDoneByUser = Say("refusal.doneByUser", "the user will do this step themselves")

// IsLeftToUser reports whether an error is the refusal of a step that the user will do themselves.
func IsLeftToUser(err error) bool {
	refusal, is := errors.AsType[*Refusal](err)
	return is && refusal.reason == reasonDoneByUser
}

// refusal words the explanation for the agent. It is nil if there is nothing to say.
func (e Explanation) refusal() *Refusal {
	var words string
	if Plain(e.Reason, ReasonLimit) != "" {
		words = "The user's own words: " + Quote(e.Reason, ReasonLimit) + ". "
	}
	switch {
	case e.Myself:
		return &Refusal{"denied", reasonDoneByUser,
			words + "Nothing was done, and you must not do it. " +
				"Wait for them with the tool chrome_ask_user, or read the page later."}
	case words != "":
		return &Refusal{"denied", Say("refusal.saidWhy", "the user said no, and said why"),
			words + "Go by them, and do not try this another way."}
	}
	return nil
}

// An explainer holds what a prompter has passed to [Prompt.Explain].
type explainer struct{ said atomic.Pointer[Explanation] }

func (e *explainer) explain(said Explanation) { e.said.Store(&said) }

func (e *explainer) result() Explanation {
	if said := e.said.Load(); said != nil {
		return *said
	}
	return Explanation{}
}

// An untoldDenial is one that the user explained when no call was waiting any more.
type untoldDenial struct {
	request Request
	why     *Refusal
	until   time.Time
}

// declineExplained denies q with an explanation, and keeps that for a retry if no call is there to hear it.
func (g *Gate) declineExplained(q *question, said Explanation) {
	if !said.Myself {
		g.denials[q.request.Client.ID]++
	}
	q.explained = said.refusal()
	if !slices.ContainsFunc(q.waiters, func(w *waiter) bool { return w.ctx.Err() == nil }) {
		g.untold = append(g.untold, untoldDenial{q.request, q.explained, wallNow().Add(explanationLife)})
	}
	g.reject(q, Deny, q.explained)
}

// takeUntold returns, once, the explained denial that r is a retry of, or nil.
func (g *Gate) takeUntold(r Request) *Refusal {
	g.untold = slices.DeleteFunc(g.untold, func(u untoldDenial) bool { return !wallNow().Before(u.until) })
	for i, u := range g.untold {
		// A user who does the step changes the page, so the retry is known by its arguments too.
		sameCall := r.Call != "" && r.Call == u.request.Call && r.Client.Key() == u.request.Client.Key()
		if sameCall || r.identity() == u.request.identity() {
			g.untold = slices.Delete(g.untold, i, i+1)
			return u.why
		}
	}
	return nil
}
