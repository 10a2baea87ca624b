package driver

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

// ChromeTimeout bounds a command that the browser answers by itself, without waiting for a page.
const ChromeTimeout = 10 * time.Second

// Args is the argument of a chrome.* call or of a page script.
type Args = map[string]any

// Chrome makes one of the chrome.* calls that the extension relays, such as "tabs.get".
func Chrome[R any](pass Pass, b *Browser, name string, args ...any) (R, error) {
	if err := context.Cause(pass); err != nil {
		var none R
		return none, err
	}
	return chrome[R](pass, b, name, args...)
}

func chrome[R any](ctx context.Context, b *Browser, name string, args ...any) (R, error) {
	ctx, cancel := context.WithTimeout(ctx, ChromeTimeout)
	defer cancel()
	result, err := link.Chrome[R](ctx, b.link, name, args...)
	return result, explain(err)
}

// Do is [Chrome] for a call whose result is of no use.
func (b *Browser) Do(pass Pass, name string, args ...any) error {
	_, err := Chrome[any](pass, b, name, args...)
	return err
}

// ActivateTab brings a tab to the front of its window, without raising the window.
func (b *Browser) ActivateTab(pass Pass, id int64) error {
	return b.Do(pass, "tabs.update", id, Args{"active": true})
}

// CloseTab closes a tab. One that has closed already counts as closed.
func (b *Browser) CloseTab(pass Pass, id int64) error {
	if err := b.refuseHandedOver(pass, id); err != nil {
		return err
	}
	pass, cancel := pass.WithTimeout(QuickTimeout)
	defer cancel()
	err := b.Do(pass, "tabs.remove", id)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fault.New(fault.DialogOpen, "the page asks whether to leave. %s", fault.AnswerOrAskUser)
	case errors.Is(err, ErrNoSuchTab):
		return nil
	}
	return err
}

// A ChromeTab is a tab as chrome.tabs describes it.
type ChromeTab struct {
	ID         int64  `json:"id"`
	WindowID   int64  `json:"windowId"`
	URL        string `json:"url"`
	PendingURL string `json:"pendingUrl"`
	Title      string `json:"title"`
	Status     string `json:"status"`
	Active     bool   `json:"active"`
	Discarded  bool   `json:"discarded"`
	Frozen     bool   `json:"frozen"`
	Incognito  bool   `json:"incognito"`
	// LastAccessed is when the tab was last in front, in milliseconds since 1970.
	LastAccessed float64 `json:"lastAccessed"`
}

// Address is where the tab is, or is about to be if it is new.
func (t ChromeTab) Address() string { return cmp.Or(t.URL, t.PendingURL, consent.Blank) }

// Site is the tab's origin for the gate.
func (t ChromeTab) Site() string {
	if t.Incognito {
		return ForbiddenSite
	}
	return SiteOf(t.Address())
}

// Asleep reports whether the browser has unloaded or frozen the tab. Reading it would wake it.
func (t ChromeTab) Asleep() bool { return t.Discarded || t.Frozen || t.Status == "unloaded" }

// A ChromeWindow is a window as chrome.windows describes it.
type ChromeWindow struct {
	ID      int64       `json:"id"`
	Focused bool        `json:"focused"`
	Tabs    []ChromeTab `json:"tabs"`
}

// ForbiddenSite stands for the site of a page that has no origin which the gate could allow.
const ForbiddenSite = "about:invalid"

// SiteOf returns an address's origin for the gate, or [ForbiddenSite].
func SiteOf(address string) string { return cmp.Or(consent.OriginOf(address), ForbiddenSite) }

// ShortAddress keeps an address from filling a result.
func ShortAddress(address string) string { return consent.Plain(address, 2000) }

// ShownAddress is [ShortAddress] without the address's secrets.
func (b *Browser) ShownAddress(address string) string { return ShortAddress(b.Secrets.Hide(address)) }

// conceal takes the secrets out of the titles that are made of an address.
// Of a tab that is handed over, it leaves only the site.
func (b *Browser) conceal(tabs ...ChromeTab) []ChromeTab {
	for i, tab := range tabs {
		tabs[i].Title = b.Secrets.HideInTitle(tab.Title, tab.Address())
		if b.IsHandedOver(tab.ID) {
			tabs[i].Title = ""
			tabs[i].URL = SiteOf(tab.Address())
			tabs[i].PendingURL = ""
		}
	}
	return tabs
}
