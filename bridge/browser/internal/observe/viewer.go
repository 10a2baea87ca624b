package observe

import (
	"maps"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/addresses"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/approval"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/consent"
)

// A viewer is a client that watches one site. The debugger sees what that site's own page may not, such as where
// another site redirects the user to, so all that was gathered goes through a viewer before it is given out.
type viewer struct {
	pass    driver.Pass
	gate    *consent.Gate
	browser *driver.Browser
	origin  string
	// hideFields takes out the values of the tab's secret fields.
	hideFields func(string) string
}

func newViewer(pass driver.Pass, call *approval.Call, tab *driver.Tab, origin string) viewer {
	return viewer{pass: pass, gate: call.Gate, browser: tab.Browser, origin: origin, hideFields: secrets.Of(tab).Hider()}
}

// MayRead reports whether the client may know what a site has answered.
func (v viewer) MayRead(origin string) bool { return mayReadBody(v.pass, v.origin, origin) }

// Forbids reports whether the client may not even know a site's addresses.
func (v viewer) Forbids(origin string) bool { return v.gate.Forbids(origin) }

// body takes the secrets out of a body, which is otherwise the site's own text.
func (v viewer) body(text string) string { return consent.Redact(v.hideFields(text)) }

// text also takes out the addresses of blocked sites, and the secrets in other addresses.
func (v viewer) text(text string) string {
	return v.body(addresses.Replace(text, func(address, origin string) string {
		if v.Forbids(origin) {
			return addresses.Blocked
		}
		return v.browser.Secrets.Hide(address)
	}))
}

// address takes the secrets out of one address, and leaves it fit to stand in a JSON string.
func (v viewer) address(address string) string {
	return consent.Redact(v.browser.Secrets.Hide(address))
}

// browsersText is for what the browser itself says, which names the addresses that other sites redirect to.
func (v viewer) browsersText(text string) string {
	return v.text(addresses.Replace(text, func(address, origin string) string {
		if v.MayRead(origin) {
			return address
		}
		return origin
	}))
}

// exchange returns as much of an exchange as the client may see. It reports false if that is nothing.
func (v viewer) exchange(x Exchange) (Exchange, bool) {
	origin := consent.OriginOf(x.URL)
	if origin != "" && v.Forbids(origin) {
		return Exchange{}, false
	}
	if !v.MayRead(origin) {
		x.ResponseHeaders = nil
		if x.redirectedBy != "" && !v.MayRead(x.redirectedBy) {
			x.URL = origin
		}
	}
	x.URL = v.text(v.browser.Secrets.Hide(x.URL))
	x.RequestBody = v.body(x.RequestBody)
	x.ResponseBody = v.body(x.ResponseBody)
	x.RequestHeaders = v.headers(x.RequestHeaders)
	x.ResponseHeaders = v.headers(x.ResponseHeaders)
	return x, true
}

func (v viewer) headers(headers map[string]string) map[string]string {
	shown := maps.Clone(headers)
	for name, value := range shown {
		shown[name] = v.text(value)
	}
	return shown
}
