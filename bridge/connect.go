package bridge

import (
	"errors"
	"strconv"

	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/secret"
	"github.com/tabwarden/tabwarden/bridge/setup"
)

// CommandConnectClient asks the running app for a working token for a name.
const CommandConnectClient = "client connect"

// tokenToCome stands for a token in a change that is only shown.
const tokenToCome = "(a new token)"

// LaunchOf says how other programs start the app of a home.
func LaunchOf(dir home.Dir, port int) setup.Launch {
	if port == DefaultPort {
		return setup.Launch{Home: dir}
	}
	return setup.Launch{Home: dir, Flags: []string{"--port", strconv.Itoa(port)}}
}

// Propose returns the connection of a client, for showing. It asks the keyring whether it will hold the token.
func Propose(launch setup.Launch, app setup.App) setup.Connection {
	c := setup.Connection{Launch: launch, App: app}
	if secret.Check() != nil {
		c.Token = tokenToCome
	}
	return c
}

// Written is the outcome of [Connect].
type Written struct {
	// Backup is empty if the file was new or did not change.
	Backup      string
	TokenInFile bool
}

// Connect has renew pair the client, and writes its configuration. A file that cannot be edited pairs nobody.
func Connect(c setup.Connection, renew func(name string) (pairing.Token, error)) (Written, error) {
	if _, err := c.Plan(); err != nil {
		return Written{}, err
	}
	token, err := renew(c.App.Name)
	if err != nil {
		return Written{}, err
	}
	c.Token = outsideKeyring(token)
	backup, err := c.Write()
	return Written{backup, c.Token != ""}, errors.Join(err, setup.NoteSession(c.Home))
}

// Snippet has renew pair a client, and returns a configuration to paste into it.
func Snippet(launch setup.Launch, name string, renew func(name string) (pairing.Token, error)) (string, error) {
	token, err := renew(name)
	if err != nil {
		return "", err
	}
	snippet, err := launch.Snippet(name, outsideKeyring(token))
	return snippet, errors.Join(err, setup.NoteSession(launch.Home))
}

func outsideKeyring(token pairing.Token) string {
	if token.Warning != "" {
		return token.Value
	}
	return ""
}

// Launch says how other programs start this app.
func (a *App) Launch() setup.Launch { return LaunchOf(a.options.Home, a.options.Port) }

// RenewToken returns a working token for a name, pairing the client if need be.
func (a *App) RenewToken(name string) (pairing.Token, error) {
	defer a.watchers.notify()
	return a.book.Renew(name)
}
