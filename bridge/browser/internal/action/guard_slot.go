package action

import (
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
	"github.com/tabwarden/tabwarden/consent"
)

// maxRefusedWrites is how many refused requests a tab remembers.
const maxRefusedWrites = 200

// A guardSlot receives a tab's paused requests, and holds the guards that decide about them, if there are any.
type guardSlot struct {
	tab         *driver.Tab
	interceptor *driver.Interceptor
	guard       atomic.Pointer[redirectGuard]
	writes      atomic.Pointer[writeGuard]

	mu sync.Mutex
	// refused holds each write that the user refused, by its key, since a page may try it again.
	refused map[string]writeRefusal
}

type writeRefusal struct {
	effect consent.Effect
	// leftToUser is set if the user said that they would do it themselves.
	leftToUser bool
}

func guardSlotOf(pass driver.Pass, tab *driver.Tab) *guardSlot {
	return locals.GetOrCreate(&tab.Locals, func() *guardSlot {
		slot := &guardSlot{tab: tab, refused: map[string]writeRefusal{}}
		slot.interceptor = driver.NewInterceptor(pass, tab, slot.onRequestPaused)
		return slot
	})
}

// intercept makes sure that the requests of the tab, and of the frame that is acted in, are paused.
func (s *guardSlot) intercept(pass driver.Pass, doc *driver.Document) error {
	if _, err := s.tab.FetchMainFrame(pass); err != nil {
		return err
	}
	err := s.interceptor.Enable(pass, s.tab.Session())
	if err == nil && doc != nil {
		err = s.interceptor.Enable(pass, doc.Session)
	}
	// A page that shows a dialog cannot acknowledge this. If an action led to the dialog, it is on already.
	if errors.Is(err, driver.ErrDialogOpen) {
		return nil
	}
	return err
}

// onRequestPaused has a write judged first, and then the site that a page is loaded from.
func (s *guardSlot) onRequestPaused(request driver.PausedRequest) {
	redirects := s.guard.Load()
	if redirects != nil && !redirects.isAbout(request) {
		redirects = nil
	}
	resubmits := redirects != nil && redirects.takeReloading() && risk.MayWrite(request.Request.Method)
	mayWrite := func() bool { return true }
	if (risk.MayWrite(request.Request.Method) || risk.IsCommand(request.Request.URL)) && !resubmits {
		mayWrite = s.takeWrite(request)
	}
	release := s.tab.Hold() // a detach, as after Stop, would let the request go on
	go func() {
		defer release()
		if mayWrite() && (redirects == nil || redirects.allowsRequest(request, resubmits)) {
			request.Continue()
		} else {
			request.Abort()
		}
	}()
}

// takeWrite returns the function that decides about a write. That may wait for the user.
func (s *guardSlot) takeWrite(request driver.PausedRequest) (decide func() bool) {
	body, whole := request.Body()
	method := request.Request.Method
	if overridden := strings.ToUpper(request.RequestHeader("X-HTTP-Method-Override")); overridden == http.MethodDelete {
		method = overridden
	}
	write := risk.ParseWrite(method, request.Request.URL, request.RequestHeader("Content-Type"), body)
	write.Partial = write.Partial || !whole
	// A guard that has just closed may have made way for the next action's.
	for guard := s.writes.Load(); guard != nil; guard = s.writes.Load() {
		if guard.begin() {
			return func() bool { return guard.decide(request, write) }
		}
	}
	return func() bool { return s.mayGoUnasked(write) }
}

// mayGoUnasked decides about a write that comes while no action runs.
func (s *guardSlot) mayGoUnasked(write risk.Write) bool {
	refused := s.refusalOf(write)
	byUser := s.tab.QuietIn() > 0 || s.tab.Status().HandedOver()
	return refused.effect == "" || refused.leftToUser && byUser
}

func (s *guardSlot) refusalOf(write risk.Write) writeRefusal {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.refused[write.Key()]
}

// setRefused remembers a refused write, or with no effect forgets it.
func (s *guardSlot) setRefused(write risk.Write, refused writeRefusal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if refused.effect == "" {
		delete(s.refused, write.Key())
	} else if len(s.refused) < maxRefusedWrites {
		s.refused[write.Key()] = refused
	}
}
