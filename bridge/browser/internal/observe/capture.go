package observe

import (
	"context"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/navigate"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// CaptureOptions say what to record of a tab's requests.
type CaptureOptions struct {
	Bodies bool
	// Static includes pictures, scripts, styles, fonts and media.
	Static bool
	// The capture stops by itself after Limit, or after Idle with no request. Zero means never.
	Limit, Idle time.Duration
	// URL, if set, is opened once the capture has begun.
	URL string
}

// Captured is what a capture recorded.
type Captured struct {
	TabID     int64
	URL       string
	Exchanges []Exchange
	Dropped   int
	// Ended is set if the capture had stopped by itself.
	Ended bool
}

// A capture records a tab's requests until it is stopped.
type capture struct {
	options CaptureOptions
	// lease is nil until the capture has begun.
	lease *task.Lease
	// url is the address of the page on which it began.
	url       string
	idleTimer *time.Timer
	// fetching counts the bodies that are on their way.
	fetching sync.WaitGroup

	mu  sync.Mutex
	log *requestLog
	// stopping is set once no more bodies are to be fetched.
	stopping bool
}

// StartCapture begins to record a tab's requests, and returns the tab's id and address.
// A task has one capture at a time.
func StartCapture(
	ctx context.Context, call *approval.Call, where task.Where, options CaptureOptions, settings navigate.Settings,
) (tabID int64, url string, err error) {
	if running := latestOf[capture](call).Load(); running != nil && !running.lease.Ended() {
		return 0, "", fault.New(fault.BadArgument, "a capture is running already. Stop it first.")
	}
	c := &capture{options: options}
	if options.URL == "" {
		c.url, err = c.startOnPage(ctx, call, where)
	} else {
		c.url, err = c.startByOpening(ctx, call, where, settings)
	}
	if c.lease == nil {
		return 0, "", err
	}
	if err == nil && c.lease.Ended() {
		err = fault.New(fault.PageChanged,
			"the tab went on to another site, which ended the capture. Start it again there, without url.")
	}
	if err != nil {
		c.lease.End()
		return 0, "", err
	}
	latestOf[capture](call).Store(c)
	return c.lease.Tab.PublicID(), c.url, nil
}

func (c *capture) startOnPage(ctx context.Context, call *approval.Call, where task.Where) (url string, err error) {
	sentence := consent.Say("action.captureRequests", "Record this page's requests")
	if c.options.Bodies {
		sentence = consent.Say("action.captureBodies", "Record this page's requests and what they return")
	}
	return watch(ctx, call, where, sentence, func(pass driver.Pass, top *driver.Document) (string, error) {
		c.begin(task.NewLease(pass, top))
		state, err := top.State(pass) // once this is answered, the page reports its requests
		return top.Tab.Browser.ShownAddress(state.URL), err
	})
}

func (c *capture) startByOpening(
	ctx context.Context, call *approval.Call, where task.Where, settings navigate.Settings,
) (url string, err error) {
	onOpening := &navigate.Watch{
		Sentence: consent.Say("action.andCaptureRequests", "{{.Action}} and record its requests"),
		Begin: func(pass driver.Pass, tab *driver.Tab, origin string) {
			c.begin(task.NewLeaseForOrigin(pass, tab, origin))
		},
	}
	if c.options.Bodies {
		onOpening.Sentence = consent.Say("action.andCaptureBodies",
			"{{.Action}} and record its requests and what they return")
	}
	opening := navigate.Opening{URL: c.options.URL, Where: where, Refresh: true}
	opened, err := navigate.Open(ctx, call, opening, settings, onOpening)
	return opened.URL, err
}

func (c *capture) begin(lease *task.Lease) {
	c.lease = lease
	c.log = newRequestLog(lease.Origin, c.options.Static)
	if c.options.Limit > 0 {
		time.AfterFunc(c.options.Limit, lease.End)
	}
	if c.options.Idle > 0 {
		c.idleTimer = time.AfterFunc(c.options.Idle, lease.End)
	}
	lease.Listen(c.onEvent)
	lease.Tab.Session().ReportRequests(lease.Pass)
}

func (c *capture) onEvent(event driver.Event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	countBefore := c.log.count()
	if completed := c.log.onEvent(event); completed != nil {
		c.startFetchingBody(event.From, completed)
	}
	if c.idleTimer != nil && c.log.count() > countBefore {
		c.idleTimer.Reset(c.options.Idle)
	}
}

// startFetchingBody gets a body before the browser forgets it. The caller holds the mutex.
func (c *capture) startFetchingBody(from driver.Session, x *Exchange) {
	if !c.options.Bodies || c.stopping || x.Status == 0 {
		return
	}
	c.fetching.Go(func() {
		if !mayReadBody(c.lease.Pass, c.lease.Origin, x.URL) {
			c.setBody(x, nil, noteNotAllowed)
			return
		}
		body, err := fetchBody(c.lease.Pass, from, driver.FrameTimeout, x.RequestID)
		if err != nil {
			c.setBody(x, nil, noteNotKept)
			return
		}
		c.setBody(x, body, "")
	})
}

func (c *capture) setBody(x *Exchange, body []byte, note string) {
	const tooLarge = "It is over the limit of 1 MiB, or of 32 MiB for the capture."
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case len(body) > driver.MaxBodySize:
		x.BodyNote = tooLarge
	case !utf8.Valid(body):
		x.BodyNote = noteNotText
	case !c.log.reserve(len(body)):
		x.BodyNote = tooLarge
	default:
		x.ResponseBody = string(body)
		x.BodyNote = note
	}
}

// StopCapture ends the task's capture and returns what it recorded.
func StopCapture(ctx context.Context, call *approval.Call) (Captured, error) {
	c := latestOf[capture](call).Load()
	if c == nil {
		return Captured{}, fault.New(fault.NotFound, "this task has no capture. Start one first.")
	}
	sentence := consent.Say("action.stopCapture", "Stop recording, and read the requests of this site")
	a := approval.UnderLease(watching(sentence), c.lease, consent.NetworkObserve)
	return approval.Get(ctx, call, a, func(pass driver.Pass) (Captured, error) {
		defer latestOf[capture](call).CompareAndSwap(c, nil)
		return c.stop(pass, call), nil
	})
}

func (c *capture) stop(pass driver.Pass, call *approval.Call) Captured {
	tab := c.lease.Tab
	result := Captured{TabID: tab.PublicID(), URL: c.url, Ended: c.lease.Ended()}
	c.lease.LearnSecrets()
	c.fetchUnfinishedBodies()
	c.fetching.Wait()
	c.lease.End()

	var recorded []Exchange
	c.mu.Lock()
	for _, x := range c.log.exchanges {
		recorded = append(recorded, *x)
	}
	result.Dropped = c.log.dropped
	c.mu.Unlock()

	viewer := newViewer(pass, call, tab, c.lease.Origin)
	for _, x := range recorded {
		if shown, visible := viewer.exchange(x); visible {
			result.Exchanges = append(result.Exchanges, shown)
		}
	}
	return result
}

// fetchUnfinishedBodies is for the responses that the page never reads, which therefore never finish.
func (c *capture) fetchUnfinishedBodies() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, x := range c.log.pending {
		c.startFetchingBody(c.lease.Tab.Session(), x)
	}
	c.stopping = true
}
