package bridge

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/tabwarden/tabwarden/bridge/assistant"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/consent"
)

// What a command can ask of the running app. None grants a scope or switches access on.
const (
	CommandStatus       = "status"
	CommandStop         = "stop"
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
}

// Send has the app of a home carry out a command. The error is [native.ErrNotRunning] if there is none.
func Send(dir home.Dir, c Command) (reply Reply, err error) {
	conn, err := native.Dial(dir, native.Greeting{Role: native.RoleCommand})
	if err != nil {
		return reply, err
	}
	defer conn.Close()
	if err := conn.WriteJSON(c); err != nil {
		return reply, err
	}
	if err := conn.ReadJSON(&reply); err != nil {
		return reply, fmt.Errorf("the app quit before it answered: %w", err)
	}
	if reply.Error != "" {
		return reply, errors.New(reply.Error)
	}
	return reply, nil
}

func (a *App) accept() {
	for {
		stream, err := a.socket.Accept()
		if err != nil {
			if a.ctx.Err() == nil {
				slog.Error("browsers and stdio clients cannot connect until Tabwarden is started again", "error", err)
			}
			return
		}
		a.work.Go(func() { a.greet(native.NewConn(stream)) })
	}
}

func (a *App) greet(conn *native.Conn) {
	ctx, cancel := context.WithCancel(a.ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	var greeting native.Greeting
	if conn.ReadJSON(&greeting) != nil {
		return
	}
	switch greeting.Role {
	case native.RoleRelay:
		a.hub.ServeRelay(ctx, conn)
	case native.RoleStdio:
		a.server.ServeStdio(ctx, conn, greeting.Token)
	case native.RoleDevTools:
		a.server.ServeDevToolsStdio(ctx, conn, greeting.Token)
	case native.RoleCommand:
		var c Command
		if conn.ReadJSON(&c) != nil {
			return
		}
		go func() { // a command that is interrupted takes its prompt with it
			_, _ = conn.Read()
			cancel()
		}()
		var reply Reply
		if err := a.obey(ctx, c, &reply); err != nil {
			reply.Error = err.Error()
		}
		reply.Status = a.Status()
		_ = conn.WriteJSON(reply)
	}
}

func (a *App) obey(ctx context.Context, c Command, reply *Reply) (err error) {
	switch c.Do {
	case CommandStatus:
	case CommandImportFlows, CommandPublishFlow, CommandDeleteFlow, CommandRunFlow:
		reply.Flow, err = a.obeyAboutFlows(ctx, c)
	case CommandStop:
		a.Stop()
	case CommandRaise:
		a.startedAgainAs(c.Version)
		if a.options.Raise == nil {
			return errors.New(`"tabwarden serve" is running with this home; quit it, or choose another --home`)
		}
		a.options.Raise()
	case CommandQuit:
		if a.options.Quit == nil {
			return errors.New("this app cannot be told to quit")
		}
		a.options.Quit()
	case CommandConnectClient:
		reply.Token, err = a.connectOnCommand(ctx, c)
	case CommandAddClient:
		reply.Token, err = a.pairOnCommand(ctx, c)
	case CommandAssistantLink:
		reply.Link, err = a.linkOnCommand(ctx, c)
	case CommandAssistantModel:
		return a.modelOnCommand(ctx, c)
	case CommandRemoveClient:
		client, err := a.book.Find(c.Name)
		if err != nil {
			return err
		}
		return a.RemoveClient(client)
	default:
		return fmt.Errorf("the running app, version %s, does not know the command %q; restart it", Version, c.Do)
	}
	return err
}

func (a *App) pairOnCommand(ctx context.Context, c Command) (none pairing.Token, err error) {
	if err := a.book.CheckName("", c.Name); err != nil {
		return none, err
	}
	action := "Pair a new client named " + consent.Quote(c.Name, 40)
	if c.Origin != "" {
		origin, err := pairing.WebOrigin(c.Origin)
		if err != nil {
			return none, err
		}
		action += ", and let pages on " + origin + " call Tabwarden"
	}
	if err := a.confirm(ctx, c.Do, action); err != nil {
		return none, err
	}
	return a.Pair(c.Name, c.Origin)
}

// confirm asks the user about a command that widens access.
func (a *App) confirm(ctx context.Context, command, action string) error {
	err := a.gate.Confirm(ctx, command, action)
	if refusal, ok := errors.AsType[*consent.Refusal](err); ok {
		return errors.New("denied: " + refusal.Reason())
	}
	return err
}
