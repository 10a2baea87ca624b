package bridge

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mark3labs/mcp-go/mcp"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// TourClient is the id of the client that makes a newcomer's first call. It is paired only while the tour lasts.
const TourClient = "tour"

// ErrTourDenied is returned when the user denied the tour's call.
var ErrTourDenied = errors.New("the call was denied")

// A Glimpse is what the tour's call returned.
type Glimpse struct {
	TabCount int    `json:"tabCount"`
	Title    string `json:"title"`
	URL      string `json:"url"`
}

// TourTabs asks to list the user's tabs.
func (a *App) TourTabs(ctx context.Context) (Glimpse, error) {
	return a.tour(ctx, "get_windows_and_tabs", map[string]any{})
}

// TourCleanBrowser asks to open an address in the clean browser, which stays until [App.EndTour].
func (a *App) TourCleanBrowser(ctx context.Context, address string) (Glimpse, error) {
	return a.tour(ctx, "chrome_navigate", map[string]any{"url": address, "isolated": true})
}

// EndTour unpairs the tour's client, which ends all that it was allowed.
func (a *App) EndTour() error {
	clients, err := a.store.Clients()
	if err != nil || !slices.ContainsFunc(clients, func(c store.Client) bool { return c.ID == TourClient }) {
		return err
	}
	defer a.watchers.notify()
	a.gate.EndClient(TourClient)
	return errors.Join(a.store.DeleteClient(TourClient), a.gate.Forget(TourClient))
}

// tour makes one call as any stdio client does, so it is asked for and logged like theirs, and needs no port.
func (a *App) tour(ctx context.Context, tool string, arguments map[string]any) (seen Glimpse, err error) {
	token, err := a.book.Admit(TourClient, "Tabwarden’s tour")
	if err != nil {
		return seen, err
	}
	conn, err := native.Dial(a.options.Home, native.Greeting{Role: native.RoleStdio, Token: token})
	if err != nil {
		return seen, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	var refusal string
	if err := conn.ReadJSON(&refusal); err != nil || refusal != "" {
		return seen, fmt.Errorf("the app refused its own client: %w", cmp.Or(err, errors.New(refusal)))
	}
	hello := mcp.InitializeParams{ProtocolVersion: "2025-11-25", ClientInfo: mcp.Implementation{Name: "tour", Version: Version}}
	if _, err := request(conn, mcp.MethodInitialize, hello); err != nil {
		return seen, err
	}
	for {
		result, err := request(conn, mcp.MethodToolsCall, mcp.CallToolParams{Name: tool, Arguments: arguments})
		if err != nil {
			return seen, err
		}
		code, words, _ := strings.Cut(result.Content[0].Text, ": ")
		switch {
		case !result.IsError:
			err = json.Unmarshal([]byte(result.Content[0].Text), &seen)
			return seen, err
		case code == string(fault.Denied):
			return seen, ErrTourDenied
		case code != string(fault.ApprovalPending): // a newcomer may well read the dialog for longer than a call is held
			return seen, errors.New(words)
		}
	}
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
		switch err = conn.ReadJSON(&reply); {
		case reply.Error != nil:
			err = errors.New(reply.Error.Message)
		case reply.Result != nil:
			return *reply.Result, nil
		}
	}
	return toolResult{}, err
}
