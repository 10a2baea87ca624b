package consent

import (
	"context"
	"log/slog"
	"slices"
	"time"
)

// A Pass is leave to do one action now.
type Pass struct {
	gate    *Gate
	request Request
	task    *Task
	answer  Answer
	basis   Message
	ctx     context.Context
	cancel  context.CancelCauseFunc
	entry   int64
	started time.Time
	// sentence is the action as the log words it.
	sentence Message
}

// Context ends when the action must stop. Its cause is a [*Refusal] if the user stopped it.
func (p *Pass) Context() context.Context { return p.ctx }

// Task is the task that the action belongs to.
func (p *Pass) Task() *Task { return p.task }

// Answer is what the user said, or empty if grants covered the action.
func (p *Pass) Answer() Answer { return p.answer }

// Entry is the id of the action's entry in the record.
func (p *Pass) Entry() int64 { return p.entry }

func (g *Gate) admit(ctx context.Context, r Request, answer Answer, basis Message) *Pass {
	p := &Pass{gate: g, request: r, task: g.useTask(r.Client), answer: answer, basis: basis, started: time.Now()}
	p.ctx, p.cancel = context.WithCancelCause(ctx)
	g.passes.add(p)
	if answer == "" {
		g.countRepeat(p.task, r)
	}
	for _, n := range r.Needs {
		if n.source() != "" && !r.GrantOnly && !r.Untickable && answer != PassThrough {
			p.task.noteRead(r.Profile, n.source())
		}
	}
	return p
}

// covers reports whether p, as the approval of a whole call, covers one need of a step in it.
func (p *Pass) covers(step Request, n Need) bool {
	return p.ctx.Err() == nil && p.answer != PassThrough &&
		p.request.Client.Key() == step.Client.Key() && p.request.Profile.ID == step.Profile.ID &&
		slices.ContainsFunc(p.request.Needs, func(held Need) bool { return held.Includes(n) })
}

// begin writes the intent. The pass is void if that fails, or if it was cancelled meanwhile.
func (p *Pass) begin() error {
	decision := string(p.answer)
	if decision == "" {
		decision = granted
	}
	entry := p.request.entry(decision, p.basis, OutcomeUnknown)
	entry.Task = p.task.id
	id, err := p.gate.config.Record.AddEntry(entry)
	if err != nil {
		p.release()
		return logUnwritable(err)
	}
	done := p.gate.edit()
	p.entry = id
	p.task.progress.noteStart(entry)
	p.sentence = p.task.progress.Last
	if p.request.Site != "" {
		p.gate.forgetAnswers(p.request.Client)
	}
	done()
	if err := context.Cause(p.ctx); err != nil {
		p.Finish(OutcomeNotRun)
		return err
	}
	return nil
}

// Finish records the outcome, [OutcomeOK] or the code of a failure, and ends the pass.
func (p *Pass) Finish(outcome string) {
	if err := p.gate.config.Record.SetOutcome(p.entry, outcome, time.Since(p.started)); err != nil {
		slog.Error("cannot write an outcome to the activity log", "entry", p.entry, "error", err)
	}
	if outcome == OutcomeOK || outcome == OutcomeUnknown {
		p.gate.mu.Lock()
		p.task.progress.noteEnd(p.request, p.sentence)
		p.gate.mu.Unlock()
	}
	p.release()
}

func (p *Pass) release() {
	defer p.gate.edit()()
	p.cancel(denied(reasonCallEnded))
	p.gate.passes.remove(p)
	if p.entry != 0 && p.gate.liveTask(p.request.Client) == p.task {
		p.task.used = wallNow()
	}
}

// Reveal reports whether the action may bring back what an origin shows, as of a frame or of the page
// that a click led to. If so, the origin counts as read in this task.
func (p *Pass) Reveal(origin string) bool {
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	r := p.request
	r.Within = p
	if !p.gate.holds(r, Need{PageRead, origin}) {
		return false
	}
	p.task.noteRead(r.Profile, origin)
	return true
}

// Lease is for work that outlasts the call, such as a capture. The pass that it returns has no
// entry of its own, and ends with the task, a revocation or a block, or when release is called.
func (p *Pass) Lease() (lease *Pass, release func()) {
	defer p.gate.edit()()
	lease = &Pass{gate: p.gate, request: p.request, task: p.task, answer: p.answer}
	lease.request.Within = nil
	lease.ctx, lease.cancel = context.WithCancelCause(withAbsencesOf(p.ctx, p.task.ctx))
	if err := context.Cause(p.ctx); err != nil {
		lease.cancel(err)
	}
	p.gate.passes.add(lease)
	stop := context.AfterFunc(lease.ctx, lease.release)
	return lease, func() {
		if stop() {
			lease.release()
		}
	}
}
