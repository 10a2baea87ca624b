package bridge

import (
	"cmp"
	"context"
	"net"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// debugPort is the debugging port that the app follows. The app's mutex guards it.
type debugPort struct {
	address string
	stop    context.CancelFunc
	number  string // as last found
}

// BrowserURL returns the debugging port in use, and whether --browser-url has set it in place of the settings.
func (a *App) BrowserURL() (address string, byFlag bool) {
	return cmp.Or(a.options.BrowserURL, a.Settings().BrowserURL), a.options.BrowserURL != ""
}

// SetBrowserURL stores the debugging port to attach to, and attaches. An empty address lets go of it.
func (a *App) SetBrowserURL(address string) error {
	if address = strings.TrimSpace(address); address != "" {
		if err := browser.CheckDebugPort(address); err != nil {
			return err
		}
	}
	return a.ChangeSettings(func(s *store.Settings) { s.BrowserURL = address })
}

// followDebugPort attaches to the debugging port that the flag or the settings name, and lets go of any other.
func (a *App) followDebugPort() {
	address, _ := a.BrowserURL()
	a.mu.Lock()
	defer a.mu.Unlock()
	old := a.debugPort
	if address == old.address {
		return
	}
	ctx, cancel := context.WithCancel(a.ctx)
	ended := make(chan struct{})
	a.debugPort = debugPort{address: address, stop: func() { cancel(); <-ended }}
	a.work.Go(func() {
		defer close(ended)
		if old.stop != nil {
			old.stop()
		}
		if address != "" {
			a.hub.ServePort(ctx, browser.DebugPort{Address: address, Folders: setup.UserDataDirs(), Found: a.foundDebugPort})
		}
	})
}

func (a *App) foundDebugPort(host string) {
	a.changing.Lock()
	defer a.changing.Unlock()
	a.mu.Lock()
	_, a.debugPort.number, _ = net.SplitHostPort(host)
	a.mu.Unlock()
	a.applyPolicy()
}
