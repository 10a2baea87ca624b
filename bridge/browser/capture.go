package browser

import (
	"context"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	bodyLimit = 1 << 20
	// bodiesLimit is the most that all the bodies of one capture may take in memory.
	bodiesLimit = 32 << 20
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

// An Exchange is one request and its response. Cookies, credentials and passwords are hidden.
type Exchange struct {
	RequestID       string            `json:"requestId"`
	URL             string            `json:"url"`
	Method          string            `json:"method"`
	Type            string            `json:"type"`
	Status          int64             `json:"status"`
	MimeType        string            `json:"mimeType,omitempty"`
	Error           string            `json:"error,omitempty"`
	RequestBody     string            `json:"requestBody,omitempty"`
	ResponseBody    string            `json:"responseBody,omitempty"`
	BodyNote        string            `json:"bodyNote,omitempty"` // why the response's body is missing
	RequestHeaders  map[string]string `json:"specificRequestHeaders,omitempty"`
	ResponseHeaders map[string]string `json:"specificResponseHeaders,omitempty"`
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

// A capture records the requests of one origin's pages in a tab. The tab's mutex guards it.
type capture struct {
	options   CaptureOptions
	lease     *lease
	started   chan struct{} // closed once lease is set
	origin    string
	url       string
	idle      *time.Timer
	exchanges []*Exchange
	open      map[network.RequestID]*Exchange
	dropped   int
	bodyBytes int
	fetching  sync.WaitGroup
}

// StartCapture begins to record a tab's requests, and returns the tab's id and address. A task has one capture at a time.
func (c *Call) StartCapture(ctx context.Context, where Where, options CaptureOptions) (tabID int64, url string, err error) {
	var k *capture
	w := c.space()
	if w.with(func() { k = w.capture }); k != nil && k.lease.ctx.Err() == nil {
		return 0, "", fault.New(fault.BadArgument, "a capture is running already. Stop it first.")
	}
	k = &capture{options: options, started: make(chan struct{}), open: map[network.RequestID]*Exchange{}}
	what := map[bool]string{false: "requests", true: "requests and what they return"}[options.Bodies]
	if options.URL != "" {
		var opened Effect
		opened, err = c.Open(ctx, Opening{URL: options.URL, Where: where, Refresh: true, watch: k.start, watchAction: " and record its " + what})
		k.url = opened.URL
	} else {
		err = c.observe(ctx, where, "Record this page's "+what, false, func(ctx context.Context, pass *consent.Pass, s scene) error {
			k.start(pass, s)
			state, err := s.top.state(ctx) // once this is answered, the page reports its requests
			k.url = shortened(state.URL)
			return err
		})
	}
	if err == nil && k.lease.ctx.Err() != nil {
		err = fault.New(fault.PageChanged, "the tab went on to another site, which ended the capture. Start it again there, without url.")
	}
	if err != nil {
		if k.lease != nil {
			k.lease.end()
		}
		return 0, "", err
	}
	w = c.space()
	w.with(func() { w.capture = k })
	return k.lease.tab.profile.public(k.lease.tab.id), k.url, nil
}

func (k *capture) start(pass *consent.Pass, s scene) {
	s.tab.reportRequests(s.tab.session)
	k.origin = s.origin
	k.lease = newLease(pass, s, k.note)
	close(k.started)
	if k.options.Limit > 0 {
		time.AfterFunc(k.options.Limit, k.lease.end)
	}
	if k.options.Idle > 0 {
		s.tab.edit(func() { k.idle = time.AfterFunc(k.options.Idle, k.lease.end) })
	}
}

// StopCapture ends the task's capture and returns what it recorded.
func (c *Call) StopCapture(ctx context.Context) (Captured, error) {
	var k *capture
	w := c.space()
	if w.with(func() { k = w.capture }); k == nil {
		return Captured{}, fault.New(fault.NotFound, "this task has no capture. Start one first.")
	}
	t := k.lease.tab
	r := k.lease.ask(c, consent.NetworkObserve, verbWatch, "Stop recording, and read the requests of this site")
	return get(ctx, c, r, func(ctx context.Context, _ *consent.Pass) (Captured, error) {
		result := Captured{TabID: t.profile.public(t.id), URL: k.url, Ended: k.lease.ctx.Err() != nil}
		k.lease.learnSecrets()
		hide := t.secretHider()
		t.edit(func() {
			for id, x := range k.open { // a body that the page never read never finishes
				k.fetchBody(t.session, id, x)
			}
			k.options.Bodies = false
		})
		k.fetching.Wait()
		k.lease.end()
		w.with(func() { w.capture = nil })
		t.edit(func() {
			for _, x := range k.exchanges {
				result.Exchanges = append(result.Exchanges, *x)
			}
			result.Dropped = k.dropped
		})
		for i := range result.Exchanges {
			x := &result.Exchanges[i]
			x.URL, x.RequestBody, x.ResponseBody = consent.Redact(hide(x.URL)), consent.Redact(hide(x.RequestBody)), consent.Redact(hide(x.ResponseBody))
		}
		return result, nil
	})
}

func (k *capture) note(from *link.Session, e link.Event) {
	switch e.Method {
	case network.RequestWillBeSent.Method:
		k.begin(link.Decode[sentRequest](e))
	case network.ResponseReceived.Method:
		if r := link.Decode[receivedResponse](e); k.open[r.RequestID] != nil {
			r.Response.fill(k.open[r.RequestID])
		}
	case network.LoadingFinished.Method, network.LoadingFailed.Method:
		r := link.Decode[receivedResponse](e)
		if x := k.open[r.RequestID]; x != nil {
			delete(k.open, r.RequestID)
			if x.Error = r.ErrorText; x.Error == "" {
				k.fetchBody(from, r.RequestID, x)
			}
		}
	}
}

func (k *capture) begin(r sentRequest) {
	if before := k.open[r.RequestID]; before != nil && r.RedirectResponse != nil {
		r.RedirectResponse.fill(before)
		delete(k.open, r.RequestID)
	}
	static := slices.Contains([]string{"Image", "Script", "Stylesheet", "Font", "Media", "Manifest", "TextTrack", "Other"}, r.Type)
	if consent.OriginOf(r.DocumentURL) != k.origin || consent.OriginOf(r.Request.URL) == "" || static && !k.options.Static {
		return
	}
	x := &Exchange{RequestID: string(r.RequestID), URL: shortened(r.Request.URL), Method: r.Request.Method, Type: r.Type,
		RequestHeaders: safeHeaders(r.Request.Headers)}
	if k.bodyBytes+len(r.Request.PostData) <= bodiesLimit {
		x.RequestBody, k.bodyBytes = r.Request.PostData, k.bodyBytes+len(r.Request.PostData)
	}
	k.open[r.RequestID] = x
	if k.exchanges = append(k.exchanges, x); len(k.exchanges) > captureLimit {
		delete(k.open, network.RequestID(k.exchanges[0].RequestID))
		k.exchanges, k.dropped = k.exchanges[1:], k.dropped+1
	}
	if k.idle != nil {
		k.idle.Reset(k.options.Idle)
	}
}

// fetchBody gets a body before the browser forgets it. The caller holds the tab's mutex.
func (k *capture) fetchBody(from *link.Session, id network.RequestID, x *Exchange) {
	if !k.options.Bodies || x.Status == 0 {
		return
	}
	k.fetching.Go(func() {
		<-k.started
		var body []byte
		// The debugger can read what the page itself may not: another site's answer to the user's cookies.
		note := "It comes from a site that you have not been allowed to read."
		if k.lease.pass.Reveal(consent.OriginOf(x.URL)) || consent.OriginOf(x.URL) == k.origin {
			result, err := send(k.lease.ctx, k.lease.tab, from, frameLimit, network.GetResponseBody, network.GetResponseBodyParams{RequestID: id})
			if body, note = result.Body, ""; err != nil {
				note = "The browser did not keep it."
			}
		}
		k.lease.tab.edit(func() {
			switch {
			case len(body) > bodyLimit || k.bodyBytes+len(body) > bodiesLimit:
				x.BodyNote = "It is over the limit of 1 MiB, or of 32 MiB for the capture."
			case !utf8.Valid(body):
				x.BodyNote = "It is not text."
			default:
				x.ResponseBody, x.BodyNote, k.bodyBytes = string(body), note, k.bodyBytes+len(body)
			}
		})
	})
}
