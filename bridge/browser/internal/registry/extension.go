package registry

import (
	"context"
	"log/slog"

	"github.com/chromedp/chromedp"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/consent"
)

// hello is the extension's first message. It repeats it when the user relabels the profile.
type hello struct {
	Protocol    int    `json:"protocol"`
	Version     string `json:"version"`
	Profile     string `json:"profile"`
	Label       string `json:"label"`
	Browser     string `json:"browser"`
	KeepsScript bool   `json:"keepsScript"`
}

// profile names the browser for the user. A second profile with no label goes by its number.
func (h hello) profile(slot int64) consent.Profile {
	browserName := consent.Plain(h.Browser, 20)
	withProfile := consent.Say("browser.profile", "{{.Browser}}, profile {{.Profile}}").With("Browser", browserName)
	label := consent.Verbatim(browserName)
	if name := consent.Plain(h.Label, 40); name != "" {
		label = withProfile.With("Profile", consent.Quote(name, 40))
	} else if slot > 0 {
		label = withProfile.With("Profile", slot+1)
	}
	return consent.Profile{ID: h.Profile, Label: label.String(), Wording: label}
}

// An extensionLink answers the messages of one profile's extension.
type extensionLink struct {
	registry  *Registry
	browser   *driver.Browser
	connected chan struct{} // closed once the browser has its link
	greeted   bool
}

// ServeExtension talks to one browser profile until its relay hangs up or ctx ends.
func (r *Registry) ServeExtension(ctx context.Context, transport chromedp.Transport) {
	b := driver.NewBrowser(driver.ViaExtension, consent.Profile{}, &r.counters)
	extension := &extensionLink{registry: r, browser: b, connected: make(chan struct{})}
	if err := b.Connect(ctx, transport, extension.onEvent); err != nil {
		slog.Error("cannot talk to a browser", "error", err)
		return
	}
	close(extension.connected)
	<-b.Done()
	r.remove(b)
}

func (e *extensionLink) onEvent(event link.Event) {
	config := e.registry.config
	switch event.Method {
	case "Relay.hello":
		e.greet(link.Decode[hello](event))
	case "Relay.stop":
		config.Gate.StopBecause(consent.Say("refusal.stoppedInBrowser", "the user pressed Stop in the browser"))
	case "Relay.pause":
		type pauseRequest struct {
			Paused bool `json:"paused"`
		}
		config.Gate.SetPaused(link.Decode[pauseRequest](event).Paused)
	case "Relay.record":
		type recordRequest struct {
			Start bool `json:"start"`
		}
		go config.Record(e.browser.Profile().ID, link.Decode[recordRequest](event).Start)
	case "Relay.sidePanel":
		type panelRequest struct {
			Connect bool `json:"connect"`
		}
		go e.answerSidePanel(link.Decode[panelRequest](event).Connect)
	}
}

// answerSidePanel tells the panel which page to show, and what to add to the browser's tab ids.
func (e *extensionLink) answerSidePanel(connect bool) {
	config := e.registry.config
	if config.AssistantAddress == nil {
		return
	}
	page := driver.Args{"address": config.AssistantAddress(), "tabIdOffset": e.browser.PublicID(0)}
	if connect {
		address, err := config.AssistantLink()
		if err != nil {
			return // the user said no, and the panel goes on offering to connect
		}
		page["address"] = address
	}
	e.browser.ShowInSidePanel(page)
}

func (e *extensionLink) greet(greeting hello) {
	<-e.connected
	if !e.greeted {
		e.greeted = true
		slot, err := e.registry.config.Slot(greeting.Profile)
		if err != nil {
			slog.Warn("cannot number a browser profile", "error", err) // with no database, no call runs either
		}
		e.browser.Slot = slot
	}
	e.browser.SetProfile(greeting.profile(e.browser.Slot))
	e.browser.SetKeepsScript(greeting.KeepsScript)
	e.registry.welcome(connection{browser: e.browser, hello: greeting})
}

// An Extension is the extension in one connected profile.
type Extension struct {
	Browser string `json:"browser"`
	Version string `json:"version"`
	// Usable is false if it speaks another version of the wire protocol.
	Usable bool `json:"usable"`
	// RefusedByPolicy says that an administrator's policy kept it from the last tab that it tried.
	RefusedByPolicy bool `json:"refusedByPolicy,omitempty"`
}

// Extensions lists the extensions that have connected, usable or not.
func (r *Registry) Extensions() []Extension {
	extensions := []Extension{}
	for _, c := range r.snapshot() {
		if c.hello.Version == "" { // a browser that is reached without the extension has none
			continue
		}
		extensions = append(extensions, Extension{
			Browser: c.browser.Profile().Label,
			Version: consent.Plain(c.hello.Version, 20),
			Usable:  c.problem() == "",

			RefusedByPolicy: c.browser.RefusedByPolicy(),
		})
	}
	return extensions
}
