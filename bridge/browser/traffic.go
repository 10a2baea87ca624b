package browser

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// traffic is a capture that goes on while it is read. The tab's mutex guards it.
type traffic struct {
	capture
	// before holds what the page remembered of its requests when the watching began. They are numbered first.
	before []Exchange
	// pageFrom is how many of the capture's requests were made by pages that the tab has left.
	pageFrom int
	left     bool
}

// A NumberedExchange keeps its number while the tab stays on its site. One that was over before the
// watching began has no RequestID, headers or bodies, and may have no method.
type NumberedExchange struct {
	Number int
	Exchange
	// Earlier is set if the tab has since left the page that made it.
	Earlier bool
}

// Traffic lists a page's requests, and goes on gathering until the task ends or the tab leaves the site.
func (c *Call) Traffic(ctx context.Context, where Where) (all []NumberedExchange, dropped int, err error) {
	err = c.observe(ctx, where, "List this page's requests", false, func(ctx context.Context, pass *consent.Pass, s scene) error {
		all, dropped, err = c.gatherTraffic(ctx, pass, s)
		return err
	})
	return all, dropped, err
}

func (c *Call) gatherTraffic(ctx context.Context, pass *consent.Pass, s scene) (all []NumberedExchange, dropped int, err error) {
	var k *traffic
	t, w := s.tab, c.space()
	if w.with(func() { k = w.traffic[t] }); k == nil || k.lease.ctx.Err() != nil {
		k = &traffic{capture: capture{options: CaptureOptions{Static: true}, origin: s.origin, open: map[network.RequestID]*Exchange{}}}
		t.reportRequests(t.session)
		if k.before, err = run[[]Exchange](ctx, s.top, answerLimit, "pastRequests", nil); err != nil {
			return nil, 0, err
		}
		k.lease = newLease(pass, s, func(from *link.Session, e link.Event) { k.note(from, e, t.mainFrame) })
		w.with(func() { w.traffic[t] = k })
	}
	t.edit(func() {
		for i, x := range k.before {
			all = append(all, NumberedExchange{i + 1, x, k.left})
		}
		for i, x := range k.exchanges {
			all = append(all, NumberedExchange{len(k.before) + k.dropped + i + 1, *x, k.dropped+i < k.pageFrom})
		}
		dropped = k.dropped
	})
	hide := s.top.secretHider(ctx)
	for i := range all {
		x := &all[i]
		x.URL, x.RequestBody = consent.Redact(hide(shortened(x.URL))), consent.Redact(hide(x.RequestBody))
	}
	return all, dropped, nil
}

func (k *traffic) note(from *link.Session, e link.Event, mainFrame cdp.FrameID) {
	if e.Method == network.RequestWillBeSent.Method {
		sent := link.Decode[struct {
			sentRequest
			FrameID cdp.FrameID `json:"frameId"`
		}](e)
		if sent.Type == "Document" && sent.FrameID == mainFrame && sent.RedirectResponse == nil {
			k.pageFrom, k.left = k.dropped+len(k.exchanges), true
		}
	}
	k.capture.note(from, e)
}

// An Inspection is one request in full.
type Inspection struct {
	NumberedExchange
	// RequestFile and ResponseFile are where the bodies were saved.
	RequestFile, ResponseFile string
}

// Inspect returns one of [Call.Traffic] with its bodies. Each is saved too, if a name is given for it.
func (c *Call) Inspect(ctx context.Context, where Where, number int, saveRequestAs, saveResponseAs string) (found Inspection, err error) {
	s, err := c.look(ctx, where)
	if err != nil {
		return found, err
	}
	r := c.describe(s, nil, consent.NetworkObserve, verbWatch, fmt.Sprintf("Read request %d of this page, and what it returned", number))
	if saveRequestAs != "" {
		found.RequestFile, err = c.planSave(&r, saveRequestAs)
	}
	if saveResponseAs != "" && err == nil {
		found.ResponseFile, err = c.planSave(&r, saveResponseAs)
	}
	if err != nil {
		return found, err
	}
	return get(ctx, c, r, func(ctx context.Context, pass *consent.Pass) (Inspection, error) {
		if s.top.life.Err() != nil {
			return found, errChanged
		}
		c.settle(s.tab)
		all, _, err := c.gatherTraffic(ctx, pass, s)
		i := slices.IndexFunc(all, func(x NumberedExchange) bool { return x.Number == number })
		if err != nil {
			return found, err
		} else if i < 0 {
			return found, fault.New(fault.NotFound, "this page has no request with that reqid. List them with list_network_requests.")
		}
		found.NumberedExchange = all[i]
		found.ResponseBody, found.BodyNote = s.responseBody(ctx, pass, found.Exchange)
		return found, found.save(ctx)
	})
}

func (found *Inspection) save(ctx context.Context) error {
	for path, body := range map[*string]string{&found.RequestFile: found.RequestBody, &found.ResponseFile: found.ResponseBody} {
		if body == "" {
			*path = ""
		} else if *path != "" {
			if err := save(ctx, *path, []byte(body)); err != nil {
				return err
			}
		}
	}
	return nil
}

// responseBody returns a body, or why there is none.
func (s scene) responseBody(ctx context.Context, pass *consent.Pass, x Exchange) (body, note string) {
	// The debugger can read what the page itself may not: another site's answer to the user's cookies.
	if origin := consent.OriginOf(x.URL); origin != s.origin && !pass.Reveal(origin) {
		return "", "It comes from a site that you have not been allowed to read."
	} else if x.RequestID == "" {
		return "", "The request was over before you began to watch. Reload the page to record it."
	} else if x.Status == 0 || x.Status/100 == 3 && x.Status != 304 { // its id comes to stand for where a redirect leads, which may be any site
		return "", "It is a redirect, or has had no answer."
	}
	result, err := send(ctx, s.tab, s.tab.session, answerLimit, network.GetResponseBody, network.GetResponseBodyParams{RequestID: network.RequestID(x.RequestID)})
	switch {
	case err != nil:
		return "", "The browser did not keep it."
	case len(result.Body) > bodyLimit:
		return "", "It is over the limit of 1 MiB."
	case !utf8.Valid(result.Body):
		return "", "It is not text."
	}
	return consent.Redact(s.top.secretHider(ctx)(string(result.Body))), ""
}
