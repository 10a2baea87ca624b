package flowrun

import (
	"slices"
	"sync"

	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/consent"
)

// maxRequestsPerStep is how many requests are reported for one step.
const maxRequestsPerStep = 10

// A LoggedRequest is one request that a page's script made during a flow.
type LoggedRequest struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	Status int64  `json:"status"`

	id network.RequestID
	// site is that of the page which made it.
	site string
	tab  *driver.Tab
	// redirectedBy is the origin whose redirect led to it, if one did.
	redirectedBy string
}

// A requestLog gathers the requests of a flow's tabs.
type requestLog struct {
	watched map[*driver.Tab]bool

	mu       sync.Mutex
	requests []LoggedRequest
}

// WatchRequests has the flow's tabs report their requests from their next action on.
func (r *Run) WatchRequests() { r.requests = &requestLog{watched: map[*driver.Tab]bool{}} }

// TakeRequests returns the requests since it was last called, of those pages whose requests may be watched.
func (r *Run) TakeRequests() []LoggedRequest {
	if r.requests == nil {
		return nil
	}
	var shown []LoggedRequest
	for _, request := range r.requests.take() {
		if !r.Call.Holds(request.tab.Browser, consent.Need{Scope: consent.NetworkObserve, Origin: request.site}) {
			continue
		}
		b := request.tab.Browser
		origin := consent.OriginOf(request.URL)
		if origin != "" && r.Call.Gate.Forbids(origin) {
			continue
		}
		if request.redirectedBy != "" && !r.Call.MayRead(b, request.redirectedBy) && !r.Call.MayRead(b, origin) {
			request.URL = origin
		}
		address := r.Hide(secrets.Of(request.tab).Hider()(request.URL))
		request.URL = b.ShownAddress(consent.Redact(address))
		shown = append(shown, request)
	}
	return shown
}

// watch listens to a tab for the rest of the call.
func (l *requestLog) watch(pass driver.Pass, call *approval.Call, tab *driver.Tab) {
	if l.watched[tab] {
		return
	}
	l.watched[tab] = true
	tab.Session().ReportRequests(pass)
	call.Defer(tab.Events.Listen(pass, func(event driver.Event) { l.onEvent(tab, event) }))
}

func (l *requestLog) onEvent(tab *driver.Tab, event driver.Event) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch event.Method {
	case network.RequestWillBeSent.Method:
		sent := driver.Decode[driver.RequestEvent](event)
		if sent.ByScript() && len(l.requests) < maxRequestsPerStep {
			request := LoggedRequest{
				Method: sent.Request.Method,
				URL:    sent.Request.URL,
				id:     sent.RequestID,
				site:   driver.SiteOf(sent.DocumentURL),
				tab:    tab,
			}
			if sent.RedirectResponse != nil {
				request.redirectedBy = driver.SiteOf(sent.RedirectResponse.URL)
			}
			l.requests = append(l.requests, request)
		}
	case network.ResponseReceived.Method:
		received := driver.Decode[driver.ResponseEvent](event)
		i := slices.IndexFunc(l.requests, func(request LoggedRequest) bool { return request.id == received.RequestID })
		if i >= 0 {
			l.requests[i].Status = received.Response.Status
		}
	}
}

func (l *requestLog) take() []LoggedRequest {
	l.mu.Lock()
	defer l.mu.Unlock()
	requests := l.requests
	l.requests = nil
	return requests
}
