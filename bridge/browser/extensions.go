package browser

import (
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/consent"
)

// An Extension is the extension in one connected profile.
type Extension struct {
	Browser string `json:"browser"`
	Version string `json:"version"`
	// Usable is false if it speaks another version of the wire protocol.
	Usable bool `json:"usable"`
}

// Extensions lists the extensions that have connected, usable or not.
func (h *Hub) Extensions() []Extension {
	extensions := []Extension{}
	for _, p := range h.connected() {
		p.mu.Lock()
		hello := p.hello
		p.mu.Unlock()
		if hello.Version != "" { // a browser that is reached without the extension has none
			extensions = append(extensions, Extension{p.identity().Label, consent.Plain(hello.Version, 20), hello.Protocol == native.Protocol})
		}
	}
	return extensions
}

// PortProblem says why the debugging port that the user chose is not connected. It is empty if there is no such port, or it is.
func (h *Hub) PortProblem() string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.portProblem
}
