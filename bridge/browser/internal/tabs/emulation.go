package tabs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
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
	// Headers are added to the requests to the tab's site, until the tab leaves it. Nil leaves them as they are.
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
func (e Emulation) Words() []string {
	var lines []string
	if e.Network != nil {
		lines = append(lines, "network conditions: "+e.Network.Name)
	}
	if e.Place != nil {
		lines = append(lines, fmt.Sprintf("geolocation: latitude=%g, longitude=%g", e.Place.Latitude, e.Place.Longitude))
	}
	if s := e.Screen; s != nil {
		lines = append(lines, fmt.Sprintf(
			`viewport: {"width":%d,"height":%d,"deviceScaleFactor":%g,"isMobile":%t,"isLandscape":%t,"hasTouch":%t}`,
			s.Width, s.Height, s.PixelRatio, s.Mobile, s.Landscape, s.Touch))
	}
	if e.UserAgent != "" {
		lines = append(lines, "user agent: "+e.UserAgent)
	}
	if e.CPUSlowdown > 1 {
		lines = append(lines, fmt.Sprintf("CPU throttling: %gx slowdown", e.CPUSlowdown))
	}
	for _, feature := range slices.Sorted(maps.Keys(e.Media)) {
		lines = append(lines, strings.Replace(feature, "prefers-color-", "color ", 1)+": "+e.Media[feature])
	}
	return lines
}

// commands holds the parameters of some CDP commands, by method.
// Typed parameters would leave out the zeros that undo a setting.
type commands map[string]driver.Args

// commands returns those that bring the emulation about, in a tab whose screen is emulated already or not.
func (e Emulation) commands(screenEmulated bool) commands {
	features := []driver.Args{}
	for name, value := range e.Media {
		features = append(features, driver.Args{"name": name, "value": value})
	}
	unthrottled := &NetworkConditions{Down: -1, Up: -1}
	conditions := cmp.Or(e.Network, unthrottled)
	all := commands{
		"Network.emulateNetworkConditions": {
			"offline":            conditions.Down == 0,
			"latency":            conditions.Latency,
			"downloadThroughput": conditions.Down,
			"uploadThroughput":   conditions.Up,
		},
		"Emulation.setCPUThrottlingRate":     {"rate": max(e.CPUSlowdown, 1)},
		"Emulation.setUserAgentOverride":     {"userAgent": e.UserAgent},
		"Emulation.setEmulatedMedia":         {"features": features},
		"Emulation.setTouchEmulationEnabled": {"enabled": e.Screen != nil && e.Screen.Touch},
	}
	if e.Place != nil {
		all["Emulation.setGeolocationOverride"] = driver.Args{
			"latitude": e.Place.Latitude, "longitude": e.Place.Longitude, "accuracy": 1,
		}
	} else {
		all["Emulation.clearGeolocationOverride"] = driver.Args{}
	}
	if e.Screen != nil {
		all["Emulation.setDeviceMetricsOverride"] = e.Screen.metrics()
	} else if screenEmulated { // a size from Resize stays
		all["Emulation.clearDeviceMetricsOverride"] = driver.Args{}
	}
	return all
}

func (s Screen) metrics() driver.Args {
	orientation := driver.Args{"type": "portraitPrimary", "angle": 0}
	if s.Landscape {
		orientation = driver.Args{"type": "landscapePrimary", "angle": 90}
	}
	return driver.Args{
		"width":             s.Width,
		"height":            s.Height,
		"deviceScaleFactor": s.PixelRatio,
		"mobile":            s.Mobile,
		"screenOrientation": orientation,
	}
}
