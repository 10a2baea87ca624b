package action

import (
	"cmp"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/task"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// sideEffectWindow is how long after an action a new tab or a download still counts as its doing.
	sideEffectWindow = 5 * time.Second
	maxSideEffects   = 20
)

// An OpenedTab is a tab that the page opened.
type OpenedTab struct {
	TabID int64 `json:"tabId"`
	// URL is only the origin if the client may not read that site.
	URL string `json:"url,omitempty"`
}

// sideEffects are what the actions in a tab have caused beside its page, and no result has told yet.
type sideEffects struct {
	tab    *driver.Tab
	guards *guardSlot

	mu     sync.Mutex
	popups []driver.Popup
	cause  *downloadCause
}

func sideEffectsOf(pass driver.Pass, tab *driver.Tab) *sideEffects {
	guards := guardSlotOf(pass, tab)
	return locals.GetOrCreate(&tab.Locals, func() *sideEffects {
		s := &sideEffects{tab: tab, guards: guards}
		tab.Events.Listen(pass, s.onEvent)
		return s
	})
}

func (s *sideEffects) onEvent(event driver.Event) {
	const downloadWillBegin = "Page.downloadWillBegin"
	if event.Method != driver.TabOpened && event.Method != downloadWillBegin {
		return
	}
	actionUnderWay := s.guards.guard.Load() != nil
	// What comes late may be the user's doing, or the page's own.
	late := !actionUnderWay && time.Since(inputSoFar(s.tab).lastAction) >= sideEffectWindow
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case event.Method == downloadWillBegin:
		s.cause.onDownload(driver.Decode[downloadEvent](event), late)
	case !late && len(s.popups) < maxSideEffects:
		popup := driver.Decode[driver.Popup](event)
		s.popups = append(s.popups, popup)
		s.cause.onPopup(popup)
	}
}

func (s *sideEffects) popupCount() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.popups)
}

func (s *sideEffects) takePopups() []driver.Popup {
	s.mu.Lock()
	defer s.mu.Unlock()
	popups := s.popups
	s.popups = nil
	return popups
}

// claimPopups makes the tabs that were opened the client's own, and returns those that are still open.
func (s *sideEffects) claimPopups(pass driver.Pass, session *task.Session) []driver.Popup {
	var open []driver.Popup
	for _, popup := range s.takePopups() {
		if tab, err := s.tab.Browser.TabByID(pass, popup.ID); err == nil {
			session.Claim(pass, task.FoundTab{Browser: s.tab.Browser, ChromeTab: tab})
			open = append(open, popup)
		}
	}
	return open
}

// AwaitPopups waits for tabs that a page opens some time after an action.
// It makes them the client's own, and returns their public ids.
func AwaitPopups(pass driver.Pass, session *task.Session, tab *driver.Tab, timeout time.Duration) ([]int64, error) {
	s := sideEffectsOf(pass, tab)
	if _, err := tab.Events.AwaitCondition(pass, timeout, func() bool { return s.popupCount() > 0 }); err != nil {
		return nil, err
	}
	var ids []int64
	for _, popup := range s.claimPopups(pass, session) {
		ids = append(ids, tab.Browser.PublicID(popup.ID))
	}
	return ids, nil
}

// addSideEffects moves the tab's popups and downloads into an effect.
func addSideEffects(r *Run, effect *Effect) {
	b := r.Tab.Browser
	for _, popup := range r.sideEffects.claimPopups(r.Pass, r.call.Session) {
		address := r.shownAddress(cmp.Or(popup.URL, consent.Blank))
		effect.OpenedTabs = append(effect.OpenedTabs, OpenedTab{TabID: b.PublicID(popup.ID), URL: address})
		// The browser puts a new tab in front even if its opener was not. The user gets theirs back.
		if previous := b.WhereActive(popup.ID).PreviousID; previous != 0 && previous != r.Tab.ID {
			_ = b.ActivateTab(r.Pass, previous)
		}
	}
	effect.Download = r.sideEffects.takeDownload(r.Pass)
}

// openDivertedLink opens, in a tab behind, the link that the input observer kept the page from opening.
func openDivertedLink(r *Run, url, referrer string, effect *Effect) error {
	b := r.Tab.Browser
	address, err := r.call.ParseAddress(url)
	if err != nil {
		return err
	}
	opener, err := b.TabByID(r.Pass, r.Tab.ID)
	if err != nil {
		return err
	}
	place := TabPlacement{Browser: b, WindowID: opener.WindowID, Background: true}
	restore := r.call.Session.SkipArrivals()
	opened, err := LoadInNewTab(r.Pass, r.call, r.action, place, func(inNewTab *Run) error {
		return inNewTab.Navigate(address.URL, referrer, 0)
	})
	restore()
	r.call.Session.Select(b, r.Tab.ID)
	if err != nil {
		return approval.Partly(err, "the link was clicked", fault.OpenLinkAddress)
	}
	effect.Download = cmp.Or(effect.Download, opened.Download)
	if opened.NavigationOccurred {
		effect.OpenedTabs = append(effect.OpenedTabs, OpenedTab{TabID: opened.TabID, URL: opened.URL})
	}
	return nil
}
