package bridge

import (
	"errors"
	"fmt"

	"github.com/tabwarden/tabwarden/bridge/assistant"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/pairing"
)

// What a command can ask of the running app. None grants a scope or switches access on.
const (
	CommandStatus       = "status"
	CommandStop         = "stop"
	CommandPause        = "pause"
	CommandResume       = "resume"
	CommandRaise        = "raise"
	CommandAddClient    = "client add"
	CommandRemoveClient = "client remove"
)

// A Command is a request from the command line to the running app.
type Command struct {
	Do     string `json:"do"`
	Name   string `json:"name,omitempty"`
	Origin string `json:"origin,omitempty"`
	// Version is that of the program that sends [CommandRaise].
	Version string `json:"version,omitempty"`
	// Model is for [CommandAssistantModel].
	Model assistant.Choice `json:"model,omitzero"`
	Flow  FlowCommand      `json:"flow,omitzero"`
}

// A Reply answers a [Command].
type Reply struct {
	Error  string        `json:"error,omitempty"`
	Status Status        `json:"status"`
	Token  pairing.Token `json:"token,omitzero"`
	Link   string        `json:"link,omitempty"`
	Flow   FlowReply     `json:"flow,omitzero"`
	// Progress is set, alone, in the replies that come before the last.
	Progress *library.RowsStatus `json:"progress,omitempty"`
}

// Send has the app of a home carry out a command. The error is [native.ErrNotRunning] if there is none.
func Send(dir home.Dir, c Command) (Reply, error) {
	return SendWithProgress(dir, c, func(library.RowsStatus) {})
}

// SendWithProgress is [Send] that tells how a run over rows goes.
func SendWithProgress(dir home.Dir, c Command, progress func(library.RowsStatus)) (reply Reply, err error) {
	conn, err := native.Dial(dir, native.Greeting{Role: native.RoleCommand})
	if err != nil {
		return reply, err
	}
	defer conn.Close()
	if err := conn.WriteJSON(c); err != nil {
		return reply, err
	}
	for {
		reply = Reply{}
		if err := conn.ReadJSON(&reply); err != nil {
			return reply, fmt.Errorf("the app quit before it answered: %w", err)
		}
		if reply.Progress == nil {
			break
		}
		progress(*reply.Progress)
	}
	if reply.Error != "" {
		return reply, errors.New(reply.Error)
	}
	return reply, nil
}
