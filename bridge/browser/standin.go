package browser

import (
	"context"
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const standInPage = `<!doctype html><title>Tabwarden is sending a request</title><link rel="icon" href="data:,">`

// onOrigin lends a document of an origin: the current tab's if it is one, else an empty stand-in in a
// background tab. The stand-in is made here, so none of the site's code runs in it.
func (c *Call) onOrigin(ctx context.Context, p *profile, origin string, use func(*document) error) error {
	if origin == consent.Blank {
		return fault.New(fault.BadArgument, "about:blank takes no requests. Give an http or https address.")
	}
	if current := c.seat(); current.profile == p {
		if t := p.attachedTab(current.tab % slotSize); t != nil {
			if top, err := t.top(ctx); err == nil && top.origin == origin {
				return use(top)
			}
		}
	}
	blank, err := c.createTab(ctx, p, Opening{Background: true})
	if err != nil {
		return err
	}
	defer p.closeTab(context.WithoutCancel(ctx), blank.ID) //nolint:errcheck // at worst, an empty tab stays
	t, release, err := p.attach(ctx, blank.ID)
	if err != nil {
		return err
	}
	defer release()
	t.edit(func() { t.standIn = true })
	if err := t.interceptDocuments(ctx); err != nil {
		return err
	}
	t.reportRequests(t.session)
	link.Send(t.session, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true})
	if _, err := send(ctx, t, t.session, chromeLimit, page.Navigate, page.NavigateParams{URL: origin + "/"}); err != nil {
		return err
	}
	top, err := t.top(ctx)
	if err != nil || top.origin != origin {
		return fault.New(fault.RequestFailed, "the browser would not open %s. Check the address; it may insist on https.", origin)
	}
	return use(top)
}

// answerStandIn gives the stand-in its page. Over plain http the browser lets a page reach a private network only if it came
// from there, so that page is the empty answer to a HEAD request.
func (t *tab) answerStandIn(paused fetch.EventRequestPaused) {
	origin := siteOf(paused.Request.URL)
	headers := []*fetch.HeaderEntry{{Name: "Content-Type", Value: "text/html"}, {Name: "Cache-Control", Value: "no-store"}}
	switch {
	case paused.ResponseStatusCode != 0:
		link.Send(t.session, fetch.ContinueResponse, fetch.ContinueResponseParams{RequestID: paused.RequestID, ResponseCode: http.StatusOK, ResponseHeaders: headers})
	case strings.HasPrefix(origin, "http:") && !consent.IsLoopback(origin) && paused.ResponseErrorReason == "":
		link.Send(t.session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID, Method: http.MethodHead, InterceptResponse: new(true)})
	default:
		link.Send(t.session, fetch.FulfillRequest, fetch.FulfillRequestParams{
			RequestID: paused.RequestID, ResponseCode: http.StatusOK, ResponseHeaders: headers, Body: []byte(standInPage),
		})
	}
}
