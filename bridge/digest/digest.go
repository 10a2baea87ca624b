// Package digest computes what matters from a Chrome performance trace.
package digest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/tabwarden/tabwarden/consent"
)

const (
	longTaskMs = 50
	listed     = 10
)

// Categories are the trace categories that [Of] reads.
func Categories() []string {
	return []string{"devtools.timeline", "disabled-by-default-devtools.timeline", "loading", "blink.user_timing"}
}

// A Digest sums up one page in a trace. Times are in milliseconds from the start of the page's load, or else of the trace.
type Digest struct {
	Events int
	// Blocking counts the requests that held up rendering.
	Blocking int
	Metrics  Metrics
	// LongTasks and SlowestRequests hold the ten longest.
	LongTasks                       []Task
	SlowestRequests, RenderBlocking []Request
	TopEventNames                   []Count
}

// Metrics are the headline figures. FCP and LCP are missing unless the trace saw the page load.
type Metrics struct {
	FCP               *float64 `json:"fcpMs,omitempty"`
	LCP               *float64 `json:"lcpMs,omitempty"`
	LCPElement        string   `json:"lcpElement,omitempty"`
	CLS               float64  `json:"cls"`
	LongTasks         int      `json:"longTasks"`
	TotalBlockingTime float64  `json:"totalBlockingTimeMs"`
	Requests          int      `json:"requests"`
}

// A Task is a stretch of more than 50 ms in which the page's thread was busy.
type Task struct {
	Start    float64 `json:"startMs"`
	Duration float64 `json:"durationMs"`
}

// A Request is one that the page made.
type Request struct {
	URL      string  `json:"url"`
	Start    float64 `json:"startMs"`
	Duration float64 `json:"durationMs"`
	Bytes    int64   `json:"bytes"`

	blocking bool
}

// A Count says how often an event occurred.
type Count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

type event struct {
	Name     string
	TS, Dur  float64 // microseconds
	PID, TID int
	Args     struct {
		Frame string
		Data  struct {
			Frame, RequestID, URL, RenderBlocking, NodeName, DocumentLoaderURL string
			EncodedDataLength, FinishTime                                      float64
			Score                                                              float64 `json:"weighted_score_delta"`
			HadRecentInput                                                     bool    `json:"had_recent_input"`
		}
	}
}

type thread struct{ pid, tid int }

// Of digests the events of one frame in a trace's JSON.
func Of(trace []byte, frame string) (Digest, error) {
	var file struct{ TraceEvents []json.RawMessage }
	if err := json.Unmarshal(trace, &file); err != nil {
		return Digest{}, fmt.Errorf("the trace cannot be read: %w", err)
	}
	var events []event
	threads := map[thread]bool{}
	for _, raw := range file.TraceEvents {
		var e event
		_ = json.Unmarshal(raw, &e) // events of no interest use the same field names for other types
		if e.Args.Frame = cmp.Or(e.Args.Frame, e.Args.Data.Frame); e.TS > 0 {
			events = append(events, e)
		}
		if e.Args.Frame == frame && slices.Contains([]string{"navigationStart", "ResourceSendRequest", "FunctionCall", "EvaluateScript", "TimerFire", "ParseHTML"}, e.Name) {
			threads[thread{e.PID, e.TID}] = true
		}
	}
	slices.SortStableFunc(events, func(a, b event) int { return cmp.Compare(a.TS, b.TS) })
	b := builder{frame: frame, threads: threads, requests: map[string]*Request{}, names: map[string]int{}}
	if len(events) > 0 {
		b.zero = events[0].TS
	}
	for _, e := range events { // only the last load counts
		if e.Name == "navigationStart" && e.Args.Frame == frame && e.Args.Data.DocumentLoaderURL != "" {
			b.zero, b.sawLoad = e.TS, true
		}
	}
	for _, e := range events {
		if e.TS >= b.zero {
			b.add(e)
		}
	}
	b.Events = len(file.TraceEvents)
	return b.finish(), nil
}

