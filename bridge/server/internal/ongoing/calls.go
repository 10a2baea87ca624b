// Package ongoing answers a tool call before its client gives up. The work goes on, and a retry joins it.
package ongoing

import (
	"context"
	"errors"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// patience is how long one request waits. Many clients give up at 60 s, and the manual promises 55 s.
	// It is longer than the waits for an answer and for a flow, which have advice of their own.
	patience = 52 * time.Second
	// resultLife is how long a result waits for a retry.
	resultLife = 5 * time.Minute
	// memory is how long after its end a retry is told that the work was done, in place of starting it again.
	memory = consent.TaskLimit
)

// ErrStillRunning answers a request whose work goes on.
var ErrStillRunning = fault.New(fault.Timeout, "the call is still running, and goes on. "+
	"Repeat the very same call to wait for its result; that does not start it again.")

var (
	errResultGone = fault.New(fault.OutcomeUnknown, "you made this call earlier and it has ended, but its result is "+
		"no longer kept. It was not run again. Read the page before you repeat it.")
	errOtherSession = fault.New(fault.OutcomeUnknown, "this client made the same call in another session, and never got "+
		"its result. It was not run again. Read the page before you repeat it.")
	errPanicked = fault.New(fault.OutcomeUnknown, "a fault in Tabwarden ended the call. Read the page before you repeat it.")
)

// earlierResult goes with a result that was ready before its retry came, since the page may have moved on.
const earlierResult = "This is the result of the same call that you made earlier. It was not run again."

// A Request is one try at a call.
type Request struct {
	Client consent.Client
	// Identity is equal for identical calls. It can be slow, and is called only when a call has outlasted a request.
	Identity func() string
	Work     func(context.Context) (*mcp.CallToolResult, error)
}

// Calls holds the calls that have outlasted a request, until their callers come back for them.
type Calls struct {
	gate *consent.Gate

	mu   sync.Mutex
	kept []*call // oldest first
}

// A call is one run of some work.
type call struct {
	client  consent.Client
	cancel  context.CancelCauseFunc
	setAway func(bool)
	done    chan struct{}

	// The mutex of Calls guards the rest.
	identity string // set once it is kept
	waiters  int    // the requests that wait for it, without those that were cancelled
	ended    bool
	warned   bool // another session has been told of it since it ended
	result   *mcp.CallToolResult
	err      error
	// task is the one that the work ended in, or nil.
	task *consent.Task
}

// A stage says when a request came to its call.
type stage int

const (
	atStart stage = iota
	whileRunning
	afterEnd
)

// New returns an empty set of calls.
func New(gate *consent.Gate) *Calls { return &Calls{gate: gate} }

// Run does the work, or joins the identical call that the same caller was told to repeat.
// Identical calls that are merely made side by side each do their own work. Ending ctx cancels the work.
func (c *Calls) Run(ctx context.Context, r Request) (*mcp.CallToolResult, error) {
	late := time.After(patience)
	joined, since, err := c.join(r)
	if err != nil {
		return nil, err
	}
	if joined == nil {
		joined = c.start(ctx, r)
	}
	left := ctx.Done()
	defer func() {
		if left != nil {
			c.stopWaiting(joined, nil)
		}
	}()
	for {
		select {
		case <-joined.done:
			return c.collect(joined, since, ctx.Err() == nil)
		case <-left:
			left = nil
			c.stopWaiting(joined, context.Cause(ctx))
		case <-late:
			if c.keep(joined, r.Identity()) {
				return nil, ErrStillRunning
			}
			return c.collect(joined, since, ctx.Err() == nil)
		}
	}
}

func (c *Calls) start(ctx context.Context, r Request) *call {
	started := &call{client: r.Client, done: make(chan struct{}), waiters: 1}
	ctx, started.setAway = consent.WithAbsences(context.WithoutCancel(ctx))
	ctx, started.cancel = context.WithCancelCause(ctx)
	go func() {
		defer started.cancel(nil)
		result, err := recovering(ctx, r.Work)
		c.finish(started, result, err)
	}()
	return started
}

