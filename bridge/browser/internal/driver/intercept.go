package driver

import (
	"sync/atomic"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// A PausedRequest is a request for a page that the browser holds back until it is answered, exactly once. Answering
// takes no pass: the user's own navigations are paused too, long after the action that began the interception.
type PausedRequest struct {
	fetch.EventRequestPaused
	session    *link.Session
	amendments *amendments
}

// Continue lets the request go on.
func (r PausedRequest) Continue() {
	link.Send(r.session, fetch.ContinueRequest, r.amendments.apply(r))
}

// Abort stops the request. The tab keeps its page, where any other reason for failing would show an error page.
func (r PausedRequest) Abort() {
	params := fetch.FailRequestParams{RequestID: r.RequestID, ErrorReason: network.ErrorReasonAborted}
	link.Send(r.session, fetch.FailRequest, params)
}

// An Interceptor has a tab ask before it requests a page, so that a redirect can be held. A tab may have only one.
type Interceptor struct {
	tab     *Tab
	enabled atomic.Bool
}

// NewInterceptor hands paused requests to onPaused, which is a [Listener], for as long as the tab stays attached.
func NewInterceptor(pass Pass, t *Tab, onPaused func(PausedRequest)) *Interceptor {
	t.Events.Listen(pass, func(event Event) {
		if event.Method == fetch.RequestPaused.Method {
			request := PausedRequest{Decode[fetch.EventRequestPaused](event), t.Session().link, &t.amendments}
			if !t.amendments.settle(request) {
				onPaused(request)
			}
		}
	})
	return &Interceptor{tab: t}
}

// Enable starts the interception, unless it is on already.
func (i *Interceptor) Enable(pass Pass) error {
	if i.enabled.Load() && !i.tab.amendments.patternsChanged.Load() {
		return nil
	}
	params := fetch.EnableParams{Patterns: []*fetch.RequestPattern{{ResourceType: network.ResourceTypeDocument}}}
	params.Patterns = i.tab.amendments.extend(params.Patterns)
	if _, err := Call(pass, i.tab.Session(), QuickTimeout, fetch.Enable, params); err != nil {
		return err
	}
	i.enabled.Store(true)
	return nil
}