type builder struct {
	Digest
	frame    string
	threads  map[thread]bool
	zero     float64
	sawLoad  bool
	requests map[string]*Request
	names    map[string]int
	// The burst of layout shifts that is under way.
	burst, burstStart, burstLast float64
}

func tenths(ms float64) float64 { return math.Round(ms*10) / 10 }

func (b *builder) add(e event) {
	at, data, ours := tenths((e.TS-b.zero)/1000), e.Args.Data, e.Args.Frame == b.frame
	onThread := b.threads[thread{e.PID, e.TID}]
	if onThread {
		b.names[e.Name]++
	}
	switch r := b.requests[data.RequestID]; {
	case e.Name == "firstContentfulPaint" && ours && b.sawLoad:
		b.Metrics.FCP = &at
	case e.Name == "largestContentfulPaint::Candidate" && ours && b.sawLoad:
		b.Metrics.LCP, b.Metrics.LCPElement = &at, consent.Plain(data.NodeName, 100)
	case e.Name == "LayoutShift" && ours && !data.HadRecentInput:
		// CLS is the worst burst: shifts less than a second apart, for five seconds at most.
		if b.burst == 0 || at-b.burstLast > 1000 || at-b.burstStart > 5000 {
			b.burst, b.burstStart = 0, at
		}
		b.burst, b.burstLast = b.burst+data.Score, at
		b.Metrics.CLS = max(b.Metrics.CLS, math.Round(b.burst*10_000)/10_000)
	case e.Name == "RunTask" && onThread && e.Dur/1000 > longTaskMs:
		b.LongTasks = append(b.LongTasks, Task{at, tenths(e.Dur / 1000)})
		b.Metrics.TotalBlockingTime = tenths(b.Metrics.TotalBlockingTime + e.Dur/1000 - longTaskMs)
	case e.Name == "ResourceSendRequest" && ours && consent.OriginOf(data.URL) != "":
		b.requests[data.RequestID] = &Request{URL: consent.Plain(consent.WithoutCredentials(data.URL), 300), Start: at, blocking: blocks(data.RenderBlocking)}
	case e.Name == "PreloadRenderBlockingStatusChange" && r != nil:
		r.blocking = blocks(data.RenderBlocking)
	case e.Name == "ResourceFinish" && r != nil:
		if data.FinishTime > 0 { // the event itself waits its turn on a busy thread
			at = (data.FinishTime*1e6 - b.zero) / 1000
		}
		r.Duration, r.Bytes = tenths(max(at-r.Start, 0)), int64(data.EncodedDataLength)
	}
}

func blocks(status string) bool { return status == "blocking" || status == "in_body_parser_blocking" }

func (b *builder) finish() Digest {
	b.Metrics.LongTasks, b.Metrics.Requests = len(b.LongTasks), len(b.requests)
	b.LongTasks = longest(b.LongTasks, func(t Task) float64 { return t.Duration })
	for _, r := range b.requests {
		if b.SlowestRequests = append(b.SlowestRequests, *r); r.blocking {
			b.RenderBlocking = append(b.RenderBlocking, *r)
		}
	}
	b.Blocking = len(b.RenderBlocking)
	duration := func(r Request) float64 { return r.Duration }
	b.SlowestRequests, b.RenderBlocking = longest(b.SlowestRequests, duration), longest(b.RenderBlocking, duration)
	for name, count := range b.names {
		b.TopEventNames = append(b.TopEventNames, Count{consent.Plain(name, 80), count})
	}
	b.TopEventNames = longest(b.TopEventNames, func(c Count) float64 { return float64(c.Count) })
	return b.Digest
}

func longest[T any](all []T, size func(T) float64) []T {
	slices.SortStableFunc(all, func(a, b T) int { return cmp.Compare(size(b), size(a)) })
	return append([]T{}, all[:min(len(all), listed)]...)
}
