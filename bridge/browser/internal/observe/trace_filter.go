package observe

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/addresses"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/secrets"
	"github.com/tabwarden/tabwarden/consent"
)

// A traceAudience says what may stay in a trace. A [viewer] is one.
type traceAudience interface {
	MayRead(origin string) bool
	Forbids(origin string) bool
}

// A traceEvent has the fields of an event that say which frame or request it is about.
type traceEvent struct {
	Name, Cat string
	PID       int
	Args      struct {
		Frame     string
		BeginData struct{ Frame string }
		Data      struct {
			tracedFrame
			RequestID string
			Frames    []tracedFrame
			Headers   json.RawMessage
		}
	}
}

type tracedFrame struct {
	Frame, Parent, URL string
	ProcessID          int
}

func (e traceEvent) frame() string {
	return cmp.Or(e.Args.Frame, e.Args.Data.Frame, e.Args.BeginData.Frame)
}

func decodeTraceEvent(raw json.RawMessage) traceEvent {
	var event traceEvent
	_ = json.Unmarshal(raw, &event) // events of no interest use the same field names for other types
	return event
}

// A traceFilter takes out of a trace what other sites did. The browser records every process of the tab,
// and with that the frames of all sites and the answers to all requests.
type traceFilter struct {
	audience  traceAudience
	mainFrame string
	// hideSecrets is applied to each address that stays.
	hideSecrets func(string) string

	// readableFrames has every frame of the tab, and says whether it has shown only sites that may be read.
	readableFrames map[string]bool
	// ownProcesses and foreignProcesses hold a readable frame and an unreadable one. A process may do both.
	ownProcesses, foreignProcesses map[int]bool
	// foreignRequests went to a site that may not be read, and blockedRequests to a blocked one.
	foreignRequests, blockedRequests map[string]bool
	// unknownAddresses are those that the page cannot know: of another site's frame, or after its redirect.
	unknownAddresses map[string]bool
}

// filterTrace returns as much of a trace's JSON as its audience may see.
func filterTrace(data []byte, mainFrame string, audience traceAudience, hideSecrets func(string) string) ([]byte, error) {
	var file struct{ TraceEvents []json.RawMessage }
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, fmt.Errorf("the trace cannot be read: %w", err)
	}
	f := traceFilter{
		audience:         audience,
		mainFrame:        mainFrame,
		hideSecrets:      hideSecrets,
		readableFrames:   map[string]bool{mainFrame: true},
		ownProcesses:     map[int]bool{},
		foreignProcesses: map[int]bool{},
		foreignRequests:  map[string]bool{},
		blockedRequests:  map[string]bool{},
		unknownAddresses: map[string]bool{},
	}
	for _, raw := range file.TraceEvents {
		if bytes.Contains(raw, []byte(`"url"`)) {
			f.learn(decodeTraceEvent(raw))
		}
	}
	filtered := append(make([]byte, 0, len(data)), `{"traceEvents":[`...)
	separator := ""
	for _, raw := range file.TraceEvents {
		if event := decodeTraceEvent(raw); f.keeps(event) {
			filtered = append(filtered, separator...)
			filtered = append(filtered, f.rewrite(event, raw)...)
			separator = ",\n"
		}
	}
	return append(filtered, "]}"...), nil
}

func (f *traceFilter) learn(event traceEvent) {
	data := event.Args.Data
	switch event.Name {
	case "TracingStartedInBrowser":
		for _, frame := range data.Frames {
			f.learnFrame(frame)
		}
	case "FrameCommittedInBrowser":
		f.learnFrame(data.tracedFrame)
	case "ResourceSendRequest": // it comes once for each hop
		origin := consent.OriginOf(data.URL)
		if origin == "" || f.audience.MayRead(origin) {
			return
		}
		if f.foreignRequests[data.RequestID] {
			f.unknownAddresses[data.URL] = true
		}
		f.foreignRequests[data.RequestID] = true
		if f.audience.Forbids(origin) {
			f.blockedRequests[data.RequestID] = true
		}
	}
}

func (f *traceFilter) learnFrame(frame tracedFrame) {
	readable := f.readableFrames[frame.Parent] // a blank frame belongs to the page around it
	if frame.URL != "" && !strings.HasPrefix(frame.URL, "about:") {
		readable = f.audience.MayRead(consent.OriginOf(frame.URL))
	}
	if readable || frame.Frame == f.mainFrame {
		f.ownProcesses[frame.ProcessID] = true
		if _, seen := f.readableFrames[frame.Frame]; !seen {
			f.readableFrames[frame.Frame] = true
		}
		return
	}
	f.readableFrames[frame.Frame] = false
	f.foreignProcesses[frame.ProcessID] = true
	f.unknownAddresses[frame.URL] = true
}

func (f *traceFilter) keeps(event traceEvent) bool {
	switch {
	case f.blockedRequests[event.Args.Data.RequestID]:
		return false
	case event.frame() != "":
		return f.readableFrames[event.frame()]
	case f.foreignProcesses[event.PID]:
		// The marks that a page sets have names of its own choice, and do not say which frame they are from.
		return f.ownProcesses[event.PID] && !strings.Contains(event.Cat, "user_timing")
	}
	return true
}

func (f *traceFilter) rewrite(event traceEvent, raw json.RawMessage) string {
	text := string(raw)
	if headers := event.Args.Data.Headers; headers != nil {
		text = strings.Replace(text, string(headers), f.shownHeaders(event), 1)
	}
	return addresses.Replace(text, func(address, origin string) string {
		switch {
		case f.audience.Forbids(origin):
			return addresses.Blocked
		case f.isUnknown(address):
			return origin
		}
		return f.hideSecrets(address)
	})
}

// isUnknown also matches an address whose last characters were taken for punctuation.
func (f *traceFilter) isUnknown(address string) bool {
	for unknown := range f.unknownAddresses {
		rest, begins := strings.CutPrefix(unknown, address)
		if begins && (rest == "" || strings.ContainsAny(rest[:1], "'.,;:)#")) {
			return true
		}
	}
	return false
}

func (f *traceFilter) shownHeaders(event traceEvent) string {
	type header struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	}
	headers := []header{}
	if !f.foreignRequests[event.Args.Data.RequestID] {
		_ = json.Unmarshal(event.Args.Data.Headers, &headers) // whatever has another shape is left out
	}
	for i, h := range headers {
		if secrets.IsCredentialHeader(h.Name, h.Value) {
			headers[i].Value = consent.Dots
		}
	}
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false) // or an address would seem to end at its first &
	_ = encoder.Encode(headers)  //nolint:errchkjson // they are strings
	return strings.TrimSpace(encoded.String())
}
