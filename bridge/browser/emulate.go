package browser

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/link"
	"github.com/tabwarden/tabwarden/consent"
)

// An Emulation is how a tab pretends to be elsewhere, or on another device. What is left empty is as it really is.
type Emulation struct {
	Network *NetworkConditions
	// CPUSlowdown is a factor.
	CPUSlowdown float64
	Place       *Place
	UserAgent   string
	// Media holds CSS media features, such as prefers-color-scheme.
	Media  map[string]string
	Screen *Screen
	// Headers are added to requests until the tab leaves the site. Nil leaves them as they are.
	Headers map[string]string
}

// NetworkConditions are a link's delay in ms and its speeds in bytes a second. With no speed it is offline.
type NetworkConditions struct {
	Name              string
	Latency, Down, Up float64
}

// A Place is a latitude and a longitude.
type Place struct{ Latitude, Longitude float64 }

// A Screen is a viewport, and the kind of device that it is on.
type Screen struct {
	Width, Height            int64
	PixelRatio               float64
	Mobile, Touch, Landscape bool
}

// Words lists what is emulated, but for the headers.
func (e Emulation) Words() (lines []string) {
	add := func(is bool, format string, args ...any) {
		if is {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	network, place, screen := cmp.Or(e.Network, &NetworkConditions{}), cmp.Or(e.Place, &Place{}), cmp.Or(e.Screen, &Screen{})
	add(e.Network != nil, "network conditions: %s", network.Name)
	add(e.Place != nil, "geolocation: latitude=%g, longitude=%g", place.Latitude, place.Longitude)
	add(e.Screen != nil, `viewport: {"width":%d,"height":%d,"deviceScaleFactor":%g,"isMobile":%t,"isLandscape":%t,"hasTouch":%t}`,
		screen.Width, screen.Height, screen.PixelRatio, screen.Mobile, screen.Landscape, screen.Touch)
	add(e.UserAgent != "", "user agent: %s", e.UserAgent)
	add(e.CPUSlowdown > 1, "CPU throttling: %gx slowdown", e.CPUSlowdown)
	for _, feature := range slices.Sorted(maps.Keys(e.Media)) {
		add(true, "%s: %s", strings.Replace(feature, "prefers-color-", "color ", 1), e.Media[feature])
	}
	return lines
}

// commands gives the parameters of each CDP command that brings the emulation about.
func (e Emulation) commands(hadScreen bool) map[string]object {
	features := []object{}
	for name, value := range e.Media {
		features = append(features, object{"name": name, "value": value})
	}
	network := cmp.Or(e.Network, &NetworkConditions{Down: -1, Up: -1})
	commands := map[string]object{
		"Network.emulateNetworkConditions":   {"offline": network.Down == 0, "latency": network.Latency, "downloadThroughput": network.Down, "uploadThroughput": network.Up},
		"Emulation.setCPUThrottlingRate":     {"rate": max(e.CPUSlowdown, 1)},
		"Emulation.setUserAgentOverride":     {"userAgent": e.UserAgent},
		"Emulation.setEmulatedMedia":         {"features": features},
		"Emulation.setTouchEmulationEnabled": {"enabled": e.Screen != nil && e.Screen.Touch},
	}
	if p := e.Place; p != nil {
		commands["Emulation.setGeolocationOverride"] = object{"latitude": p.Latitude, "longitude": p.Longitude, "accuracy": 1}
	} else {
		commands["Emulation.clearGeolocationOverride"] = object{}
	}
	if s := e.Screen; s != nil {
		orientation := map[bool]object{false: {"type": "portraitPrimary", "angle": 0}, true: {"type": "landscapePrimary", "angle": 90}}[s.Landscape]
		commands["Emulation.setDeviceMetricsOverride"] = object{
			"width": s.Width, "height": s.Height, "deviceScaleFactor": s.PixelRatio, "mobile": s.Mobile, "screenOrientation": orientation,
		}
	} else if hadScreen { // a size from Resize stays
		commands["Emulation.clearDeviceMetricsOverride"] = object{}
	}
	return commands
}

func rawCommand(method string) cdp.Command[object, cdp.Empty] {
	return cdp.Command[object, cdp.Empty]{Method: method}
}

// Emulate replaces a tab's emulation. It lasts until the task ends.
func (c *Call) Emulate(ctx context.Context, where Where, e Emulation) error {
	s, err := c.look(ctx, where)
	if err != nil {
		return err
	}
	r := c.describe(s, nil, consent.PageAct, "change how a page sees your device", "Emulate nothing in this tab")
	if r.Detail = strings.Join(e.Words(), "\n"); r.Detail != "" || len(e.Headers) > 0 {
		r.Action = "Emulate this in the tab, until the task ends"
	}
	if len(e.Headers) > 0 {
		r.Needs = append(r.Needs, consent.Need{Scope: consent.NetworkSend, Origin: s.origin})
		shown := safeHeaders(e.Headers)
		for _, name := range slices.Sorted(maps.Keys(shown)) {
			r.Detail = strings.TrimSpace(r.Detail + "\nheader on every request of this site's pages: " + name + ": " + shown[name])
		}
	}
	return c.approved(ctx, r, func(ctx context.Context, pass *consent.Pass) error {
		t := s.tab
		if s.top.life.Err() != nil {
			return errChanged
		}
		c.settle(t)
		c.changeSeat(func(s *seat) { s.view = view{} })
		t.wake(ctx)
		t.reportRequests(t.session) // or the Network domain would change nothing
		var hadScreen bool
		t.edit(func() { hadScreen, t.done["screen"] = t.done["screen"], e.Screen != nil })
		commands := e.commands(hadScreen)
		lease, _ := pass.Lease()
		undoAfter(lease.Context(), t, Emulation{}.commands(e.Screen != nil))
		if e.Headers != nil {
			commands["Network.setExtraHTTPHeaders"] = object{"headers": e.Headers}
			undoAfter(newLease(pass, s, nil).ctx, t, map[string]object{"Network.setExtraHTTPHeaders": {"headers": object{}}})
		}
		for method, params := range commands {
			if _, err := send(ctx, t, t.session, answerLimit, rawCommand(method), params); err != nil {
				return err
			}
		}
		return s.top.do(ctx, "nextPaint", nil)
	})
}

func undoAfter(lease context.Context, t *tab, commands map[string]object) {
	context.AfterFunc(lease, func() {
		for method, params := range commands {
			link.Send(t.session, rawCommand(method), params)
		}
	})
}
