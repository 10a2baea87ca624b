package transfer

import (
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/action"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const stubPage = `<!doctype html><title>Tabwarden is sending a request</title><link rel="icon" href="data:,">`

// onOrigin lends a document of an origin: the current tab's if it is one, or else an empty stub
// page in a background tab.
func onOrigin(
	pass driver.Pass, session *task.Session, b *driver.Browser, origin string, use func(*driver.Document) error,
) error {
	if top := currentPage(pass, session, b); top != nil && top.Origin == origin {
		return use(top)
	}
	blank, err := action.CreateBlankTab(pass, action.TabPlacement{Browser: b, Background: true})
	if err != nil {
		return err
	}
	defer b.CloseTab(pass.ForCleanup(), blank.ID) //nolint:errcheck // at worst, an empty tab stays
	tab, release, err := b.Attach(pass, blank.ID)
	if err != nil {
		return err
	}
	defer release()
	top, err := loadStubPage(pass, tab, origin)
	if err != nil {
		return err
	}
	return use(top)
}

// currentPage returns the page in the session's current tab, or nil if that is not attached in this browser.
func currentPage(pass driver.Pass, session *task.Session, b *driver.Browser) *driver.Document {
	selection := session.Selection()
	_, id := driver.SplitID(selection.TabID)
	tab := b.AttachedTab(id)
	if selection.Browser != b || tab == nil {
		return nil
	}
	top, _ := tab.Top(pass)
	return top
}

// loadStubPage takes a blank tab to an origin. We make the page ourselves, so none of the site's code runs in it.
func loadStubPage(pass driver.Pass, tab *driver.Tab, origin string) (*driver.Document, error) {
	session := tab.Session()
	interceptor := driver.NewInterceptor(pass, tab, func(request driver.PausedRequest) {
		go answerWithStub(pass, session, request)
	})
	if err := interceptor.Enable(pass, session); err != nil {
		return nil, err
	}
	session.ReportRequests(pass)
	driver.Post(pass, session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	toRoot := cdppage.NavigateParams{URL: origin + "/"}
	if _, err := driver.Call(pass, session, driver.ChromeTimeout, cdppage.Navigate, toRoot); err != nil {
		return nil, err
	}
	top, err := tab.Top(pass)
	if err != nil || top.Origin != origin {
		return nil, fault.New(fault.RequestFailed,
			"the browser would not open %s. Check the address; it may insist on https.", origin)
	}
	return top, nil
}

// answerWithStub gives the tab its page. Over plain http the browser lets a page reach a private network
// only if the page came from there, so that page is the empty answer to a real HEAD request.
func answerWithStub(pass driver.Pass, session driver.Session, request driver.PausedRequest) {
	if pass.Err() != nil {
		request.Abort()
		return
	}
	if !request.IsPage() { // the request that the page is there to send
		request.Continue()
		return
	}
	origin := driver.SiteOf(request.Request.URL)
	needsRealAnswer := strings.HasPrefix(origin, "http:") && !consent.IsLoopback(origin)
	headers := []*fetch.HeaderEntry{{Name: "Content-Type", Value: "text/html"}, {Name: "Cache-Control", Value: "no-store"}}
	switch {
	case request.ResponseStatusCode != 0: // the answer to the HEAD request
		driver.Post(pass, session, fetch.ContinueResponse, fetch.ContinueResponseParams{
			RequestID:       request.RequestID,
			ResponseCode:    http.StatusOK,
			ResponseHeaders: headers,
		})
	case needsRealAnswer && request.ResponseErrorReason == "":
		driver.Post(pass, session, fetch.ContinueRequest, fetch.ContinueRequestParams{
			RequestID:         request.RequestID,
			Method:            http.MethodHead,
			InterceptResponse: new(true),
		})
	default:
		driver.Post(pass, session, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID:       request.RequestID,
			ResponseCode:    http.StatusOK,
			ResponseHeaders: headers,
			Body:            []byte(stubPage),
		})
	}
}
