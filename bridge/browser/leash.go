package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/consent"
)

// A leash holds each hop that an action causes to a site that the client may not read, and asks.
// With no leash on, whatever the tab loads is the user's doing or the page's own, and goes ahead.
type leash struct {
	gate *consent.Gate
	// request is the start of a prompt for a hop; its Within is the action's pass.
	request consent.Request
	from    string // the site of the action

	// These are guarded by the tab's mutex.
	allowed     map[string]bool // the origins that the user allowed for this call
	passThrough bool
	refusal     error
	replay      bool // the next request loads a page of the tab's history again
	// loose is set when the call has returned while its page was still being fetched. The rest of
	// that chain of redirects is stopped rather than asked about, since no call waits for the answer.
	loose bool
}

// judge lets a paused request go on, or has it decided. The caller holds the mutex.
func (t *tab) judge(paused fetch.EventRequestPaused) {
	if t.standIn {
		go t.answerStandIn(paused)
		return
	}
	l := t.leash
	if l != nil && l.loose && paused.FrameID == t.mainFrame && paused.RedirectedRequestID == "" {
		l, t.leash = nil, nil
	}
	if l == nil || paused.FrameID != t.mainFrame || paused.Request == nil {
		go t.release(paused, true)
		return
	}
	origin, resends := siteOf(paused.Request.URL), l.replay && paused.Request.Method != http.MethodGet
	l.replay = false
	go func() {
		defer t.hold()() // a detach, as after Stop, would let the request go on
		t.release(paused, l.allows(t, origin) && (!resends || l.allowsResending(t, origin)))
	}()
}

func (t *tab) release(paused fetch.EventRequestPaused, allowed bool) {
	if allowed {
		link.Send(t.session, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: paused.RequestID})
	} else {
		// An aborted navigation leaves the page that was there, where any other reason would show an error page.
		link.Send(t.session, fetch.FailRequest, fetch.FailRequestParams{RequestID: paused.RequestID, ErrorReason: network.ErrorReasonAborted})
	}
}

func (l *leash) allows(t *tab, origin string) bool {
	r := l.request
	t.mu.Lock()
	known, loose := l.allowed[origin] || l.passThrough, l.loose
	t.mu.Unlock()
	if loose {
		r.Within = nil
	}
	if known && !l.gate.Forbids(origin) || l.gate.Holds(r, read(origin)) {
		return true
	} else if loose {
		return false
	}
	r.Action, r.Redirect = "Go on from "+wordSite(l.from)+" to "+wordSite(origin), true
	return l.ask(t, r, read(origin))
}

func (l *leash) allowsResending(t *tab, origin string) bool {
	r := l.request
	r.Verb = "send a form again"
	r.Action, r.Warnings = "Load a page again that was the answer to a form", []string{"This sends the form again."}
	return l.ask(t, r, consent.Need{Scope: consent.PageAct, Origin: origin})
}

// ask holds the tab while the gate decides.
func (l *leash) ask(t *tab, r consent.Request, need consent.Need) bool {
	t.edit(func() { t.held++ })
	r.Site, r.Needs, r.Binding, r.Pin = need.Origin, []consent.Need{need}, fmt.Sprint(t.id), t.hold
	if r.Redirect { // a retry comes in a new tab
		r.Binding = ""
	}
	pass, err := l.gate.Authorize(r.Within.Context(), r)
	if err == nil {
		pass.Finish(consent.OutcomeOK)
	}
	t.edit(func() {
		t.held--
		if l.refusal = cmp.Or(l.refusal, err); err == nil {
			l.passThrough = pass.Answer() == consent.PassThrough
			l.allowed[need.Origin] = !l.passThrough
		}
	})
	return err == nil
}

// edit changes the tab's state from outside an event.
func (t *tab) edit(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	t.review()
}

// putOnLeash starts to hold the hops that an approved action causes.
func (c *Call) putOnLeash(ctx context.Context, t *tab, pass *consent.Pass) (*leash, error) {
	if _, err := t.mainFrameID(ctx); err != nil {
		return nil, err
	}
	// Answering a dialog cannot wait for this, which the page must acknowledge. It is on by then if an action led to the dialog.
	if err := t.interceptDocuments(ctx); err != nil && !errors.Is(err, errDialog) {
		return nil, err
	}
	l := &leash{gate: c.hub.gate, request: c.request(t.profile, "follow a redirect in your browser", ""), from: c.last.Site, allowed: map[string]bool{}}
	l.request.Within = pass
	for _, need := range c.last.Needs {
		l.allowed[need.Origin] = true
	}
	t.edit(func() { t.leash = l })
	return l, nil
}
