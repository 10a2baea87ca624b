package native

import (
	"errors"
	"fmt"
	"time"

	"github.com/tabwarden/tabwarden/bridge/home"
)

// The roles in which a process dials the app.
const (
	RoleRelay   = "relay"
	RoleCommand = "command"
	RoleStdio   = "stdio"
	// RoleCompact is a stdio client of the compact route.
	RoleCompact = "stdio compact"
	// RoleDevTools is a stdio client that speaks chrome-devtools-mcp's vocabulary.
	RoleDevTools = "stdio devtools"
)

// A Greeting is the first frame on a connection to the app.
type Greeting struct {
	Role  string `json:"role"`
	Token string `json:"token,omitempty"` // of a stdio client
	// Shell is set by "tabwarden call", which connects anew for each call.
	Shell bool `json:"shell,omitempty"`
}

// ErrNotRunning is returned by [Dial] when no app listens in the home.
var ErrNotRunning = errors.New("Tabwarden is not running")

// greetingLimit ends a write to a named pipe that nobody reads. Wine can connect to such a one while the app starts.
const greetingLimit = 3 * time.Second

// Dial connects to the app of a home and greets it.
func Dial(dir home.Dir, greeting Greeting) (*Conn, error) {
	stream, err := dial(dir)
	if err != nil {
		return nil, fmt.Errorf("%w (%w)", ErrNotRunning, err)
	}
	conn := NewConn(stream)
	_ = stream.SetWriteDeadline(time.Now().Add(greetingLimit))
	if err := conn.WriteJSON(greeting); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	_ = stream.SetWriteDeadline(time.Time{})
	return conn, nil
}
