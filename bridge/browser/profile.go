package browser

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/consent"
)

// slotSize is above every tab and window id of a browser. A profile's ids are shown plus its slot times this.
const slotSize = 10_000_000_000

// chromeLimit bounds the chrome.* calls, none of which waits for a page.
const chromeLimit = 10 * time.Second

// A profile is one connected profile of one browser.
type profile struct {
	hub   *Hub
	link  *link.Link
	ready chan struct{} // closed once link is set
	slot  int64
	// direct names a profile that is reached without the extension; cleanName tells a task's clean browsers apart.
	direct    *consent.Profile
	cleanName string

	mu          sync.Mutex
	hello       hello
	tabs        map[int64]*tab     // those that are attached
	fronts      map[int64][2]int64 // by window: the tab in front, and the one before it
	frontsKnown bool
	downloads   signal
}

type hello struct {
	Protocol int    `json:"protocol"`
	Version  string `json:"version"`
	Profile  string `json:"profile"`
	Label    string `json:"label"`
	Browser  string `json:"browser"`
}

// ServeRelay talks to one browser profile until its relay hangs up or ctx ends.
func (h *Hub) ServeRelay(ctx context.Context, conn *native.Conn) {
	p := &profile{hub: h, ready: make(chan struct{}), tabs: map[int64]*tab{}, fronts: map[int64][2]int64{}}
	var err error
	if p.link, err = link.Open(ctx, link.Relay{Conn: conn}, p.handle); err != nil {
		slog.Error("cannot talk to a browser", "error", err)
		return
	}
	close(p.ready)
	<-p.link.Done()
	h.mu.Lock()
	h.profiles = slices.DeleteFunc(h.profiles, func(other *profile) bool { return other == p })
	h.mu.Unlock()
	h.config.Changed()
}

func (p *profile) handle(e link.Event) {
	switch e.Method {
	case "Relay.hello":
		p.greet(link.Decode[hello](e))
	case "Relay.stop":
		p.hub.gate.Stop("the user pressed Stop in the browser")
	case "Relay.record":
		go p.hub.config.Record(p.identity().ID, link.Decode[struct {
			Start bool `json:"start"`
		}](e).Start)
	case "chrome.tabActivated":
		activated := link.Decode[struct {
			TabID    int64 `json:"tabId"`
			WindowID int64 `json:"windowId"`
		}](e)
		p.noteFront(activated.WindowID, activated.TabID)
		go p.userTurnedTo(activated.TabID)
	case "chrome.focusChanged":
		go p.userTurnedTo(0)
	case "chrome.tabOpened":
		if source := p.attachedTab(link.Decode[popup](e).Source); source != nil {
			source.handle(nil, e)
		}
	case "chrome.downloadsChanged":
		p.mu.Lock()
		p.downloads.raise()
		p.mu.Unlock()
	}
}

// greet takes the extension's first message, which it repeats when the user relabels the profile.
func (p *profile) greet(greeting hello) {
	<-p.ready
	p.mu.Lock()
	first := p.hello == hello{}
	p.hello = greeting
	p.mu.Unlock()
	// The extension obeys nothing until it has this, so it must be sent before any call can find the profile.
	p.announce()
	h := p.hub
	if first {
		var err error
		if p.slot, err = h.config.Slot(greeting.Profile); err != nil {
			slog.Warn("cannot number a browser profile", "error", err) // with no database, no call runs either
		}
		h.mu.Lock()
		h.profiles = append(h.profiles, p)
		h.changed.raise()
		h.mu.Unlock()
	}
	h.config.Changed()
}

func (p *profile) announce() {
	p.link.Notify("Relay.state", map[string]any{"protocol": native.Protocol, "access": p.hub.gate.State().On, "listening": p.hub.config.Listening(),
		"recording": p.hub.config.Recording()})
}

func (p *profile) identity() consent.Profile {
	if p.direct != nil {
		return *p.direct
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	label := consent.Plain(p.hello.Browser, 20)
	if name := consent.Plain(p.hello.Label, 40); name != "" {
		label += ", profile " + consent.Quote(name, 40)
	} else if p.slot > 0 {
		label += fmt.Sprint(", profile ", p.slot+1)
	}
	return consent.Profile{ID: p.hello.Profile, Label: label}
}

func (p *profile) problem() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hello.Protocol == native.Protocol {
		return ""
	}
	return fmt.Sprintf(`The extension in %s (version %s) does not match this app. Run "tabwarden install", then reload the extension.`,
		consent.Plain(p.hello.Browser, 20), consent.Plain(p.hello.Version, 20))
}

// public turns the browser's id of a tab or window into the one that agents see.
func (p *profile) public(id int64) int64 { return p.slot*slotSize + id }

// chrome makes a chrome.* call.
func chrome[R any](ctx context.Context, p *profile, name string, args ...any) (R, error) {
	ctx, cancel := context.WithTimeout(ctx, chromeLimit)
	defer cancel()
	result, err := link.Chrome[R](ctx, p.link, name, args...)
	return result, explain(err)
}

// tell makes a chrome.* call whose result is of no use.
func (p *profile) tell(ctx context.Context, name string, args ...any) error {
	_, err := chrome[any](ctx, p, name, args...)
	return err
}

// object is the argument of a chrome.* call or of a page script.
type object = map[string]any

// A chromeTab is a tab as chrome.tabs describes it.
type chromeTab struct {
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
}

// address is where the tab is, or is about to be if it is new.
func (t chromeTab) address() string {
	switch {
	case t.URL != "":
		return t.URL
	case t.PendingURL != "":
		return t.PendingURL
	}
	return consent.Blank
}

// forbiddenSite stands for the site of a page that has no origin which the gate could allow.
const forbiddenSite = "about:invalid"

// siteOf returns an address's origin for the gate, which refuses those that have none.
func siteOf(address string) string {
	if origin := consent.OriginOf(address); origin != "" {
		return origin
	}
	return forbiddenSite
}

func (t chromeTab) site() string {
	if t.Incognito {
		return forbiddenSite
	}
	return siteOf(t.address())
}

type chromeWindow struct {
	ID      int64       `json:"id"`
	Focused bool        `json:"focused"`
	State   string      `json:"state"`
	Tabs    []chromeTab `json:"tabs"`
}
