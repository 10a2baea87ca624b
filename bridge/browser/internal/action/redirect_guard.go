package action

import (
	"cmp"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/consent"
)

// A redirectGuard holds each hop that an action causes to a site that the client may not read, and asks the user.
// With no guard on a tab, whatever it loads is the user's doing or the page's own, and goes ahead.
type redirectGuard struct {
	tab      *driver.Tab
	slot     *guardSlot
	followUp approval.FollowUp

	mu sync.Mutex
	// allowed holds the origins that the user has allowed for this call.
	allowed map[string]bool
	// passThrough is set once the user has let the whole chain of redirects go on, unread.
	passThrough bool
	refused     error
	// reloading is set if the next request loads a page of the tab's history again.
	reloading bool
	// orphaned is set if the call has returned while its page was still being fetched.
	// The rest of that chain is stopped rather than asked about, since no call waits for the answer.
	orphaned bool
}

// A guardSlot receives a tab's paused requests, and holds the guard that decides about them, if there is one.
type guardSlot struct {
	tab         *driver.Tab
	interceptor *driver.Interceptor
	guard       atomic.Pointer[redirectGuard]
}

func guardSlotOf(pass driver.Pass, tab *driver.Tab) *guardSlot {
	return locals.GetOrCreate(&tab.Locals, func() *guardSlot {
		slot := &guardSlot{tab: tab}
		slot.interceptor = driver.NewInterceptor(pass, tab, slot.onRequestPaused)
		return slot
	})
}

// guardRedirects starts to hold the hops that an approved action causes.
func guardRedirects(pass driver.Pass, call *approval.Call, a approval.Action, tab *driver.Tab) (*redirectGuard, error) {
	if _, err := tab.FetchMainFrame(pass); err != nil {
		return nil, err
	}
	slot := guardSlotOf(pass, tab)
	// A page that shows a dialog cannot acknowledge this. If an action led to the dialog, it is on already.
	if err := slot.interceptor.Enable(pass); err != nil && !errors.Is(err, driver.ErrDialogOpen) {
		return nil, err
	}
	guard := &redirectGuard{
		tab:      tab,
		slot:     slot,
		followUp: approval.NewFollowUp(pass, call, a, tab),
		allowed:  map[string]bool{},
	}
	for _, need := range a.Needs {
		guard.allowed[need.Origin] = true
	}
	slot.guard.Store(guard)
	return guard, nil
}

func (s *guardSlot) onRequestPaused(request driver.PausedRequest) {
	guard := s.guard.Load()
	if guard == nil || request.FrameID != s.tab.MainFrame() || request.Request == nil {
		go request.Continue()
		return
	}
	if guard.isOrphaned() && request.RedirectedRequestID == "" { // a new navigation, which the action did not cause
		s.guard.CompareAndSwap(guard, nil)
		go request.Continue()
		return
	}
	resubmits := guard.takeReloading() && request.Request.Method != http.MethodGet
	go guard.decide(request, resubmits)
}

func (g *redirectGuard) decide(request driver.PausedRequest, resubmits bool) {
	release := g.tab.Hold() // a detach, as after Stop, would let the request go on
	defer release()
	origin := driver.SiteOf(request.Request.URL)
	allowed := g.allows(origin)
	if allowed && resubmits {
		allowed = g.ask(origin, g.followUp.AskResubmit)
	}
	if allowed {
		request.Continue()
	} else {
		request.Abort()
	}
}

// allows reports whether the tab may go to an origin. It asks the user if it must.
func (g *redirectGuard) allows(origin string) bool {
	g.mu.Lock()
	answered := g.allowed[origin] || g.passThrough
	orphaned := g.orphaned
	g.mu.Unlock()
	switch {
	case answered && !g.followUp.Forbids(origin):
		return true
	case orphaned:
		return g.followUp.IsGranted(origin)
	}
	return g.followUp.MayRead(origin) || g.ask(origin, g.followUp.AskRedirect)
}

// ask holds the tab while the gate decides, and notes the answer.
func (g *redirectGuard) ask(origin string, question func(origin string) (consent.Answer, error)) bool {
	resume := g.tab.MarkNavigationHeld()
	defer resume()
	answer, err := question(origin)
	g.mu.Lock()
	defer g.mu.Unlock()
	if err != nil {
		g.refused = cmp.Or(g.refused, err)
		return false
	}
	g.passThrough = answer == consent.PassThrough
	g.allowed[origin] = !g.passThrough
	return true
}

// mayReveal reports whether the user has allowed reading an origin in this call.
func (g *redirectGuard) mayReveal(origin string) bool {
	g.mu.Lock()
	allowed := g.allowed[origin]
	g.mu.Unlock()
	return allowed && !g.followUp.Forbids(origin)
}

// refusal returns why a hop was stopped, or nil.
func (g *redirectGuard) refusal() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.refused
}

// expectReload has the guard look out for a form being sent again, which is what loading its answer anew does.
func (g *redirectGuard) expectReload() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.reloading = true
}

func (g *redirectGuard) takeReloading() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	reloading := g.reloading
	g.reloading = false
	return reloading
}

func (g *redirectGuard) isOrphaned() bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.orphaned
}

// actionEnded takes the guard off the tab, unless a page is still being fetched.
func (g *redirectGuard) actionEnded(stillFetching bool) {
	g.mu.Lock()
	g.orphaned = true
	g.mu.Unlock()
	if !stillFetching {
		g.slot.guard.CompareAndSwap(g, nil)
	}
}
