package consent

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing/synctest"
	"time"
)

// A desk is the user and the record of a gate under test. It must be used inside a synctest bubble.
type desk struct {
	*Gate

	mu      sync.Mutex
	shown   []*shownPrompt
	entries []Entry
	full    bool // the disk
}

type shownPrompt struct {
	Prompt
	ctx    context.Context
	answer chan Answer
}

func newDesk(parallel bool) *desk {
	d := &desk{}
	d.Gate = NewGate(Config{Prompter: d, Record: d, Parallel: parallel})
	d.SetAccess(true)
	return d
}

func (d *desk) Ask(ctx context.Context, p Prompt) (Answer, error) {
	shown := &shownPrompt{p, ctx, make(chan Answer, 1)}
	d.mu.Lock()
	d.shown = append(d.shown, shown)
	d.mu.Unlock()
	select {
	case answer := <-shown.answer:
		return answer, nil
	case <-ctx.Done():
		return Once, nil // the worst that a prompter could do
	}
}

// open returns the prompts that are up.
func (d *desk) open() []*shownPrompt {
	synctest.Wait()
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(d.shown), func(p *shownPrompt) bool { return p.ctx.Err() != nil })
}

func (p *shownPrompt) say(answer Answer) {
	p.answer <- answer
	synctest.Wait()
}

func (d *desk) write() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.full {
		return errors.New("disk is full")
	}
	return nil
}

func (d *desk) AddEntry(e Entry) (int64, error) {
	if err := d.write(); err != nil {
		return 0, err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	d.entries = append(d.entries, e)
	return int64(len(d.entries)), nil
}

func (d *desk) entry(id int64) Entry {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.entries[id-1]
}

func (d *desk) SetOutcome(id int64, outcome string, _ time.Duration) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.entries[id-1].Outcome = outcome
	return nil
}

func (d *desk) SaveGrant(Grant) error    { return d.write() }
func (d *desk) DeleteGrant(Grant) error  { return d.write() }
func (d *desk) SaveBlock(Block) error    { return d.write() }
func (d *desk) DeleteBlock(string) error { return d.write() }

// An attempt is a call that has been made.
type attempt struct {
	request Request
	done    chan struct{}
	pass    *Pass
	err     error
}

func (d *desk) try(r Request) *attempt {
	a := &attempt{request: r, done: make(chan struct{})}
	go func() {
		defer close(a.done)
		a.pass, a.err = d.Authorize(context.Background(), r)
	}()
	synctest.Wait()
	return a
}

// state is "waits", "runs" or the code of the refusal.
func (a *attempt) state() string {
	synctest.Wait()
	select {
	case <-a.done:
	default:
		return "waits"
	}
	if refusal, ok := errors.AsType[*Refusal](a.err); ok {
		return refusal.Code()
	}
	return "runs"
}

const siteA, siteB = "https://a.example", "https://b.example"

var (
	paired    = Client{ID: "1", Name: "Editor"}
	inSession = Client{Name: "Editor", Session: "s"}
	nameless  = Client{Name: "Editor"}
)

func wants(c Client, scope Scope, origin string) Request {
	return Request{Client: c, Profile: Profile{ID: "p"}, Tool: "tool", Site: origin, Needs: []Need{{scope, origin}}}
}
