package server

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"sync"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/mcp"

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
	session := &stdioSession{id: rand.Text(), notifications: make(chan mcp.JSONRPCNotification, 32)}
	if conn.WriteJSON("") != nil || v.mcp.RegisterSession(ctx, session) != nil {
		return
	}
	defer v.mcp.UnregisterSession(ctx, session.id)
	defer s.roster.hold(session.id)()
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(v.mcp.WithContext(ctx, session))
	defer cancel()
	go session.forward(ctx, conn)
	for {
		message, err := conn.Read()
		if err != nil {
			return
		}
		client, err := identify()
		if err != nil {
			cancel()
			running.Wait()
			dismiss(conn, tokenRefusal(err))
			return
		}
		if hasTooManyValues(message) {
			_ = conn.WriteJSON(refuseValues(message))
			continue
		}
		handle := func() {
			if reply := v.mcp.HandleMessage(context.WithValue(ctx, clientKey{}, client), message); reply != nil {
				_ = conn.WriteJSON(reply)
			}
		}
		var head struct{ Method mcp.MCPMethod }
		if json.Unmarshal(message, &head) == nil && head.Method == mcp.MethodInitialize {
			handle() // before whatever a script has piped in behind it
		} else {
			running.Go(handle)
		}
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

// A stdioSession implements mcp-go's SessionWithClientInfo.
type stdioSession struct {
	id            string
	notifications chan mcp.JSONRPCNotification
	initialized   atomic.Bool
	info          atomic.Value
	capabilities  atomic.Value
}

func (s *stdioSession) forward(ctx context.Context, conn *native.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case n := <-s.notifications:
			_ = conn.WriteJSON(n)
		}
	}
}

func (s *stdioSession) SessionID() string                                   { return s.id }
func (s *stdioSession) Initialize()                                         { s.initialized.Store(true) }
func (s *stdioSession) Initialized() bool                                   { return s.initialized.Load() }
func (s *stdioSession) NotificationChannel() chan<- mcp.JSONRPCNotification { return s.notifications }
func (s *stdioSession) SetClientInfo(info mcp.Implementation)               { s.info.Store(info) }
func (s *stdioSession) SetClientCapabilities(c mcp.ClientCapabilities)      { s.capabilities.Store(c) }

func (s *stdioSession) GetClientInfo() mcp.Implementation {
	info, _ := s.info.Load().(mcp.Implementation)
	return info
}

func (s *stdioSession) GetClientCapabilities() mcp.ClientCapabilities {
	capabilities, _ := s.capabilities.Load().(mcp.ClientCapabilities)
	return capabilities
}
