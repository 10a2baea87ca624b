package server

import (
	"context"
	"log/slog"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"

	"github.com/tabwarden/tabwarden/bridge/tools"
)

// flowTools returns the published flows as a caller sees them. They are read from the store at each listing, so that none is ever stale.
func (s *Server) flowTools(ctx context.Context, compact bool) []mcp.Tool {
	if s.config.PairedOnly != nil && s.config.PairedOnly() && !caller(ctx).Paired() {
		return nil
	}
	published, err := s.config.Flows.Published()
	if err != nil {
		slog.Warn("cannot list the flows", "error", err)
	}
	_, onStdio := mcpserver.ClientSessionFromContext(ctx).(*stdioSession)
	if caller(ctx).Paired() {
		s.listedOn.Store(caller(ctx).ID, onStdio || compact)
	}
	plain := onStdio || s.config.PlainNames(caller(ctx).ID)
	definitions := make([]mcp.Tool, len(published))
	for i, f := range published {
		if compact {
			definitions[i] = tools.CompactFlowDefinition(f)
		} else {
			definitions[i] = tools.FlowDefinition(f, plain)
		}
	}
	return definitions
}

// ListedOnStdio reports whether a paired client last listed the tools over stdio, or on the compact route,
// which also has no dot in a name. Known is false until it has listed them.
func (s *Server) ListedOnStdio(clientID string) (onStdio, known bool) {
	value, known := s.listedOn.Load(clientID)
	return value == true, known
}

// ToolsChanged tells the clients to list the tools again.
func (s *Server) ToolsChanged() {
	s.mcp.SendNotificationToAllClients(mcp.MethodNotificationToolsListChanged, nil)
	s.compact.mcp.SendNotificationToAllClients(mcp.MethodNotificationToolsListChanged, nil)
}
