package browser

import (
	"context"

	"github.com/chromedp/cdproto/page"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/consent"
)

// A lease lets work go on in a tab after its call has returned. It ends with the task, a revocation,
// a block, the tab, or the tab's leaving the origin.
type lease struct {
	pass   *consent.Pass
	tab    *tab
	origin string
	ctx    context.Context
	end    context.CancelFunc
}

// newLease starts a lease. While it lasts, events go to the listener, which may be nil.
func newLease(pass *consent.Pass, s scene, listen listener) *lease {
	t := s.tab
	l := &lease{tab: t, origin: s.origin}
	var release func()
	l.pass, release = pass.Lease()
	l.ctx, l.end = context.WithCancel(l.pass.Context())
	unhold := t.hold()
	stop := t.listen(func(from *link.Session, e link.Event) {
		if e.Method == page.FrameNavigated.Method {
			if frame := link.Decode[page.EventFrameNavigated](e).Frame; frame != nil && frame.ID == t.mainFrame && frameSite(frame) != l.origin {
				l.end()
			}
		}
		if e.Method == page.DomContentEventFired.Method && l.ctx.Err() == nil {
			go l.learnSecrets()
		}
		if t.dead != nil {
			l.end()
		}
		if l.ctx.Err() == nil && listen != nil {
			listen(from, e)
		}
	})
	if s.top != nil && s.top.life.Err() != nil { // the page changed before we were listening
		l.end()
	}
	t.edit(func() { t.leases++ })
	if s.top != nil {
		go l.learnSecrets()
	}
	context.AfterFunc(l.ctx, func() {
		t.edit(func() { t.leases-- })
		stop()
		release()
		unhold()
	})
	return l
}

// learnSecrets is for what the user types by hand while the lease lasts.
func (l *lease) learnSecrets() {
	if top, err := l.tab.top(l.ctx); err == nil && top.origin == l.origin {
		top.learnSecrets(l.ctx)
	}
}

// ask describes an action on what a lease has gathered.
func (l *lease) ask(c *Call, scope consent.Scope, verb, action string) consent.Request {
	return c.request(l.tab.profile, verb, action, consent.Need{Scope: scope, Origin: l.origin})
}

// observe approves and begins an action that watches a page.
func (c *Call) observe(ctx context.Context, where Where, action string, reloads bool, do func(context.Context, *consent.Pass, scene) error) error {
	s, err := c.look(ctx, where)
	if err != nil {
		return err
	}
	r := c.describe(s, nil, consent.NetworkObserve, verbWatch, action)
	if reloads {
		r.Needs = append(r.Needs, c.reloadNeeds(s.profile, s.tab.id, s.origin)...)
	}
	return c.approved(ctx, r, func(ctx context.Context, pass *consent.Pass) error {
		if s.top.life.Err() != nil {
			return errChanged
		}
		c.settle(s.tab)
		s.tab.wake(ctx)
		return do(ctx, pass, s)
	})
}

const verbWatch = "watch a site in your browser"
