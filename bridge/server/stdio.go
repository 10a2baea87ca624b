package server

import (
	"context"

	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/consent"
)

// ServeStdio serves one "tabwarden stdio" process until it hangs up. The connection is one session.
// The first frame sent is a JSON string: empty, or why the token is refused. If the token stops working later,
// the last frame is such a string too, and no request that is unanswered by then has been run.
func (s *Server) ServeStdio(ctx context.Context, conn *native.Conn, token string) {
	s.serveStdio(ctx, conn, token, s.vocabulary)
}

// ServeCompactStdio is [Server.ServeStdio] for the compact route.
func (s *Server) ServeCompactStdio(ctx context.Context, conn *native.Conn, token string) {
	s.serveStdio(ctx, conn, token, s.compact)
}

type shellKey struct{}

// InShell marks the context of a connection from "tabwarden call". All such calls of a paired client share one current tab.
func InShell(ctx context.Context) context.Context { return context.WithValue(ctx, shellKey{}, true) }

// ServeDevToolsStdio is [Server.ServeStdio] with chrome-devtools-mcp's vocabulary.
func (s *Server) ServeDevToolsStdio(ctx context.Context, conn *native.Conn, token string) {
	s.serveStdio(ctx, conn, token, s.devtools)
}

func (s *Server) serveStdio(ctx context.Context, conn *native.Conn, token string, v vocabulary) {
	// The token is checked for each message, as over HTTP, so that withdrawing it takes effect at once.
	identify := func() (consent.Client, error) {
		if token == "" {
			return consent.Client{}, nil
		}
		return s.config.Doorman.Verify(token)
	}
	if _, err := identify(); err != nil {
		_ = conn.WriteJSON(tokenRefusal(err))
		return
	}
	session := newStdioSession(conn)
	if conn.WriteJSON("") != nil || v.mcp.RegisterSession(ctx, session) != nil {
		return
	}
	defer v.mcp.UnregisterSession(ctx, session.id)
	defer s.roster.hold(session.id)()
	ctx, stop := session.begin(v.mcp.WithContext(ctx, session))
	defer stop()
	for {
		message, err := conn.Read()
		if err != nil {
			return
		}
		client, err := identify()
		if err != nil {
			stop()
			dismiss(conn, tokenRefusal(err))
			return
		}
		if hasTooManyValues(message) {
			_ = conn.WriteJSON(refuseValues(message))
			continue
		}
		session.dispatch(context.WithValue(ctx, clientKey{}, client), v.mcp, message)
	}
}

// dismiss tells the front why it is no longer served, and waits for it to hang up.
// Hanging up first could make the front's next write fail before it has read the reason.
func dismiss(conn *native.Conn, refusal string) {
	err := conn.WriteJSON(refusal)
	for err == nil {
		_, err = conn.Read()
	}
}
