package action

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/consent"
)

// How long a call stays for what it has set off. Each wait ends at once when its event comes.
const (
	// loadTimeout is for a new page as a whole.
	loadTimeout = 4 * time.Second
	// resourceTimeout is for pictures and scripts, once the page itself is parsed.
	resourceTimeout = time.Second
	// navigationStartTimeout is for a navigation that the page has announced to really begin.
	navigationStartTimeout = 500 * time.Millisecond
	// popupTimeout is for a tab that the page has announced to really open.
	popupTimeout = time.Second
	// requestTimeout is for the answer to a script's request.
	requestTimeout = time.Second
	// pauseTimeout is for a write to another domain to be paused, so that it is judged before the call returns.
	pauseTimeout = 50 * time.Millisecond
	// bodyTimeout is for the body of that answer. One that the page never reads never finishes.
	bodyTimeout = 50 * time.Millisecond
)

// frameScheduledNavigation is deprecated, but it is the only sign of a meta refresh.
const frameScheduledNavigation = "Page.frameScheduledNavigation"

// progress follows what an action sets off: navigations, requests, popups and file choosers.
type progress struct {
	mainFrame cdp.FrameID
	// actedFrame is the frame that was acted in, which may be the main one.
	actedFrame cdp.FrameID
	// domain is the registrable domain of the action. Requests elsewhere, such as analytics, are not waited for.
	domain string

	mu sync.Mutex
	// announced is when a navigation was asked for that has not begun.
	announced time.Time
	loading   map[cdp.FrameID]bool
	// fetching is set while the page has been requested and has not arrived.
	fetching bool
	// parsed is when the new page was parsed.
	parsed    time.Time
	navigated bool
	errorPage bool
	// requests holds how long each request is waited for. That time has passed for one that is over.
	requests map[network.RequestID]time.Time
	// beacons holds those that were paused. The page never sees their answers, so nothing more is waited for.
	beacons     map[network.RequestID]bool
	popups      int // how many the page has announced
	lastPopup   time.Time
	fileChooser bool
	// chooserInput is the file input that has opened the chooser, if that is one in the acted frame.
	chooserInput cdp.BackendNodeID
}

// An outcome is how far the things that an action set off have got.
type outcome struct {
	navigated, fetching, parsing bool
	// errorPage is set if the browser shows its own error page.
	errorPage    bool
	fileChooser  bool
	madeRequests bool
}

// newProgress starts to follow an action on a site. Doc is nil for a navigation.
func newProgress(mainFrame cdp.FrameID, doc *driver.Document, site string) *progress {
	p := &progress{
		mainFrame:  mainFrame,
		actedFrame: mainFrame,
		domain:     domainOf(site),
		loading:    map[cdp.FrameID]bool{},
		requests:   map[network.RequestID]time.Time{},
		beacons:    map[network.RequestID]bool{},
	}
	if doc != nil {
		p.actedFrame = doc.FrameID
	}
	return p
}

func domainOf(origin string) string {
	_, domain, _ := consent.SplitSite(origin)
	return domain
}

func (p *progress) outcome() outcome {
	p.mu.Lock()
	defer p.mu.Unlock()
	return outcome{
		navigated:    p.navigated,
		fetching:     p.fetching,
		parsing:      p.navigated && p.parsed.IsZero() && p.loading[p.mainFrame],
		errorPage:    p.errorPage,
		fileChooser:  p.fileChooser,
		madeRequests: len(p.requests) > 0,
	}
}

// expectNavigation is for a command that is answered before the navigation which it causes has begun.
func (p *progress) expectNavigation() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.announced = time.Now()
}

func (p *progress) onEvent(event driver.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch event.Method {
	case network.RequestWillBeSent.Method:
		p.onRequest(driver.Decode[driver.RequestEvent](event))
	case fetch.RequestPaused.Method:
		p.onPaused(driver.Decode[pausedEvent](event))
	case network.ResponseReceived.Method:
		p.rescheduleRequest(event, time.Now().Add(bodyTimeout))
	case network.LoadingFinished.Method, network.LoadingFailed.Method:
		p.rescheduleRequest(event, time.Time{})
	case cdppage.WindowOpen.Method:
		p.popups++
		p.lastPopup = time.Now()
	case cdppage.FileChooserOpened.Method:
		p.fileChooser = true
		if opened := driver.Decode[cdppage.EventFileChooserOpened](event); opened.FrameID == p.actedFrame {
			p.chooserInput = opened.BackendNodeID
		}
	case cdppage.DomContentEventFired.Method:
		if p.navigated && !p.fetching {
			p.parsed = time.Now()
		}
	case cdppage.FrameRequestedNavigation.Method, frameScheduledNavigation, cdppage.FrameStartedNavigating.Method,
		cdppage.FrameNavigated.Method, cdppage.NavigatedWithinDocument.Method,
		cdppage.FrameStoppedLoading.Method, cdppage.FrameDetached.Method:
		p.onFrameEvent(event.Method, driver.Decode[frameEvent](event))
	}
}

