package action

import (
	"cmp"
	"sync"

	"github.com/chromedp/cdproto/cdp"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// A redirectGuard holds each hop that an action causes to a site that the client may not read, and asks the user.
// With no guard on a tab, whatever it loads is the user's doing or the page's own, and goes ahead.
type redirectGuard struct {
	tab      *driver.Tab
	slot     *guardSlot
	followUp approval.FollowUp
	// actedFrame is the frame that was acted in. Its hops are held like those of the main frame.
	actedFrame cdp.FrameID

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
	// awaited is the address that the action opens, until the browser has requested it or answered the command.
	awaited string
}

// guardRedirects starts to hold the hops that a run causes.
func guardRedirects(r *Run, slot *guardSlot, followUp approval.FollowUp) *redirectGuard {
	guard := &redirectGuard{
		tab:        r.Tab,
		slot:       slot,
		actedFrame: r.progress.actedFrame,
		followUp:   followUp,
		allowed:    map[string]bool{},
	}
	for _, need := range r.action.Needs {
		guard.allowed[need.Origin] = true
	}
	slot.guard.Store(guard)
	return guard
}

// isAbout reports whether a request is a hop of the action. A new navigation after the action's end takes the guard off.
func (g *redirectGuard) isAbout(request driver.PausedRequest) bool {
	if !request.IsPage() || request.FrameID != g.tab.MainFrame() && request.FrameID != g.actedFrame {
		return false
	}
	if !g.takeAwaited(request.Request.URL) && g.isOrphaned() && request.RedirectedRequestID == "" {
		g.slot.guard.CompareAndSwap(g, nil)
		return false
	}
	return true
}

// allowsRequest reports whether a page may be requested. Resubmits is set if that sends a form again.
func (g *redirectGuard) allowsRequest(request driver.PausedRequest, resubmits bool) bool {
	origin := driver.SiteOf(request.Request.URL)
	return g.allows(origin, whileParked(request, g.followUp.AskRedirect)) &&
		(!resubmits || g.ask(origin, whileParked(request, g.followUp.AskResubmit)))
}

// A question asks the gate about an origin.
type question func(origin string) (consent.Answer, error)

// whileParked returns a question during which the request cannot leave.
func whileParked(request driver.PausedRequest, ask question) question {
	return func(origin string) (answer consent.Answer, err error) {
		err = request.ParkDuring(func() error {
			answer, err = ask(origin)
			return err
		})
		return answer, err
	}
}

// allows reports whether the tab may go to an origin. It asks the user if it must.
func (g *redirectGuard) allows(origin string, askRedirect question) bool {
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
	return g.followUp.MayRead(origin) || g.ask(origin, askRedirect)
}

// ask holds the tab while the gate decides, and notes the answer.
func (g *redirectGuard) ask(origin string, ask question) bool {
	resume := g.tab.MarkNavigationHeld()
	defer resume()
	answer, err := ask(origin)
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

// await keeps the guard on until an address is requested, even if the call gives up before that.
func (g *redirectGuard) await(address string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.awaited = address
}

func (g *redirectGuard) takeAwaited(address string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	isAwaited := g.awaited != "" && driver.SiteOf(g.awaited) == driver.SiteOf(address)
	g.awaited = ""
	return isAwaited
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
	stillFetching = stillFetching || g.awaited != ""
	g.mu.Unlock()
	if !stillFetching {
		g.slot.guard.CompareAndSwap(g, nil)
	}
}
