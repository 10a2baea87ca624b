package ongoing

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/consent"
)

var editor = consent.Client{ID: "1", Name: "Editor", Session: "first"}

// A desk has a real gate, whose user takes thinking to allow a prompt, and counts the actions that ran.
type desk struct {
	consent.Record
	t        *testing.T
	gate     *consent.Gate
	calls    *Calls
	thinking time.Duration
	actions  atomic.Int32
}

func withDesk(t *testing.T, name string, test func(*desk)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			d := &desk{t: t}
			d.gate = consent.NewGate(consent.Config{Prompter: d, Record: d})
			d.gate.SetAccess(true)
			d.calls = New(d.gate)
			test(d)
			time.Sleep(2 * memory)
			d.equal("calls that are kept for ever", len(d.calls.keptNow()), 0)
		})
	})
}

func (c *Calls) keptNow() []*call {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.kept
}

func (d *desk) Ask(context.Context, consent.Prompt) (consent.Answer, error) {
	time.Sleep(d.thinking)
	return consent.Once, nil
}

func (*desk) AddEntry(consent.Entry) (int64, error)         { return 1, nil }
func (*desk) SetOutcome(int64, string, time.Duration) error { return nil }

// A job looks for its element, asks the user, and then acts.
type job struct {
	client          consent.Client
	name            string
	looking, acting time.Duration
	// underLease asks a second time at the end, as a held request does.
	underLease bool
}

func (d *desk) work(ctx context.Context, j job) (*mcp.CallToolResult, error) {
	const site = "https://shop.example"
	request := consent.Request{Client: j.client, Site: site, Needs: []consent.Need{{Scope: consent.PageAct, Origin: site}}}
	time.Sleep(j.looking)
	pass, err := d.gate.Authorize(ctx, request)
	if err != nil {
		return nil, err
	}
	defer pass.Finish(consent.OutcomeOK)
	d.actions.Add(1)
	select {
	case <-time.After(j.acting):
	case <-pass.Context().Done():
		return nil, context.Cause(pass.Context())
	}
	if j.underLease {
		lease, release := pass.Lease()
		defer release()
		if _, err := d.gate.Authorize(lease.Context(), request); err != nil {
			return nil, err
		}
		d.actions.Add(1)
	}
	return mcp.NewToolResultText("done for " + j.client.Session), nil
}

// expect makes one request, which must be answered within 55 s, with a text that starts with want.
func (d *desk) expect(ctx context.Context, j job, want string) string {
	d.t.Helper()
	began := time.Now()
	result, err := d.calls.Run(ctx, Request{
		Client:   j.client,
		Identity: func() string { return "job " + j.name },
		Work:     func(ctx context.Context) (*mcp.CallToolResult, error) { return d.work(ctx, j) },
	})
	var text strings.Builder
	if err != nil {
		text.WriteString(err.Error())
	} else {
		for _, block := range result.Content {
			text.WriteString(block.(mcp.TextContent).Text)
		}
	}
	if took := time.Since(began); took >= 55*time.Second || !strings.HasPrefix(text.String(), want) {
		d.t.Errorf("after %v got %q, want %q", took, text.String(), want)
	}
	return text.String()
}

func (d *desk) try(j job, want string) string {
	d.t.Helper()
	return d.expect(d.t.Context(), j, want)
}

