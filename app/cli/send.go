package cli

import (
	"errors"
	"time"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// How long an app may take to open its socket, and how often that is tried.
const (
	startDeadline = 20 * time.Second
	startPoll     = 25 * time.Millisecond
)

var errNotRunning = errors.New(`the app is not running; start it with "tabwarden" or "tabwarden serve"`)

func (c *cli) sendToRunning(command bridge.Command) (bridge.Reply, error) {
	reply, err := bridge.Send(c.home, command)
	if errors.Is(err, native.ErrNotRunning) {
		err = errNotRunning
	}
	return reply, err
}

// sendToStarting is for an app that holds the home but may not have opened its socket yet.
func (c *cli) sendToStarting(command bridge.Command) (bridge.Reply, error) {
	for deadline := time.Now().Add(startDeadline); ; time.Sleep(startPoll) {
		if reply, err := bridge.Send(c.home, command); !errors.Is(err, native.ErrNotRunning) || time.Now().After(deadline) {
			return reply, err
		}
	}
}

// change has the running app carry out a command. If none runs, it holds the home and lends its database instead.
func (c *cli) change(command bridge.Command, offline func(*store.Store) (bridge.Reply, error)) (reply bridge.Reply, err error) {
	unlock, err := c.home.Lock()
	if errors.Is(err, home.ErrRunning) {
		return c.sendToStarting(command)
	} else if err != nil {
		return reply, err
	}
	defer unlock()
	err = c.withStore(func(s *store.Store) error {
		reply, err = offline(s)
		return err
	})
	return reply, err
}
