// Package tour is the client that makes a newcomer's first call. It calls as any stdio client does,
// so it is asked about and logged like one, and needs no port.
package tour

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/pairing"
)

// ClientID is the id that the tour is paired under.
const ClientID = "tour"

// ErrDenied is returned when the user denied the call.
var ErrDenied = errors.New("the call was denied")

// A Client calls the running app of a home.
type Client struct {
	Home    home.Dir
	Book    pairing.Book
	Version string
}

// Call pairs the client, calls one tool, and decodes its result into result.
func (c Client) Call(ctx context.Context, tool string, arguments map[string]any, result any) error {
	token, err := c.Book.Admit(ClientID, "Tabwarden’s tour")
	if err != nil {
		return err
	}
	conn, err := native.Dial(c.Home, native.Greeting{Role: native.RoleStdio, Token: token})
	if err != nil {
		return err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if err := c.initialize(conn); err != nil {
		return err
	}
	for {
		answer, err := request(conn, mcp.MethodToolsCall, mcp.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil {
			return err
		}
		if !answer.IsError {
			return json.Unmarshal([]byte(answer.Content[0].Text), result)
		}
		failure := fault.Parse(answer.Content[0].Text)
		switch fault.CodeOf(failure) {
		case fault.ApprovalPending: // a newcomer may well read the dialog for longer than a call is held
		case fault.Denied:
			return ErrDenied
		default:
			return errors.New(fault.ForUser(failure))
		}
	}
}

func (c Client) initialize(conn *native.Conn) error {
	var refusal string
	if err := conn.ReadJSON(&refusal); err != nil || refusal != "" {
		return fmt.Errorf("the app refused its own client: %w", cmp.Or(err, errors.New(refusal)))
	}
	_, err := request(conn, mcp.MethodInitialize, mcp.InitializeParams{
		ProtocolVersion: "2025-11-25",
		ClientInfo:      mcp.Implementation{Name: "tour", Version: c.Version},
	})
	return err
}

type toolResult struct {
	IsError bool
	Content [1]struct{ Text string }
}

func request(conn *native.Conn, method mcp.MCPMethod, params any) (toolResult, error) {
	err := conn.WriteJSON(map[string]any{"jsonrpc": mcp.JSONRPC_VERSION, "id": 1, "method": method, "params": params})
	for err == nil {
		var reply struct {
			Result *toolResult
			Error  *struct{ Message string }
		}
		err = conn.ReadJSON(&reply)
		switch {
		case reply.Error != nil:
			err = errors.New(reply.Error.Message)
		case reply.Result != nil:
			return *reply.Result, nil
		}
	}
	return toolResult{}, err
}
