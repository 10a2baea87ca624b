package observe

import (
	"cmp"
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdpio "github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/tracing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/files"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/digest"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// maxTraceDuration is when a trace that nobody stops ends by itself.
	maxTraceDuration = 5 * time.Minute
	traceBufferKB    = 32 << 10
	traceChunkSize   = 4 << 20
	maxTraceSize     = 64 << 20
)

// TraceOptions say how to record a performance trace.
type TraceOptions struct {
	// Reload loads the page again once the trace has begun.
	Reload, IgnoreCache bool
	// Duration, if set, is when the trace stops by itself.
	Duration time.Duration
}

// Traced is a finished trace.
type Traced struct {
	URL      string
	Duration time.Duration
	Digest   digest.Digest
	// Path is set if the trace was saved.
	Path string
}

// A trace is a recording of what a tab's page spends its time on.
type trace struct {
	lease *task.Lease
	frame cdp.FrameID
	stop  context.CancelFunc
	// done is closed once the fields below it are set.
	done   chan struct{}
	result Traced
	json   []byte
	err    error
}

// StartTrace begins a trace. A task keeps one trace at a time.
func StartTrace(ctx context.Context, call *approval.Call, where task.Where, options TraceOptions) error {
	sentence := consent.Say("action.trace", "Measure this page's performance")
	if options.Reload {
		sentence = consent.Say("action.reloadAndTrace", "Reload this page and measure its performance")
	}
	a, err := planWatch(ctx, call, where, sentence)
	if err != nil {
		return err
	}
	if options.Reload {
		a.Need(approval.NeedsToReplace(call, a.Browser, a.Page.Tab.ID, a.Site)...)
	}
	_, err = runWatch(ctx, call, a, func(pass driver.Pass, top *driver.Document) (action.Effect, error) {
		t, err := beginTrace(pass, top, cmp.Or(options.Duration, maxTraceDuration))
		if err != nil {
			return action.Effect{}, err
		}
		latestOf[trace](call).Store(t)
		if !options.Reload {
			return action.Effect{}, nil
		}
		reload := func(run *action.Run) error { return run.Reload(options.IgnoreCache) }
		return action.Perform(pass, call, a, top.Tab, nil, reload)
	})
	return err
}

func beginTrace(pass driver.Pass, top *driver.Document, duration time.Duration) (*trace, error) {
	state, err := top.State(pass)
	if err != nil {
		return nil, err
	}
	_, err = driver.Call(pass, top.Session, driver.ChromeTimeout, tracing.Start, tracing.StartParams{
		TransferMode: tracing.StartTransferModeReturnAsStream,
		TraceConfig: &tracing.TraceConfig{
			TraceBufferSizeInKb: traceBufferKB,
			IncludedCategories:  digest.Categories(),
			ExcludedCategories:  []string{"*"},
		},
	})
	if err != nil {
		return nil, fault.New(fault.Unsupported,
			"the browser cannot start a trace (%v). Stop the one that is running, here or in DevTools.", err)
	}
	recording, stop := context.WithTimeout(context.Background(), duration)
	t := &trace{lease: task.NewLease(pass, top), frame: top.FrameID, stop: stop, done: make(chan struct{})}
	t.result.URL = top.Tab.Browser.ShownAddress(state.URL)
	release := top.Tab.Hold() // the trace must be ended even if the lease is over
	go func() {
		defer close(t.done)
		defer release()
		defer t.lease.End()
		t.err = t.record(recording)
	}()
	return t, nil
}

// record waits for the recording to end, and then fetches the trace.
func (t *trace) record(recording context.Context) error {
	began := time.Now()
	select {
	case <-recording.Done():
	case <-t.lease.Pass.Done():
	}
	t.result.Duration = time.Since(began)
	cutShort := t.lease.Ended()
	pass, cancel := t.lease.Pass.ForCleanup().WithTimeout(driver.WorkTimeout)
	defer cancel()
	data, err := endTrace(pass, t.lease.Tab)
	if err != nil {
		return err
	}
	if cutShort {
		return fault.New(fault.PageChanged,
			"the tab left the site, or the approval ended, during the trace. Start a new one.")
	}
	t.json = data
	return nil
}

func endTrace(pass driver.Pass, tab *driver.Tab) ([]byte, error) {
	completed := make(chan cdpio.StreamHandle, 1)
	stopListening := tab.Events.Listen(pass, func(event driver.Event) {
		if event.Method == tracing.TracingComplete.Method && len(completed) == 0 {
			completed <- driver.Decode[tracing.EventTracingComplete](event).Stream
		}
	})
	defer stopListening()
	if _, err := driver.CallBrowser(pass, tab.Session(), tracing.End, cdp.Empty{}); err != nil {
		return nil, err
	}
	over := func() bool { return len(completed) > 0 || tab.Status().Dead != nil }
	if _, err := tab.Events.AwaitCondition(pass, driver.WorkTimeout, over); err != nil {
		return nil, err
	}
	if len(completed) == 0 {
		return nil, cmp.Or(tab.Status().Dead, driver.ErrUnresponsive)
	}
	return readStream(pass, tab.Session(), <-completed)
}

func readStream(pass driver.Pass, session driver.Session, stream cdpio.StreamHandle) ([]byte, error) {
	defer driver.Post(pass.ForCleanup(), session, cdpio.Close, cdpio.CloseParams{Handle: stream})
	var all []byte
	for {
		chunk, err := driver.CallBrowser(pass, session, cdpio.Read, cdpio.ReadParams{Handle: stream, Size: traceChunkSize})
		all = append(all, chunk.Data...)
		if len(all) > maxTraceSize {
			return nil, fault.New(fault.TooLarge, "a trace may have %d MiB at most. Record a shorter one.", maxTraceSize>>20)
		}
		if err != nil || chunk.EOF {
			return all, err
		}
	}
}

// AwaitTrace waits until the task's trace has stopped by itself.
func AwaitTrace(ctx context.Context, call *approval.Call) {
	if t := latestOf[trace](call).Load(); t != nil {
		_ = t.await(ctx)
	}
}

func (t *trace) await(ctx context.Context) error {
	select {
	case <-t.done:
		return t.err
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// ReadTrace stops the task's trace if it still runs, and returns it.
// With saveAs, it is written to a file of that name too.
func ReadTrace(ctx context.Context, call *approval.Call, saveAs string, to files.Destination) (Traced, error) {
	t := latestOf[trace](call).Load()
	if t == nil {
		return Traced{}, fault.New(fault.NotFound, "this task has no trace. Record one with performance_start_trace.")
	}
	sentence := consent.Say("action.readTrace", "Read the performance trace of this site")
	a := approval.UnderLease(watching(sentence), t.lease, consent.NetworkObserve)
	path, err := to.PlanSave(&a, saveAs)
	if err != nil {
		return Traced{}, err
	}
	return approval.Get(ctx, call, a, func(pass driver.Pass) (Traced, error) {
		t.stop()
		if err := t.await(pass); err != nil {
			return Traced{}, err
		}
		viewer := newViewer(pass, call, t.lease.Tab, t.lease.Origin)
		shown, err := filterTrace(t.json, string(t.frame), viewer, viewer.address)
		if err != nil {
			return Traced{}, err
		}
		result := t.result
		result.Digest, err = digest.Of(shown, string(t.frame))
		if err != nil || path == "" {
			return result, err
		}
		result.Path = path
		return result, files.Save(pass, path, shown)
	})
}