func (d *desk) equal(what string, got, want any) {
	d.t.Helper()
	if got != want {
		d.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (d *desk) ran(want int32) {
	d.t.Helper()
	d.equal("actions", d.actions.Load(), want)
}

const stillRunning = "timeout: the call is still running"

func TestARetryJoinsTheWork(t *testing.T) {
	withDesk(t, "the user's time adds to the tool's", func(d *desk) {
		d.thinking = 44 * time.Second
		j := job{client: editor, acting: 3 * time.Minute}
		for range 4 {
			d.try(j, stillRunning)
		}
		d.equal("the result", d.try(j, "done"), "done for first"+earlierResult)
		d.ran(1)
	})
	withDesk(t, "a result is given once", func(d *desk) {
		j := job{client: editor, acting: time.Minute}
		d.try(j, stillRunning)
		time.Sleep(resultLife)
		d.try(j, "done for first"+earlierResult)
		d.try(j, stillRunning)
		d.ran(2)
	})
	withDesk(t, "two retries at once", func(d *desk) {
		j := job{client: editor, acting: time.Minute}
		d.try(j, stillRunning)
		var both sync.WaitGroup
		both.Go(func() { d.try(j, "done") })
		both.Go(func() { d.try(j, "done") })
		both.Wait()
		d.ran(1)
	})
	withDesk(t, "a second call that is no retry", func(d *desk) {
		j := job{client: editor, acting: time.Minute}
		go d.try(j, stillRunning)
		time.Sleep(time.Second)
		d.try(j, stillRunning)
		d.try(j, "done")
		d.try(j, "done")
		d.try(job{client: editor, name: "other"}, "done")
		d.ran(3)
	})
}

func TestAResultGoesOnlyToItsCaller(t *testing.T) {
	withDesk(t, "other clients", func(d *desk) {
		unverified := consent.Client{Name: "Editor", Session: "first"}
		d.try(job{client: editor, acting: 2 * time.Minute}, stillRunning)
		d.try(job{client: unverified, acting: 2 * time.Minute}, stillRunning)
		d.try(job{client: consent.Client{ID: "2", Name: "Editor", Session: "second"}}, "done for second")
		d.try(job{client: consent.Client{Name: "Editor", Session: "third"}}, "done for third")
		d.ran(4)
	})
	withDesk(t, "another session of the same client", func(d *desk) {
		j := job{client: editor, acting: time.Minute}
		other := job{client: consent.Client{ID: editor.ID, Session: "second"}}
		d.try(j, stillRunning)
		d.try(other, errOtherSession.Error())
		time.Sleep(time.Minute)
		d.try(other, errOtherSession.Error())
		d.ran(1)
		d.try(other, "done for second")
		d.try(j, "done for first")
	})
}

func TestALostResultDoesNotRunTheWorkAgain(t *testing.T) {
	j := job{client: editor, acting: time.Minute}
	for name, lose := range map[string]func(*desk){
		"too late":   func(*desk) { time.Sleep(resultLife) },
		"Stop":       func(d *desk) { d.gate.Stop("the user pressed Stop") },
		"access off": func(d *desk) { d.gate.SetAccess(false) },
	} {
		withDesk(t, name, func(d *desk) {
			d.try(j, stillRunning)
			time.Sleep(time.Minute)
			lose(d)
			d.try(j, errResultGone.Error())
			d.ran(1)
		})
	}
}

func TestWorkCanBeStopped(t *testing.T) {
	j := job{client: editor, acting: time.Hour}
	withDesk(t, "by Stop", func(d *desk) {
		d.try(j, stillRunning)
		d.gate.Stop("the user pressed Stop")
		d.try(j, "denied: the user pressed Stop")
	})
	withDesk(t, "by cancelling the call", func(d *desk) {
		ctx, cancel := context.WithCancel(d.t.Context())
		time.AfterFunc(time.Second, cancel)
		d.expect(ctx, j, context.Canceled.Error())
		d.equal("running", len(d.gate.State().Running), 0)
	})
	withDesk(t, "by cancelling each of two retries", func(d *desk) {
		d.try(j, stillRunning)
		ctx, cancel := context.WithCancel(d.t.Context())
		time.AfterFunc(time.Second, cancel)
		var both sync.WaitGroup
		both.Go(func() { d.expect(ctx, j, context.Canceled.Error()) })
		both.Go(func() { d.expect(ctx, j, context.Canceled.Error()) })
		both.Wait()
		d.equal("running", len(d.gate.State().Running), 0)
	})
	withDesk(t, "by cancelling a retry", func(d *desk) {
		d.try(j, stillRunning)
		ctx, cancel := context.WithCancel(d.t.Context())
		time.AfterFunc(time.Second, cancel)
		d.expect(ctx, j, context.Canceled.Error())
		d.try(j, "outcome_unknown: the call was cancelled. Read the page before you repeat it. "+earlierResult)
		d.ran(1)
	})
}

func TestALateAllowRunsNothingWithoutARetry(t *testing.T) {
	for name, j := range map[string]job{
		"the first prompt": {client: editor, looking: 50 * time.Second},
		"a held request":   {client: editor, acting: 45 * time.Second, underLease: true},
	} {
		var before int32
		if j.underLease {
			before = 1
		}
		withDesk(t, name+", with a retry", func(d *desk) {
			d.thinking = 5 * time.Second
			d.try(j, stillRunning)
			time.Sleep(consent.TicketLife)
			d.ran(before)
			d.try(j, "done")
			d.ran(before + 1)
		})
		withDesk(t, name+", with none", func(d *desk) {
			d.thinking = 5 * time.Second
			d.try(j, stillRunning)
			time.Sleep(2 * consent.TicketLife)
			d.try(j, "approval_pending")
			d.ran(before)
		})
	}
}

func TestAPanicIsAFailure(t *testing.T) {
	withDesk(t, "in the work", func(d *desk) {
		work := func(context.Context) (*mcp.CallToolResult, error) { panic("broken") }
		_, err := d.calls.Run(d.t.Context(), Request{Client: editor, Work: work})
		d.equal("the failure", err, errPanicked)
	})
}
