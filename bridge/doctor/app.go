package doctor

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/secret"
	"github.com/tabwarden/tabwarden/bridge/setup"
)

// Patience bounds each wait for another process.
const Patience = 10 * time.Second

func versions(theirs, ours string) string { return fmt.Sprintf("%s ≠ %s", theirs, ours) }

func (e *exam) app() {
	switch {
	case e.NoAnswer != nil:
		e.find(Broken, "The app does not answer.", e.NoAnswer.Error(), "Quit it and start it again.")
	case e.App == nil:
		e.find(Broken, "The app is not running.", string(e.Home), `Start Tabwarden, or run “tabwarden serve”.`)
	case e.App.Version != e.Version:
		e.find(Warning, "The running app has another version than this program.", versions(e.App.Version, e.Version), "Quit it and start it again.")
	default:
		e.ok("The app is running.", e.Version)
	}
	if e.App != nil && !e.App.Access {
		e.find(Warning, "Agent access is off, so every call is refused.", "", "Click the tray icon, or use the switch on Home.")
	}
	if e.DatabaseFault != nil {
		e.find(Broken, "The database cannot be used, so every call is denied.", e.DatabaseFault.Error(),
			"Restore it from a backup, or move it away to start afresh.")
	}
	if e.WriteFault != nil {
		e.find(Broken, "The database cannot be written, so every call is denied.", e.WriteFault.Error(),
			"Close any program that has it open, and check its permissions and the free space on its disk.")
	}
}

func (e *exam) port(ctx context.Context) {
	taken := func(detail string) {
		e.find(Broken, "Another program holds the port.", detail,
			"If you use mcp-chrome, disable its extension. Otherwise quit that program, or start Tabwarden with another --port.")
	}
	switch {
	case e.NoAnswer != nil: // which port it has is unknown
	case e.App == nil:
		address := net.JoinHostPort("127.0.0.1", strconv.Itoa(e.Port))
		listener, err := net.Listen("tcp", address)
		if err != nil {
			taken(err.Error())
			return
		}
		_ = listener.Close()
		e.ok("The port is free.", address)
	case !e.App.Listening:
		taken(e.App.Endpoint)
	default:
		if err := ping(ctx, e.App.Endpoint); err != nil {
			e.find(Broken, "The port is open, but does not answer.", err.Error(), "Let your firewall pass connections within this computer.")
			return
		}
		e.ok("The port answers.", e.App.Endpoint)
	}
}

func ping(ctx context.Context, endpoint string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, strings.TrimSuffix(endpoint, "/mcp")+"/ping", nil)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: Patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("/ping answered %s", response.Status)
	}
	return nil
}

func needsKeyring(c setup.Connected) bool { return c.Command != "" && c.Token == "" }

func (e *exam) keyring() {
	switch err := secret.Check(); {
	case err == nil:
		e.ok("The keyring answers.", "")
	case slices.ContainsFunc(e.connections, needsKeyring):
		e.find(Broken, "The keyring is locked or missing, and a client’s token is in it.", err.Error(),
			"Unlock it, or connect the client again to put a new token in its configuration.")
	default:
		e.find(Warning, "The keyring is locked or missing, so tokens go into clients’ configurations.", err.Error(),
			"Unlock it, or install one such as GNOME Keyring or KWallet.")
	}
}

func (e *exam) clients() {
	const again = `Connect it again, on Home or with “tabwarden client connect”.`
	if len(e.connections) == 0 {
		e.ok("No client was connected from here. One that you set up by hand is not checked.", "")
	}
	for _, c := range e.connections {
		where := c.App.Name + ": " + c.App.Config
		_, cannotRun := exec.LookPath(c.Command)
		switch {
		case c.Fault != "":
			e.find(Broken, "A client’s configuration cannot be read.", where+": "+c.Fault, "Correct that file.")
		case c.Command == "":
			e.find(Warning, "A client’s configuration no longer has an entry for this Tabwarden.", where, again)
		case cannotRun != nil:
			e.find(Broken, "A client starts Tabwarden from a place where it no longer is.", c.App.Name+": "+c.Command, again)
		default:
			if err := e.admits(c); err != nil {
				e.find(Broken, "A client has no token that works.", c.App.Name+": "+err.Error(), again)
				continue
			}
			e.ok("A client is set up.", where)
		}
	}
}

func (e *exam) admits(c setup.Connected) (err error) {
	if e.Book == nil {
		return fmt.Errorf("%s cannot be read", e.Home.Database())
	}
	if needsKeyring(c) {
		if c.Token, err = e.Book.Token(c.App.Name); err != nil {
			return err
		}
	}
	return e.Book.Check(c.Token)
}
