package browser

import (
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/consent"
)

// How long a call stays for what it has set off. Each wait ends at once when its event comes.
const (
	loadLimit = 4 * time.Second
	// resourceLimit is for pictures and scripts, once the page itself is parsed.
	resourceLimit = time.Second
	// omenLimit is for what the page announced, such as a navigation, to really begin.
	omenLimit    = 500 * time.Millisecond
	requestLimit = time.Second
	// bodyGrace is for a response's body. One that the page never reads never finishes.
	bodyGrace = 50 * time.Millisecond
)

// progress follows what an action sets off. The tab's mutex guards it.
type progress struct {
	main, frame cdp.FrameID // the page, and the frame that was acted in
	domain      string      // requests elsewhere, such as analytics, are not waited for

	announced time.Time // when a navigation was asked for that has not begun
	loading   map[cdp.FrameID]bool
	fetching  bool      // the page has been requested and has not arrived
	parsed    time.Time // when the new page was
	navigated bool
	failed    bool // the browser shows its error page
	requests  map[network.RequestID]time.Time
	popups    int // how many the page announced
	popupAt   time.Time
	chooser   bool
}

func newProgress(main, frame cdp.FrameID, origin string) *progress {
	_, domain, _ := consent.SplitSite(origin)
	return &progress{main: main, frame: frame, domain: domain, loading: map[cdp.FrameID]bool{}, requests: map[network.RequestID]time.Time{}}
}

// frameEvent has the fields of all the Page events that progress follows.
type frameEvent struct {
	FrameID        cdp.FrameID `json:"frameId"`
	Frame          *cdp.Frame  `json:"frame"`
	Disposition    string      `json:"disposition"`
	NavigationType string      `json:"navigationType"`
	Delay          float64     `json:"delay"`
	Type           string      `json:"type"`
}

func (p *progress) note(_ *link.Session, e link.Event) {
	switch e.Method {
	case network.RequestWillBeSent.Method:
		r := link.Decode[sentRequest](e)
		if _, domain, _ := consent.SplitSite(consent.OriginOf(r.Request.URL)); (r.Type == "XHR" || r.Type == "Fetch") && domain == p.domain {
			p.requests[r.RequestID] = time.Now().Add(requestLimit)
		}
	case network.ResponseReceived.Method:
		if id := link.Decode[receivedResponse](e).RequestID; !p.requests[id].IsZero() {
			p.requests[id] = time.Now().Add(bodyGrace)
		}
	case network.LoadingFinished.Method, network.LoadingFailed.Method:
		if id := link.Decode[receivedResponse](e).RequestID; !p.requests[id].IsZero() {
			p.requests[id] = time.Unix(1, 0)
		}
	case page.WindowOpen.Method:
		p.popups, p.popupAt = p.popups+1, time.Now()
	case page.FileChooserOpened.Method:
		p.chooser = true
	case page.DomContentEventFired.Method:
		if p.navigated && !p.fetching {
			p.parsed = time.Now()
		}
	case page.FrameRequestedNavigation.Method, "Page.frameScheduledNavigation", page.FrameStartedNavigating.Method,
		page.FrameNavigated.Method, page.NavigatedWithinDocument.Method, page.FrameStoppedLoading.Method, page.FrameDetached.Method:
		p.noteFrame(e.Method, link.Decode[frameEvent](e))
	}
}

func (p *progress) noteFrame(method string, e frameEvent) {
	if e.Frame != nil {
		e.FrameID = e.Frame.ID
	}
	top := e.FrameID == p.main
	if !top && e.FrameID != p.frame {
		return
	}
	switch method {
	case page.FrameRequestedNavigation.Method:
		if e.Disposition == "currentTab" {
			p.announced = time.Now()
		} else if p.popups == 0 {
			p.popups, p.popupAt = 1, time.Now()
		}
	case "Page.frameScheduledNavigation": // the only sign of a meta refresh
		if e.Delay == 0 {
			p.announced = time.Now()
		}
	case page.FrameStartedNavigating.Method:
		p.announced, p.loading[e.FrameID] = time.Time{}, true
		if top {
			p.fetching, p.parsed = true, time.Time{}
		}
	case page.FrameNavigated.Method:
		if top {
			p.navigated, p.fetching, p.failed = true, false, e.Frame.UnreachableURL != ""
			p.loading = map[cdp.FrameID]bool{p.main: e.Type != string(page.NavigationTypeBackForwardCacheRestore)}
			clear(p.requests)
		}
	case page.NavigatedWithinDocument.Method:
		p.announced, p.navigated = time.Time{}, p.navigated || top
	case page.FrameStoppedLoading.Method, page.FrameDetached.Method:
		p.loading[e.FrameID], p.fetching = false, p.fetching && !top
	}
}

// until returns how long there is still reason to wait, for an action whose patience ends at limit.
func (p *progress) until(limit time.Time, popupsSeen int) time.Time {
	var until time.Time
	stay := func(t time.Time) {
		if t.After(until) {
			until = t
		}
	}
	stay(p.announced.Add(omenLimit))
	if p.popups > popupsSeen {
		stay(p.popupAt.Add(2 * omenLimit))
	}
	for _, deadline := range p.requests {
		if !p.navigated || p.parsed.IsZero() {
			stay(deadline)
		}
	}
	switch {
	case p.loading[p.main] && !p.parsed.IsZero():
		stay(p.parsed.Add(resourceLimit))
	case p.loading[p.main], p.loading[p.frame]:
		stay(limit)
	}
	if until.After(limit) {
		return limit
	}
	return until
}
