package browser

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/direct"
	"github.com/tabwarden/tabwarden/consent"
)

// redialEvery is how often a debugging port is tried while no browser answers there.
const redialEvery = time.Second

// A DebugPort is a browser's debugging port that the user named.
type DebugPort struct {
	// Address is what [CheckDebugPort] accepts.
	Address string
	// Folders are the user data folders of the browsers on this machine.
	Folders []string
	// Found is told the host and port, before any call can use the browser.
	Found func(host string)
}

// CheckDebugPort says what is wrong with an address, which may also be a port number or the path of a user data folder.
func CheckDebugPort(address string) error {
	_, err := direct.ParseEndpoint(address)
	return err
}

// ServePort keeps the browser at a debugging port connected, whenever it runs, until ctx ends.
func (h *Hub) ServePort(ctx context.Context, port DebugPort) {
	defer h.setPortProblem("")
	endpoint, err := direct.ParseEndpoint(port.Address)
	if err != nil {
		h.setPortProblem(err.Error() + ".")
		<-ctx.Done()
		return
	}
	for ctx.Err() == nil {
		h.setPortProblem(fmt.Sprintf("No browser is connected at %s. Start Chrome with --remote-debugging-port and a --user-data-dir, "+
			"or switch on chrome://inspect/#remote-debugging and allow the connection when Chrome asks.", endpoint))
		again := time.After(redialEvery)
		var wanted <-chan struct{}
		if err := h.servePortOnce(ctx, endpoint, port); errors.Is(err, direct.ErrRefused) {
			// Each try would put Chrome's own question to a user who has just said no.
			h.mu.Lock()
			again, wanted = nil, h.wanted.next()
			h.mu.Unlock()
			h.setPortProblem(fmt.Sprintf("The browser at %s refused the connection. Chrome asks again when a client next needs it.", endpoint))
		}
		select {
		case <-again:
		case <-wanted:
		case <-ctx.Done():
		}
	}
}

func (h *Hub) servePortOnce(ctx context.Context, endpoint direct.Endpoint, port DebugPort) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	transport, host, err := endpoint.Dial(ctx, port.Folders)
	if err != nil {
		return err
	}
	p := h.directProfile(consent.Profile{ID: "port " + endpoint.String(), Label: "Chrome at " + consent.Plain(host, 60)})
	slot, err := h.config.Slot(p.direct.ID)
	if err == nil {
		err = p.connect(ctx, transport, slot)
	}
	if err != nil {
		return err
	}
	port.Found(host)
	h.mu.Lock()
	h.profiles, h.portProblem = append(h.profiles, p), ""
	h.changed.raise()
	h.mu.Unlock()
	h.config.Changed()
	<-p.link.Done()
	h.mu.Lock()
	h.profiles = slices.DeleteFunc(h.profiles, func(other *profile) bool { return other == p })
	h.mu.Unlock()
	h.config.Changed()
	return nil
}

func (h *Hub) setPortProblem(problem string) {
	h.mu.Lock()
	changed := h.portProblem != problem
	h.portProblem = problem
	h.mu.Unlock()
	if changed {
		h.config.Changed()
	}
}
