package driver

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/chromedp/chromedp"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/addresses"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/locals"
	"github.com/tabwarden/tabwarden/consent"
)

// slotSize is above every tab and window id of a browser. Agents see an id plus the browser's slot times this.
const slotSize = 10_000_000_000

// A Route is the way in which a browser is reached.
type Route int

// The routes.
const (
	ViaExtension Route = iota
	ViaDebugPort
	// Clean is a browser that we started, with none of the user's cookies.
	Clean
)

// Counters number documents and refs. All browsers share one set, so that no number is ever used twice.
type Counters struct{ documents, refs atomic.Int64 }

// A Browser is one profile of one browser.
type Browser struct {
	Route Route
	// Slot keeps this browser's tab ids apart from those of others. It is set before any call can find the browser.
	Slot int64
	// ContextName tells a task's clean browsers apart.
	ContextName string
	// DownloadsChanged is raised when a download begins, moves on or ends.
	DownloadsChanged Signal
	// Secrets recognises the passwords that have got into this browser's addresses.
	Secrets addresses.Secrets
	// Locals holds what features keep for as long as the browser is connected.
	Locals locals.Set

	counters   *Counters
	link       *link.Link
	active     activeTabs
	handOvers  handOvers
	keptScript keptScript
	// hasMenus is set once another extension's frame has interrupted an action on an element.
	hasMenus      atomic.Bool
	lastDisplaced atomic.Pointer[displacement]

	refusedByPolicy atomic.Bool

	mu      sync.Mutex
	profile consent.Profile
	tabs    map[int64]*Tab // those that the debugger is attached to
}

// NewBrowser returns a browser that is not connected yet.
func NewBrowser(route Route, profile consent.Profile, counters *Counters) *Browser {
	return &Browser{Route: route, profile: profile, counters: counters, tabs: map[int64]*Tab{}}
}

// Connect starts to talk over a transport, until ctx ends or the transport fails.
// The extension's own messages, which are about no tab, go to onRelayEvent. That may be nil on other routes.
func (b *Browser) Connect(ctx context.Context, transport chromedp.Transport, onRelayEvent func(link.Event)) error {
	var err error
	b.link, err = link.Open(ctx, transport, func(event link.Event) {
		if strings.HasPrefix(event.Method, "Relay.") && onRelayEvent != nil {
			onRelayEvent(event)
			return
		}
		b.onEvent(event)
	})
	return err
}

// Connected reports whether Connect has succeeded. A clean browser is asked about before it is started.
func (b *Browser) Connected() bool { return b.link != nil }

// Done is closed when the connection is lost.
func (b *Browser) Done() <-chan struct{} { return b.link.Done() }

// Announce tells the extension the app's state, which it shows in its popup.
func (b *Browser) Announce(state Args) { b.link.Notify("Relay.state", state) }

// ShowInSidePanel answers the extension's question about its side panel.
func (b *Browser) ShowInSidePanel(page Args) { b.link.Notify("Relay.sidePanelPage", page) }

// Profile returns the browser as the gate knows it.
func (b *Browser) Profile() consent.Profile {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.profile
}

// SetProfile is for the extension's greeting, which it repeats when the user relabels the profile.
func (b *Browser) SetProfile(profile consent.Profile) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.profile = profile
}

// IsClean reports whether this is a clean browser. It is false for nil.
func (b *Browser) IsClean() bool { return b != nil && b.Route == Clean }

// PublicID turns the browser's id of a tab, window or download into the one that agents see.
func (b *Browser) PublicID(id int64) int64 { return b.Slot*slotSize + id }

// SplitID takes an id that agents see apart, into a browser's slot and that browser's own id.
func SplitID(publicID int64) (slot, id int64) { return publicID / slotSize, publicID % slotSize }

// TabOpened is the event that a tab gets when its page opens another tab. Its parameters are a [Popup].
const TabOpened = "chrome.tabOpened"

// A Popup is a tab that a page has opened.
type Popup struct {
	OpenerID int64  `json:"sourceTabId"`
	ID       int64  `json:"tabId"`
	URL      string `json:"url"`
}

type tabActivated struct {
	TabID    int64 `json:"tabId"`
	WindowID int64 `json:"windowId"`
}

func (b *Browser) onEvent(event link.Event) {
	switch event.Method {
	case "chrome.tabActivated":
		activated := link.Decode[tabActivated](event)
		b.active.note(activated.WindowID, activated.TabID)
		go b.keepDrawingAllBut(activated.TabID)
	case "chrome.focusChanged":
		go b.keepDrawingAllBut(0)
	case TabOpened:
		popup := link.Decode[Popup](event)
		b.extendHandOvers(popup)
		if opener := b.AttachedTab(popup.OpenerID); opener != nil {
			opener.onEvent(nil, event)
		}
	case "chrome.downloadsChanged":
		b.DownloadsChanged.Raise()
	}
}
