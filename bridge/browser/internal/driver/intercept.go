package driver

import (
	"fmt"
	"strings"
	"sync"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// A PausedRequest is a request that the browser holds back until it is answered, exactly once. Answering takes no
// pass: the user's own requests are paused too, long after the action that began the interception.
type PausedRequest struct {
	fetch.EventRequestPaused
	// Truncated is set by the extension if it has left part of the body out.
	Truncated bool `json:"truncated"`

	session    *link.Session
	amendments *amendments
	parking    *parking
}

// IsPage reports whether the request loads a page into a frame.
func (r PausedRequest) IsPage() bool { return r.ResourceType == network.ResourceTypeDocument }

// RequestHeader returns the value of one of the request's headers, or "".
func (r PausedRequest) RequestHeader(wanted string) string {
	for name, value := range r.Request.Headers {
		if strings.EqualFold(name, wanted) {
			return fmt.Sprint(value)
		}
	}
	return ""
}

// Body returns the start of the request's body, without the contents of files, and whether that is all of it.
func (r PausedRequest) Body() (body []byte, whole bool) {
	for _, entry := range r.Request.PostDataEntries {
		room := MaxBodySize - len(body)
		if len(entry.Bytes) > room {
			return append(body, entry.Bytes[:room]...), false
		}
		body = append(body, entry.Bytes...)
	}
	isStreamed := r.Request.HasPostData && len(body) == 0
	return body, !r.Truncated && !isStreamed
}

// Continue lets the request go on.
func (r PausedRequest) Continue() {
	id, wasParked := r.parking.present(r)
	r.RequestID = id
	params := r.amendments.apply(r)
	if wasParked && params.Headers == nil {
		params.Headers = withHeaders(r.Request.Headers, nil) // the detour has taken its Origin
	}
	link.Send(r.session, fetch.ContinueRequest, params)
}

// Abort stops the request. The tab keeps its page, where any other reason for failing would show an error page.
func (r PausedRequest) Abort() {
	id, _ := r.parking.present(r)
	params := fetch.FailRequestParams{RequestID: id, ErrorReason: network.ErrorReasonAborted}
	link.Send(r.session, fetch.FailRequest, params)
}

// interceptedTypes are the kinds of request that can load a page or write.
var interceptedTypes = []*fetch.RequestPattern{
	{ResourceType: network.ResourceTypeDocument},
	{ResourceType: network.ResourceTypeXHR},
	{ResourceType: network.ResourceTypeFetch},
	{ResourceType: network.ResourceTypePing},
	{ResourceType: network.ResourceTypeOther},
}

// An Interceptor has a tab ask before it sends a request, so that a redirect or a write can be held.
// A tab may have only one.
type Interceptor struct {
	enabled sync.Map // holds each Session in which it is on
}

// NewInterceptor hands paused requests to onPaused, which is a [Listener], for as long as the tab stays attached.
func NewInterceptor(pass Pass, t *Tab, onPaused func(PausedRequest)) *Interceptor {
	interceptor := &Interceptor{}
	lot := &parkingLot{tab: t}
	t.Events.Listen(pass, func(event Event) {
		switch event.Method {
		case fetch.RequestPaused.Method:
			request := Decode[PausedRequest](event)
			request.session = event.From.link
			request.amendments = &t.amendments
			request.parking = lot.newParking()
			if request.Request != nil && !lot.receive(request) && !t.amendments.settle(request) {
				onPaused(request)
			}
		case Detached:
			interceptor.enabled.Delete(event.From)
		}
	})
	return interceptor
}

// Enable starts the interception in one of the tab's sessions, unless it is on already.
func (i *Interceptor) Enable(pass Pass, session Session) error {
	amendments := &session.tab.amendments
	if _, on := i.enabled.Load(session); on && !amendments.patternsChanged.Load() {
		return nil
	}
	params := fetch.EnableParams{Patterns: amendments.extend(interceptedTypes)}
	if _, err := Call(pass, session, QuickTimeout, fetch.Enable, params); err != nil {
		return err
	}
	i.enabled.Store(session, true)
	return nil
}
