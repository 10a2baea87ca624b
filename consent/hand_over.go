package consent

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"
)

// HandOverLife is how long the user has for a hand-over, and how long their answer then waits for a retry.
const HandOverLife = 10 * time.Minute

// maxHandOvers is how many tabs one client may have handed over at a time.
const maxHandOvers = 3

// A HandOver asks the user to do something in a tab themselves, such as to sign in. It grants nothing.
type HandOver struct {
	// Request words the prompt, and has no needs. Its Pin keeps every client out of the tab.
	Request Request
	// Tab identifies the tab. A client's later hand-over of the same tab replaces its earlier one.
	Tab int64
	// ShowTab brings the tab on screen, when the user asks for that.
	ShowTab func()
}

// An openHandOver lasts from its prompt until a call has taken its answer. Identical calls share one.
type openHandOver struct {
	HandOver
	timer    *time.Timer
	unpin    func()
	withdraw context.CancelFunc
	// answered is closed when the user is done, or else once refusal is set.
	answered chan struct{}
	refusal  *Refusal
}

func (h *openHandOver) waits() bool {
	select {
	case <-h.answered:
		return false
	default:
		return true
	}
}

// HandOver returns nil once the user says that they are done. The prompt holds up no other.
// As with [Gate.Authorize], a call that has waited too long is told to try again.
func (g *Gate) HandOver(ctx context.Context, wanted HandOver) error {
	r := wanted.Request
	done := g.edit()
	h, refusal := g.joinHandOver(wanted)
	done()
	if refusal != nil {
		g.noteRefusal(r, Deny, refusal)
		return refusal
	}
	select {
	case <-h.answered:
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(r.patience()):
		return &Refusal{"approval_pending", Say("refusal.handOverPending", "the user is not done yet"),
			"Repeat this exact call to go on waiting."}
	}
	defer g.edit()()
	g.dropHandOver(h)
	if h.refusal != nil {
		return h.refusal
	}
	return nil
}

func (g *Gate) joinHandOver(wanted HandOver) (*openHandOver, *Refusal) {
	r := wanted.Request
	if refusal := g.refuse(r); refusal != nil {
		return nil, refusal
	}
	var earlier *openHandOver
	others := 0
	for _, h := range g.handOvers {
		switch {
		case h.Request.identity() == r.identity():
			return h, nil
		case h.Request.Client.Key() == r.Client.Key() && h.Tab == wanted.Tab:
			earlier = h
		case h.Request.Client.ID == r.Client.ID && h.waits():
			others++
		}
	}
	if others >= maxHandOvers {
		return nil, tooManyPrompts(maxHandOvers)
	}
	h := g.openHandOver(wanted) // first, so that the tab is never open to clients in between
	if earlier != nil {
		g.abortHandOver(earlier, denied(Say("refusal.handOverReplaced", "a later request took its place")))
	}
	return h, nil
}

func (g *Gate) openHandOver(wanted HandOver) *openHandOver {
	ctx, withdraw := context.WithCancel(context.Background())
	h := &openHandOver{HandOver: wanted, unpin: wanted.Request.pin(), withdraw: withdraw, answered: make(chan struct{})}
	h.timer = time.AfterFunc(HandOverLife, func() {
		defer g.edit()()
		g.abortHandOver(h, denied(reasonNoAnswer))
	})
	g.handOvers = append(g.handOvers, h)
	g.setClocks()

	g.asked++
	p := g.compose(h.Request)
	p.ID = "p" + strconv.Itoa(g.asked)
	p.Choices = []Answer{Deny, Once}
	p.Deadline = time.Now().Add(HandOverLife)
	p.HandOver = true
	p.ShowTab = wanted.ShowTab
	go g.askHandOver(ctx, h, p)
	return h
}

func (g *Gate) askHandOver(ctx context.Context, h *openHandOver, p Prompt) {
	answer, err := g.config.Prompter.Ask(ctx, p)
	if err == nil && !slices.Contains(p.Choices, answer) {
		err = errors.New("the answer " + Quote(string(answer), 20) + " was not offered")
	}
	defer g.edit()()
	switch {
	case err != nil:
		g.settleHandOver(h, cannotAsk(err))
	case answer == Deny:
		g.settleHandOver(h, denied(Say("refusal.handOverDeclined", "the user declined")))
	default:
		g.settleHandOver(h, nil)
	}
}

// settleHandOver gives the tab back, and keeps the answer for a call that has yet to come back for it.
func (g *Gate) settleHandOver(h *openHandOver, why *Refusal) {
	if !h.waits() {
		return
	}
	h.withdraw()
	h.unpin()
	h.refusal = why
	close(h.answered)
	h.timer.Reset(HandOverLife)
	g.setClocks()
	if why != nil {
		g.later(func() { g.noteRefusal(h.Request, Deny, why) })
		return
	}
	g.later(func() { g.note(h.Request.Client, h.Request.entry(string(Once), basisAnswer, OutcomeOK)) })
}

// abortHandOver refuses the calls that wait for h, and keeps no answer.
func (g *Gate) abortHandOver(h *openHandOver, why *Refusal) {
	g.settleHandOver(h, why)
	g.dropHandOver(h)
}

func (g *Gate) dropHandOver(h *openHandOver) {
	h.timer.Stop()
	g.handOvers = slices.DeleteFunc(g.handOvers, func(other *openHandOver) bool { return other == h })
}

// forgetAnswers drops the answers that a client has not come back for. Once it has gone on with a page, the same
// message is a new request.
func (g *Gate) forgetAnswers(c Client) {
	for _, h := range slices.Clone(g.handOvers) {
		if !h.waits() && h.Request.Client.Key() == c.Key() {
			g.dropHandOver(h)
		}
	}
}

func (g *Gate) hasHandOver(c Client) bool {
	return slices.ContainsFunc(g.handOvers, func(h *openHandOver) bool {
		return h.waits() && h.Request.Client.Key() == c.Key()
	})
}

func (g *Gate) waitingHandOvers() (count int) {
	for _, h := range g.handOvers {
		if h.waits() {
			count++
		}
	}
	return count
}
