package devtools

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/http/httpguts"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/tools"
)

type emulateArgs struct {
	onPage
	Network       string  `json:"networkConditions,omitempty" enum:"Offline|Slow 3G|Fast 3G|Slow 4G|Fast 4G"`
	CPU           float64 `json:"cpuThrottlingRate,omitempty" range:"1 20"`
	Geolocation   string  `json:"geolocation,omitempty" doc:"LATITUDE,LONGITUDE"`
	UserAgent     string  `json:"userAgent,omitempty"`
	ColorScheme   string  `json:"colorScheme,omitempty" enum:"dark light auto"`
	ForcedColors  string  `json:"forcedColors,omitempty" enum:"active none auto"`
	Contrast      string  `json:"prefersContrast,omitempty" enum:"more less custom no-preference auto"`
	ReducedMotion string  `json:"prefersReducedMotion,omitempty" enum:"reduce no-preference auto"`
	Viewport      string  `json:"viewport,omitempty" doc:"WIDTHxHEIGHT[xRATIO][,mobile][,touch][,landscape]"`
	Headers       *string `json:"extraHttpHeaders,omitempty" doc:"A JSON object, sent until the page leaves its site. Empty clears it."`
}

func (c catalog) Emulate() tools.Tool {
	return define(c, about{
		Name: "emulate", Harmless: true,
		Description: "Emulate a device, a network or a place until the task ends. What you leave out goes back to normal, but for the headers.",
	}, func(ctx context.Context, j *job, a emulateArgs) error {
		e := browser.Emulation{Network: networkNamed(a.Network), CPUSlowdown: a.CPU, UserAgent: a.UserAgent, Media: map[string]string{
			"prefers-color-scheme": a.ColorScheme, "forced-colors": a.ForcedColors, "prefers-contrast": a.Contrast, "prefers-reduced-motion": a.ReducedMotion,
		}}
		maps.DeleteFunc(e.Media, func(_, value string) bool { return value == "" || value == "auto" })
		var errs [4]error
		e.Place, errs[0] = parsePlace(a.Geolocation)
		e.Screen, errs[1] = parseScreen(a.Viewport)
		e.Headers, errs[2] = parseHeaders(a.Headers)
		if !httpguts.ValidHeaderFieldValue(a.UserAgent) {
			errs[3] = badArgument("userAgent must be one line")
		}
		if err := cmp.Or(errs[:]...); err != nil {
			return err
		}
		j.say("Emulation configured successfully")
		for _, line := range e.Words() {
			j.say("Emulating " + line)
		}
		return j.Emulate(ctx, j.where, e)
	})
}

// networkNamed has the presets of Chrome's DevTools.
func networkNamed(name string) *browser.NetworkConditions {
	switch name {
	case "Offline":
		return &browser.NetworkConditions{Name: name}
	case "Slow 3G":
		return &browser.NetworkConditions{Name: name, Latency: 2000, Down: 50_000, Up: 50_000}
	case "Fast 3G", "Slow 4G":
		return &browser.NetworkConditions{Name: name, Latency: 562.5, Down: 180_000, Up: 84_375}
	case "Fast 4G":
		return &browser.NetworkConditions{Name: name, Latency: 165, Down: 1_012_500, Up: 168_750}
	}
	return nil
}

func parsePlace(text string) (*browser.Place, error) {
	if text == "" {
		return nil, nil
	}
	first, second, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), ",")
	latitude, err1 := strconv.ParseFloat(first, 64)
	longitude, err2 := strconv.ParseFloat(second, 64)
	if err1 == nil && err2 == nil && math.Abs(latitude) <= 90 && math.Abs(longitude) <= 180 {
		return &browser.Place{Latitude: latitude, Longitude: longitude}, nil
	}
	return nil, badArgument("geolocation must be a latitude and a longitude, such as 48.85,2.29")
}

var screenShape = regexp.MustCompile(`^([1-9]\d{0,3})x([1-9]\d{0,3})(?:x(\d(?:\.\d+)?))?((?:,(?:mobile|touch|landscape))*)$`)

func parseScreen(text string) (*browser.Screen, error) {
	if text == "" {
		return nil, nil
	}
	parts := screenShape.FindStringSubmatch(strings.ReplaceAll(text, " ", ""))
	if parts == nil {
		return nil, badArgument("viewport must be like 390x844 or 390x844x3,mobile,touch")
	}
	has := func(flag string) bool { return strings.Contains(parts[4], flag) }
	screen := &browser.Screen{Mobile: has("mobile"), Touch: has("touch"), Landscape: has("landscape")}
	screen.Width, _ = strconv.ParseInt(parts[1], 10, 64)
	screen.Height, _ = strconv.ParseInt(parts[2], 10, 64)
	screen.PixelRatio, _ = strconv.ParseFloat(cmp.Or(parts[3], "1"), 64)
	return screen, nil
}

func parseHeaders(text *string) (map[string]string, error) {
	if text == nil {
		return nil, nil
	}
	headers := map[string]string{}
	if json.Unmarshal([]byte(cmp.Or(*text, "{}")), &headers) != nil {
		return nil, badArgument(`extraHttpHeaders must be a JSON object of strings, such as {"X-Test":"1"}`)
	}
	for name, value := range headers {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			return nil, badArgument("extraHttpHeaders has a name or a value that no header may have")
		}
	}
	return headers, nil
}