func (p *progress) onRequest(sent driver.RequestEvent) {
	switch {
	case p.beacons[sent.RequestID]: // the two events come in either order
	case sent.ByScript() && domainOf(consent.OriginOf(sent.Request.URL)) == p.domain:
		p.requests[sent.RequestID] = time.Now().Add(requestTimeout)
	case sent.Type != string(network.ResourceTypeDocument) && risk.MayWrite(sent.Request.Method):
		p.requests[sent.RequestID] = time.Now().Add(pauseTimeout)
	}
}

// A pausedEvent is what progress needs of Fetch.requestPaused.
type pausedEvent struct {
	NetworkID    network.RequestID    `json:"networkId"`
	ResourceType network.ResourceType `json:"resourceType"`
}

// onPaused leaves a beacon to the write guard, which keeps the call until it has judged that.
func (p *progress) onPaused(paused pausedEvent) {
	if paused.ResourceType == network.ResourceTypePing {
		p.beacons[paused.NetworkID] = true
		delete(p.requests, paused.NetworkID)
	}
}

// takeFileChooser returns the input of the chooser that has opened, and forgets that chooser.
func (p *progress) takeFileChooser() cdp.BackendNodeID {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.fileChooser = false
	return p.chooserInput
}

// awaitRequest gives a request that the user has just let go its time for an answer.
func (p *progress) awaitRequest(request driver.PausedRequest) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !request.IsPage() {
		p.requests[request.NetworkID] = time.Now().Add(requestTimeout)
	}
}

func (p *progress) rescheduleRequest(event driver.Event, until time.Time) {
	id := driver.Decode[driver.ResponseEvent](event).RequestID
	if _, followed := p.requests[id]; followed {
		p.requests[id] = until
	}
}

// A frameEvent has the fields of all the Page events that progress follows.
type frameEvent struct {
	FrameID     cdp.FrameID `json:"frameId"`
	Frame       *cdp.Frame  `json:"frame"`
	Disposition string      `json:"disposition"`
	Delay       float64     `json:"delay"`
	Type        string      `json:"type"`
}

func (p *progress) onFrameEvent(method string, event frameEvent) {
	frame := event.FrameID
	if event.Frame != nil {
		frame = event.Frame.ID
	}
	isMain := frame == p.mainFrame
	if !isMain && frame != p.actedFrame {
		return
	}
	switch method {
	case cdppage.FrameRequestedNavigation.Method:
		if event.Disposition == "currentTab" {
			p.announced = time.Now()
		} else if p.popups == 0 {
			p.popups = 1
			p.lastPopup = time.Now()
		}
	case frameScheduledNavigation:
		if event.Delay == 0 {
			p.announced = time.Now()
		}
	case cdppage.FrameStartedNavigating.Method:
		p.announced = time.Time{}
		p.loading[frame] = true
		if isMain {
			p.fetching = true
			p.parsed = time.Time{}
		}
	case cdppage.FrameNavigated.Method:
		if isMain {
			p.onNewPage(event)
		}
	case cdppage.NavigatedWithinDocument.Method:
		p.announced = time.Time{}
		p.navigated = p.navigated || isMain
	case cdppage.FrameStoppedLoading.Method, cdppage.FrameDetached.Method:
		p.loading[frame] = false
		p.fetching = p.fetching && !isMain
	}
}

func (p *progress) onNewPage(event frameEvent) {
	p.navigated = true
	p.fetching = false
	p.errorPage = event.Frame.UnreachableURL != ""
	clear(p.requests)
	clear(p.loading)
	p.loading[p.mainFrame] = event.Type != string(cdppage.NavigationTypeBackForwardCacheRestore)
}

// waitUntil returns how long there is still reason to wait, but no later than the action's deadline.
func (p *progress) waitUntil(deadline time.Time, popupsSeen int) time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	reasons := []time.Time{p.announced.Add(navigationStartTimeout)}
	if p.popups > popupsSeen {
		reasons = append(reasons, p.lastPopup.Add(popupTimeout))
	}
	if !p.navigated || p.parsed.IsZero() {
		reasons = slices.AppendSeq(reasons, maps.Values(p.requests))
	}
	if p.loading[p.mainFrame] && !p.parsed.IsZero() {
		reasons = append(reasons, p.parsed.Add(resourceTimeout))
	} else if p.loading[p.mainFrame] || p.loading[p.actedFrame] {
		reasons = append(reasons, deadline)
	}
	latest := slices.MaxFunc(reasons, time.Time.Compare)
	if latest.After(deadline) {
		return deadline
	}
	return latest
}
