package browser

import (
	"bytes"
	"cmp"
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdpio "github.com/chromedp/cdproto/io"
	"github.com/chromedp/cdproto/tracing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/digest"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// traceLimit is when a trace that nobody stops ends by itself.
	traceLimit    = 5 * time.Minute
	traceBufferKB = 32 << 10
)

// A trace is a recording of what a tab's page spends its time on.
type trace struct {
	lease *lease
	url   string
	stop  context.CancelFunc
	done  chan struct{} // closed once the rest is set

	json []byte
	Traced
	err error
}

// Traced is a finished trace.
type Traced struct {
	URL      string
	Duration time.Duration
	Digest   digest.Digest
	// Path is set if the trace was saved.
	Path string
}

// StartTrace begins a trace, which stops by itself after limit if that is set. A task keeps one trace at a time.
func (c *Call) StartTrace(ctx context.Context, where Where, reload bool, limit time.Duration) error {
	action := map[bool]string{false: "Measure this page's performance", true: "Reload this page and measure its performance"}[reload]
	return c.observe(ctx, where, action, reload, func(ctx context.Context, pass *consent.Pass, s scene) error {
		state, err := s.top.state(ctx)
		if err != nil {
			return err
		}
		t := s.tab
		_, err = send(ctx, t, t.session, chromeLimit, tracing.Start, tracing.StartParams{
			TransferMode: tracing.StartTransferModeReturnAsStream,
			TraceConfig:  &tracing.TraceConfig{TraceBufferSizeInKb: traceBufferKB, IncludedCategories: digest.Categories(), ExcludedCategories: []string{"*"}},
		})
		if err != nil {
			return fault.New(fault.Unsupported, "the browser cannot start a trace (%v). Stop the one that is running, here or in DevTools.", err)
		}
		recording, stop := context.WithTimeout(context.Background(), cmp.Or(limit, traceLimit))
		tr := &trace{lease: newLease(pass, s, nil), url: shortened(state.URL), stop: stop, done: make(chan struct{})}
		go tr.record(recording, s.top.frame, t.hold())
		w := c.space()
		if w.with(func() { w.trace = tr }); reload {
			_, err = c.perform(ctx, pass, t, nil, func(ctx context.Context, d *deed) error { return d.reload(ctx) })
		}
		return err
	})
}

func (tr *trace) record(recording context.Context, frame cdp.FrameID, unhold func()) {
	defer close(tr.done)
	defer unhold()
	defer tr.lease.end()
	began := time.Now()
	select {
	case <-recording.Done():
	case <-tr.lease.ctx.Done():
	}
	tr.URL, tr.Duration = tr.url, time.Since(began)
	whole := tr.lease.ctx.Err() == nil
	ctx, cancel := context.WithTimeout(context.Background(), workLimit)
	defer cancel()
	if tr.json, tr.err = tr.lease.tab.endTrace(ctx); tr.err == nil && !whole {
		tr.json, tr.err = nil, fault.New(fault.PageChanged, "the tab left the site, or the approval ended, during the trace. Start a new one.")
	}
	if tr.err == nil {
		tr.Digest, tr.err = digest.Of(tr.json, string(frame))
	}
}

func (t *tab) endTrace(ctx context.Context) ([]byte, error) {
	var stream cdpio.StreamHandle
	defer t.listen(func(_ *link.Session, e link.Event) {
		if e.Method == tracing.TracingComplete.Method {
			stream = link.Decode[tracing.EventTracingComplete](e).Stream
		}
	})()
	_, err := link.Call(ctx, t.session, tracing.End, cdp.Empty{})
	if err == nil {
		err = t.await(ctx, func() time.Time {
			if stream != "" || t.dead != nil {
				return time.Time{}
			}
			return time.Now().Add(workLimit)
		})
	}
	var all bytes.Buffer
	for piece := (cdpio.ReadResult{}); err == nil && !piece.EOF; all.Write(piece.Data) {
		piece, err = link.Call(ctx, t.session, cdpio.Read, cdpio.ReadParams{Handle: stream, Size: 4 << 20})
	}
	link.Send(t.session, cdpio.Close, cdpio.CloseParams{Handle: stream})
	return all.Bytes(), explain(err)
}

// AwaitTrace waits until the task's trace has stopped by itself.
func (c *Call) AwaitTrace(ctx context.Context) {
	var tr *trace
	w := c.space()
	if w.with(func() { tr = w.trace }); tr != nil {
		select {
		case <-tr.done:
		case <-ctx.Done():
		}
	}
}

// Trace stops the task's trace if it still runs, and returns it. With saveAs, it is written to a file of that name too.
func (c *Call) Trace(ctx context.Context, saveAs string) (Traced, error) {
	var tr *trace
	w := c.space()
	if w.with(func() { tr = w.trace }); tr == nil {
		return Traced{}, fault.New(fault.NotFound, "this task has no trace. Record one with performance_start_trace.")
	}
	r := tr.lease.ask(c, consent.NetworkObserve, verbWatch, "Read the performance trace of this site")
	var path string
	if saveAs != "" {
		var err error
		if path, err = c.planSave(&r, saveAs); err != nil {
			return Traced{}, err
		}
	}
	return get(ctx, c, r, func(ctx context.Context, _ *consent.Pass) (Traced, error) {
		tr.stop()
		select {
		case <-tr.done:
		case <-ctx.Done():
			return Traced{}, context.Cause(ctx)
		}
		traced := tr.Traced
		if traced.Path = path; tr.err != nil || path == "" {
			return traced, tr.err
		}
		return traced, save(ctx, path, tr.json)
	})
}
