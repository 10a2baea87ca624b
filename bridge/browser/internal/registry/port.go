package registry

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/direct"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/consent"
)

// redialInterval is how often a debugging port is tried while no browser answers there.
const redialInterval = time.Second

// A DebugPort is a browser's debugging port that the user named.
type DebugPort struct {
	// Address is a URL, a port number, or the path of a user data folder.
	Address string
	// Folders are the user data folders of the browsers on this machine.
	Folders []string
	// Found is told the host and port, before any call can use the browser.
	Found func(host string)
}

// CheckDebugPort says what is wrong with a [DebugPort.Address].
func CheckDebugPort(address string) error {
	_, err := direct.ParseEndpoint(address)
	return err
}

// ServePort keeps the browser at a debugging port connected, whenever it runs, until ctx ends.
func (r *Registry) ServePort(ctx context.Context, port DebugPort) {
	defer r.setPortProblem("")
	endpoint, err := direct.ParseEndpoint(port.Address)
	if err != nil {
		r.setPortProblem(err.Error() + ".")
		<-ctx.Done()
		return
	}
	for ctx.Err() == nil {
		r.setPortProblem(fmt.Sprintf(
			"No browser is connected at %s. Start Chrome with --remote-debugging-port and a --user-data-dir, "+
				"or switch on chrome://inspect/#remote-debugging and allow the connection when Chrome asks.", endpoint))
		redial := time.After(redialInterval)
		var wanted <-chan struct{}
		if err := r.servePortOnce(ctx, endpoint, port); errors.Is(err, direct.ErrRefused) {
			// Each try would put Chrome's own question to a user who has just said no, so wait until a call needs it.
			redial = nil
			wanted = r.wanted.Next()
			r.setPortProblem(fmt.Sprintf(
				"The browser at %s refused the connection. Chrome asks again when a client next needs it.", endpoint))
		}
		select {
		case <-redial:
		case <-wanted:
		case <-ctx.Done():
		}
	}
}

func (r *Registry) servePortOnce(ctx context.Context, endpoint direct.Endpoint, port DebugPort) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	transport, host, err := endpoint.Dial(ctx, port.Folders)
	if err != nil {
		return err
	}
	label := consent.Say("browser.atPort", "Chrome at {{.Host}}").With("Host", consent.Plain(host, 60))
	profile := consent.Profile{ID: "port " + endpoint.String(), Label: label.String(), Wording: label}
	b := driver.NewBrowser(driver.ViaDebugPort, profile, &r.counters)
	b.Slot, err = r.config.Slot(profile.ID)
	if err != nil {
		return err
	}
	if err := b.Connect(ctx, transport, nil); err != nil {
		return err
	}
	port.Found(host)
	r.put(connection{browser: b})
	r.setPortProblem("")
	<-b.Done()
	r.remove(b)
	return nil
}

// PortProblem says why the debugging port is not connected. It is empty if it is, or if the user has named none.
func (r *Registry) PortProblem() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.portProblem
}

func (r *Registry) setPortProblem(problem string) {
	r.mu.Lock()
	changed := r.portProblem != problem
	r.portProblem = problem
	r.mu.Unlock()
	if changed {
		r.config.Changed()
	}
}
