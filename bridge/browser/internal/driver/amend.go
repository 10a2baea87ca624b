package driver

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
)

// amendments change how a tab's paused requests go on: with more headers, or with a second pause at their response.
// A tab has one interception, so they ride on its [Interceptor], and never decide whether a request is sent.
type amendments struct {
	// patternsChanged is set until the interceptor has been enabled with the pattern that the headers need.
	patternsChanged atomic.Bool

	mu sync.Mutex
	// ownersTypes are the kinds of request that the interceptor's owner has asked for.
	ownersTypes []network.ResourceType
	headers     siteHeaders
	watch       *responseWatch
	// stale is an address whose next request must reach its server, or "".
	stale string
	// watched holds the requests whose response is awaited, and the redirects whose next hop is.
	watched map[fetch.RequestID]*responseWatch
}

type siteHeaders struct {
	lease  Pass
	origin string
	values map[string]string
}

type responseWatch struct {
	pass Pass
	// awaited is the address whose request has yet to come, or "".
	awaited    string
	onResponse func(PausedResponse)
}

// SetSiteHeaders adds headers to the tab's requests to one origin, and to no other, until the lease ends.
// They replace those that were set before, and need [Interceptor.Enable] to be called afterwards.
func (t *Tab) SetSiteHeaders(lease Pass, origin string, headers map[string]string) {
	a := &t.amendments
	a.mu.Lock()
	defer a.mu.Unlock()
	a.headers = siteHeaders{lease: lease, origin: origin, values: headers}
	a.patternsChanged.Store(true)
}

// WatchResponses pauses the response to each page that the main frame requests while the pass lasts, however late it
// comes and wherever it is redirected. The request for address, if that is set, counts even after the pass has ended.
// OnResponse runs on a goroutine of its own, and must answer the response.
func (t *Tab) WatchResponses(pass Pass, address string, onResponse func(PausedResponse)) {
	a := &t.amendments
	a.mu.Lock()
	defer a.mu.Unlock()
	awaited, _, _ := strings.Cut(address, "#")
	a.watch = &responseWatch{pass: pass, awaited: awaited, onResponse: func(response PausedResponse) {
		if response.FrameID != t.MainFrame() {
			response.Continue()
			return
		}
		onResponse(response)
	}}
}

// Revalidate keeps the browser from answering the next request for an address from its cache alone.
func (t *Tab) Revalidate(_ Pass, address string) {
	a := &t.amendments
	a.mu.Lock()
	defer a.mu.Unlock()
	a.stale, _, _ = strings.Cut(address, "#")
}

// claims reports whether a request's response is to be watched.
func (w *responseWatch) claims(request PausedRequest) bool {
	if request.ResourceType != network.ResourceTypeDocument || request.Request == nil {
		return false
	}
	if request.Request.URL == w.awaited {
		w.awaited = ""
		return true
	}
	return w.pass.Err() == nil
}

func (h siteHeaders) inForce() bool { return len(h.values) > 0 && h.lease.Err() == nil }

// extend adds to the patterns of the interceptor's owner the one that the headers need.
func (a *amendments) extend(patterns []*fetch.RequestPattern) []*fetch.RequestPattern {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.patternsChanged.Store(false)
	a.ownersTypes = nil
	for _, pattern := range patterns {
		a.ownersTypes = append(a.ownersTypes, pattern.ResourceType)
	}
	if !a.headers.inForce() {
		return patterns
	}
	return append(slices.Clip(patterns), &fetch.RequestPattern{URLPattern: a.headers.origin + "/*"})
}

// settle deals with a pause that only an amendment has caused, and reports whether this is one.
func (a *amendments) settle(request PausedRequest) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if watch := a.watched[request.RequestID]; watch != nil {
		response := PausedResponse{request}
		if response.isRedirect() {
			go response.Continue()
			return true
		}
		delete(a.watched, request.RequestID)
		go watch.onResponse(response)
		return true
	}
	if a.headers.origin == "" || slices.Contains(a.ownersTypes, request.ResourceType) {
		return false
	}
	// The browser may name a request's type otherwise than the pattern that paused it. The owner must miss no write.
	if request.Request == nil || request.Request.Method != http.MethodGet {
		return false
	}
	go request.Continue()
	return true
}

// apply returns the command with which a request goes on.
func (a *amendments) apply(request PausedRequest) fetch.ContinueRequestParams {
	params := fetch.ContinueRequestParams{RequestID: request.RequestID}
	a.mu.Lock()
	defer a.mu.Unlock()
	added := map[string]string{}
	if request.Request != nil && request.Request.URL == a.stale {
		a.stale = ""
		added["Cache-Control"] = "max-age=0"
	}
	// The browser keeps such headers to this one hop, so a redirect does not take them to another site.
	if a.headers.inForce() && request.Request != nil && SiteOf(request.Request.URL) == a.headers.origin {
		maps.Copy(added, a.headers.values)
	}
	if len(added) > 0 {
		params.Headers = withHeaders(request.Request.Headers, added)
	}
	watch := a.watched[request.RedirectedRequestID]
	delete(a.watched, request.RedirectedRequestID)
	if a.watch != nil && a.watch.claims(request) {
		watch = a.watch
	}
	if watch != nil {
		if a.watched == nil {
			a.watched = map[fetch.RequestID]*responseWatch{}
		}
		a.watched[request.RequestID] = watch
		params.InterceptResponse = new(true)
	}
	return params
}

func withHeaders(own network.Headers, added map[string]string) []*fetch.HeaderEntry {
	var entries []*fetch.HeaderEntry
	replaced := map[string]bool{}
	for name, value := range added {
		replaced[strings.ToLower(name)] = true
		entries = append(entries, &fetch.HeaderEntry{Name: name, Value: value})
	}
	for name, value := range own {
		if !replaced[strings.ToLower(name)] {
			entries = append(entries, &fetch.HeaderEntry{Name: name, Value: fmt.Sprint(value)})
		}
	}
	return entries
}

// A PausedResponse is the head of a response, or a failure to get one. It must be continued or aborted, exactly once.
type PausedResponse struct{ PausedRequest }

// Header returns the value of one of its headers, or "".
func (r PausedResponse) Header(name string) string {
	for _, header := range r.ResponseHeaders {
		if strings.EqualFold(header.Name, name) {
			return header.Value
		}
	}
	return ""
}

func (r PausedResponse) isRedirect() bool {
	return slices.Contains([]int64{301, 302, 303, 307, 308}, r.ResponseStatusCode) && r.Header("Location") != ""
}

// Continue lets the browser have the response.
func (r PausedResponse) Continue() {
	link.Send(r.session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: r.RequestID})
}

// Body waits for all of the response's body. The response stays paused.
func (r PausedResponse) Body(pass Pass) ([]byte, error) {
	ctx, cancel := context.WithTimeout(pass, QuickTimeout)
	defer cancel()
	result, err := link.Call(ctx, r.session, fetch.GetResponseBody, fetch.GetResponseBodyParams{RequestID: r.RequestID})
	return result.Body, explain(err)
}
