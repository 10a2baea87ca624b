package consent

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strconv"
	"time"
)

// leastPatience is what a call's second question gets when its first took most of [Patience].
const leastPatience = 10 * time.Second

// A question is a prompt that waits its turn or is being shown. Identical calls share one.
type question struct {
	request   Request
	waiters   []*waiter
	timer     *time.Timer
	unpin     func()
	withdraw  context.CancelFunc // set once shown
	missing   []Need             // as shown
	crossings []crossing         // as shown
	attended  attendance
	explained *Refusal // set once the user has denied it with an explanation
}

// A waiter is a call that waits for a question's answer.
type waiter struct {
	ctx      context.Context
	request  Request
	question *question
	verdict  chan verdict
}

// A ticket is an approval that came too late for its call. An identical call may use it, once.
type ticket struct {
	request Request
	answer  Answer
	until   time.Time
}

// Confirm asks about a command that widens access, such as pairing a client, whether or not
// access is on. It returns nil if the user allowed it.
func (g *Gate) Confirm(ctx context.Context, command, action string) error {
	return g.ConfirmMessage(ctx, command, Verbatim(action))
}

// ConfirmMessage is [Gate.Confirm] with an action that can be shown in the user's language.
func (g *Gate) ConfirmMessage(ctx context.Context, command string, action Message) error {
	return g.confirm(ctx, CommandLine(), command, action)
}

// ConfirmForExtension is [Gate.ConfirmMessage] for a button of the browser extension's.
func (g *Gate) ConfirmForExtension(ctx context.Context, command string, action Message) error {
	return g.confirm(ctx, browserExtension(), command, action)
}

func (g *Gate) confirm(ctx context.Context, asker Client, command string, action Message) error {
	// No two commands share a prompt: the same sentence can stand for another file or key,
	// and each would get what was approved once.
	r := Request{Client: asker, Tool: command, Binding: rand.Text()}
	r.SetWording(Wording{Verb: Say("verb.changeSetup", "change Tabwarden's set-up"), Action: action})
	done := g.edit()
	v, w := g.enqueue(ctx, r)
	done()
	if w != nil {
		select {
		case v = <-w.verdict:
		case <-ctx.Done():
			defer g.edit()()
			g.reject(w.question, Deny, denied(Say("refusal.commandGaveUp", "the command gave up")))
			return ctx.Err()
		}
	}
	if v.refusal != nil {
		return v.refusal
	}
	_, err := g.config.Record.AddEntry(r.entry(string(Once), basisAnswer, OutcomeOK))
	return err
}

func (g *Gate) enqueue(ctx context.Context, r Request) (verdict, *waiter) {
	w := &waiter{ctx: ctx, request: r, verdict: make(chan verdict, 1)}
	waiting := 0
	for _, q := range g.questions {
		if q.request.identity() == r.identity() {
			w.question = q
		} else if q.request.Client.ID == r.Client.ID {
			waiting++
		}
	}
	if w.question == nil {
		if waiting >= maxWaiting {
			return verdict{refusal: tooManyPrompts(maxWaiting)}, nil
		}
		q := &question{request: r, unpin: r.pin()}
		q.request.Within = nil // the question can outlast the call, so it must stand on its own
		q.timer = time.AfterFunc(PromptLife, func() {
			defer g.edit()()
			g.reject(q, Deny, denied(reasonNoAnswer))
		})
		g.questions = append(g.questions, q)
		w.question = q
	}
	w.question.waiters = append(w.question.waiters, w)
	w.question.attended.set(true)
	g.showNext()
	return verdict{}, w
}

func (g *Gate) await(w *waiter) verdict {
	var left verdict
	select {
	case v := <-w.verdict:
		return v
	case <-w.ctx.Done():
	case <-time.After(w.request.patience()):
		left.refusal = pending()
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	w.question.waiters = slices.DeleteFunc(w.question.waiters, func(other *waiter) bool { return other == w })
	w.question.attended.set(len(w.question.waiters) > 0)
	if w.question.explained != nil { // it is on its way to this call, and is kept for no other
		left.refusal = w.question.explained
	}
	select {
	case v := <-w.verdict:
		return v
	default:
		return left
	}
}

func (g *Gate) showNext() {
	for _, q := range g.questions {
		if q.withdraw == nil {
			g.show(q)
		}
		if !g.config.Parallel {
			return
		}
	}
}

func (g *Gate) show(q *question) {
	g.asked++
	p := g.compose(q.request)
	p.ID = "p" + strconv.Itoa(g.asked)
	q.missing, q.crossings = g.missing(q.request), g.crossings(q.request)
	ticked := &ticks{offered: slices.Clone(q.missing)}
	if q.request.Untickable {
		p.Untick = ticked.untick
	}
	explainer := &explainer{}
	if !q.request.Client.builtIn { // behind those there is the user, and no agent
		p.Explain = explainer.explain
		p.Awaited = q.attended.watch
		p.KeepsLateAnswer = q.request.Client.recognisable()
	}
	q.timer.Reset(PromptLife)
	ctx, withdraw := context.WithCancel(context.Background())
	q.withdraw = withdraw
	go func() {
		// What withdrew the question before this one may, under the same lock, withdraw this one too.
		g.mu.Lock()
		err := ctx.Err()
		g.mu.Unlock()
		if err != nil {
			return
		}
		answer, err := g.config.Prompter.Ask(ctx, p)
		if err == nil && !slices.Contains(p.Choices, answer) {
			err = errors.New("the answer " + Quote(string(answer), 20) + " was not offered")
		}
		off, misspelt := ticked.result()
		err = cmp.Or(err, misspelt)
		said := explainer.result()
		defer g.edit()()
		switch {
		case ctx.Err() != nil:
		case err != nil:
			g.reject(q, Deny, cannotAsk(err))
		case answer.Allows() && !g.spare(q, off):
			g.decline(q, Deny)
		case answer.Allows():
			g.approve(q, answer)
		case answer == Deny && said.refusal() != nil:
			g.declineExplained(q, said)
		default:
			g.decline(q, answer)
		}
	}()
}

// close takes q out of the queue and returns its waiters. It reports false if q was closed before.
func (g *Gate) close(q *question) ([]*waiter, bool) {
	i := slices.Index(g.questions, q)
	if i < 0 {
		return nil, false
	}
	g.questions = slices.Delete(g.questions, i, i+1)
	q.timer.Stop()
	q.unpin()
	if q.withdraw != nil {
		q.withdraw()
	}
	waiters := q.waiters
	q.waiters = nil
	return waiters, true
}

// reject refuses q. Its callers are told once that is in the log.
func (g *Gate) reject(q *question, answer Answer, why *Refusal) {
	waiters, open := g.close(q)
	if !open {
		return
	}
	g.later(func() {
		g.noteRefusal(q.request, answer, why)
		tellRefusal(waiters, why)
	})
	g.showNext()
}

// abort refuses q and tells its callers at once, before the log is written.
func (g *Gate) abort(q *question, why *Refusal) {
	tellRefusal(q.waiters, why)
	q.waiters = nil
	g.reject(q, Deny, why)
}

func tellRefusal(waiters []*waiter, why *Refusal) {
	for _, w := range waiters {
		w.verdict <- verdict{refusal: why}
	}
}

func (r Request) pin() (unpin func()) {
	if r.Pin == nil {
		return func() {}
	}
	return r.Pin()
}
