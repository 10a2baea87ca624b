package observe

import (
	"slices"
	"time"

	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/consent"
)

// maxTotalBodySize is the most that all the bodies in one log may take in memory.
const maxTotalBodySize = 32 << 20

// Why a response's body is missing.
const (
	noteNotAllowed = "It comes from a site that you have not been allowed to read."
	noteNotKept    = "The browser did not keep it."
	noteNotText    = "It is not text."
)

// staticTypes are the kinds of request that a capture leaves out unless it is asked for them.
var staticTypes = []string{"Image", "Script", "Stylesheet", "Font", "Media", "Manifest", "TextTrack", "Other"}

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

	// redirectedBy is the origin whose redirect led to this request, if one did.
	redirectedBy string
}

func (x *Exchange) setResponse(response driver.ResponseInfo) {
	x.Status = response.Status
	x.MimeType = response.MimeType
	x.ResponseHeaders = secrets.SafeHeaders(response.Headers)
}

// A requestLog records the requests of one origin's pages. Whoever owns it guards it with a lock.
type requestLog struct {
	origin        string
	includeStatic bool

	exchanges []*Exchange // oldest first
	pending   map[network.RequestID]*Exchange
	dropped   int
	bodyBytes int
}

func newRequestLog(origin string, includeStatic bool) *requestLog {
	return &requestLog{origin: origin, includeStatic: includeStatic, pending: map[network.RequestID]*Exchange{}}
}

// count returns how many requests have been recorded, those that were dropped included.
func (l *requestLog) count() int { return l.dropped + len(l.exchanges) }

// onEvent applies a Network event. It returns the exchange that has just been completed, or nil.
func (l *requestLog) onEvent(event driver.Event) (completed *Exchange) {
	switch event.Method {
	case network.RequestWillBeSent.Method:
		l.add(driver.Decode[driver.RequestEvent](event))
	case network.ResponseReceived.Method:
		received := driver.Decode[driver.ResponseEvent](event)
		if x := l.pending[received.RequestID]; x != nil {
			x.setResponse(received.Response)
		}
	case network.LoadingFinished.Method, network.LoadingFailed.Method:
		ended := driver.Decode[driver.ResponseEvent](event)
		x := l.pending[ended.RequestID]
		delete(l.pending, ended.RequestID)
		if x != nil && ended.ErrorText != "" {
			x.Error = ended.ErrorText
			return nil
		}
		return x
	}
	return nil
}

func (l *requestLog) add(sent driver.RequestEvent) {
	// A redirect keeps the id of its request, and brings the response to the hop before it.
	if hopBefore := l.pending[sent.RequestID]; hopBefore != nil && sent.RedirectResponse != nil {
		hopBefore.setResponse(*sent.RedirectResponse)
		delete(l.pending, sent.RequestID)
	}
	if !l.records(sent) {
		return
	}
	x := &Exchange{
		RequestID:      string(sent.RequestID),
		URL:            driver.ShortAddress(sent.Request.URL),
		Method:         sent.Request.Method,
		Type:           sent.Type,
		RequestHeaders: secrets.SafeHeaders(sent.Request.Headers),
	}
	if sent.RedirectResponse != nil {
		x.redirectedBy = driver.SiteOf(sent.RedirectResponse.URL)
	}
	if l.reserve(len(sent.Request.PostData)) {
		x.RequestBody = sent.Request.PostData
	}
	l.pending[sent.RequestID] = x
	l.exchanges = append(l.exchanges, x)
	if len(l.exchanges) > maxEntries {
		delete(l.pending, network.RequestID(l.exchanges[0].RequestID))
		l.exchanges = l.exchanges[1:]
		l.dropped++
	}
}

func (l *requestLog) records(sent driver.RequestEvent) bool {
	if consent.OriginOf(sent.DocumentURL) != l.origin || consent.OriginOf(sent.Request.URL) == "" {
		return false
	}
	return l.includeStatic || !slices.Contains(staticTypes, sent.Type)
}

// reserve reports whether there is room for a body, and if so takes that room.
func (l *requestLog) reserve(size int) bool {
	if l.bodyBytes+size > maxTotalBodySize {
		return false
	}
	l.bodyBytes += size
	return true
}

// mayReadBody reports whether a response may be given to a client that watches a page of an origin.
// The debugger can read what the page itself may not: another site's answer to the user's cookies.
func mayReadBody(pass driver.Pass, pageOrigin, address string) bool {
	origin := consent.OriginOf(address)
	return pass.Reveal(origin) || origin == pageOrigin
}

func fetchBody(pass driver.Pass, session driver.Session, timeout time.Duration, requestID string) ([]byte, error) {
	params := network.GetResponseBodyParams{RequestID: network.RequestID(requestID)}
	result, err := driver.Call(pass, session, timeout, network.GetResponseBody, params)
	return result.Body, err
}