// recovering keeps a panic from ending the app. The work has its own goroutine, which no server's recovery covers.
func recovering(
	ctx context.Context, work func(context.Context) (*mcp.CallToolResult, error),
) (result *mcp.CallToolResult, err error) {
	defer func() {
		if value := recover(); value != nil {
			slog.Error("a call panicked", "value", value, "stack", string(debug.Stack()))
			err = errPanicked
		}
	}()
	return work(ctx)
}

func (c *Calls) finish(ended *call, result *mcp.CallToolResult, err error) {
	task := c.gate.TaskOf(ended.client)
	c.mu.Lock()
	defer c.mu.Unlock()
	ended.ended = true
	ended.result = result
	ended.err = err
	ended.task = task
	ended.setAway(false) // a lease that outlasts the work has no caller to wait for
	close(ended.done)
	if ended.identity == "" {
		return
	}
	time.AfterFunc(resultLife, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		ended.dropResult()
	})
	time.AfterFunc(memory, func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.forget(ended)
	})
}

// join returns the call that a request repeats, or nil if it repeats none.
func (c *Calls) join(r Request) (joined *call, since stage, err error) {
	ofClient := func(kept *call) bool { return kept.client.Key() == r.Client.Key() }
	c.mu.Lock()
	hasAny := slices.ContainsFunc(c.kept, ofClient)
	c.mu.Unlock()
	if !hasAny {
		return nil, atStart, nil
	}
	identity := r.Identity()

	c.mu.Lock()
	defer c.mu.Unlock()
	var elsewhere *call
	for _, kept := range c.kept {
		switch {
		case !ofClient(kept) || kept.identity != identity:
		case kept.client.Session != r.Client.Session || kept.client.Origin != r.Client.Origin:
			if !kept.warned {
				elsewhere = kept
			}
		case joined == nil || kept.waiters < joined.waiters:
			joined = kept
		}
	}
	if joined != nil {
		joined.waiters++
		joined.setAway(false)
		if joined.ended {
			return joined, afterEnd, nil
		}
		return joined, whileRunning, nil
	}
	// This is either a second window of the client, or a retry after it has connected anew.
	// The first must not get the result, and the second must not start the work again.
	if elsewhere != nil {
		elsewhere.warned = elsewhere.ended
		return nil, atStart, errOtherSession
	}
	return nil, atStart, nil
}

// stopWaiting takes a request off its call. If it was the last, and was cancelled for some reason, so is the work.
func (c *Calls) stopWaiting(joined *call, cancelled error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	joined.waiters--
	if joined.waiters > 0 || joined.ended {
		return
	}
	if cancelled != nil {
		joined.cancel(cancelled)
	}
	joined.setAway(true)
}

// keep has a call wait for a retry, unless it has just ended.
func (c *Calls) keep(joined *call, identity string) (goesOn bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !joined.ended && joined.identity == "" {
		joined.identity = identity
		c.kept = append(c.kept, joined)
	}
	return !joined.ended
}

// collect gives a request the outcome of its call. A caller that has gone does not use it up.
func (c *Calls) collect(ended *call, since stage, heard bool) (*mcp.CallToolResult, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if heard {
		c.forget(ended)
	}
	if since == afterEnd && ended.task != nil && ended.task.Context().Err() != nil { // as after Stop
		ended.dropResult()
	}
	// The agent may have moved on, and mean the same words for another page. So it is told what this answers.
	isRetry := heard && since != atStart
	if ended.err != nil && isRetry && !errors.Is(ended.err, errResultGone) {
		return nil, fault.Suffix(ended.err, " "+earlierResult)
	}
	if ended.err != nil {
		return nil, ended.err
	}
	result := *ended.result // each answer gets its own _meta
	if isRetry {
		result.Content = append(slices.Clip(result.Content), mcp.NewTextContent(earlierResult))
	}
	return &result, nil
}

func (c *Calls) forget(ended *call) {
	c.kept = slices.DeleteFunc(c.kept, func(kept *call) bool { return kept == ended })
}

func (c *call) dropResult() {
	c.result = nil
	c.err = errResultGone
}
