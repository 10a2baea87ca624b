package server

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"sync"
	"sync/atomic"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"

	"github.com/tabwarden/tabwarden/bridge/native"
)

// A stdioSession runs the requests of one connection, and writes what they cause in order.
// It implements mcp-go's SessionWithClientInfo. The front keeps what concerns a cancelled request from the client.
type stdioSession struct {
	id            string
	conn          *native.Conn
	notifications chan mcp.JSONRPCNotification
	replies       chan stdioReply
	running       sync.WaitGroup
	cancels       sync.Map // the id of each running request, to its context.CancelFunc
	// shookHands is set for a client of a revision before 2026-07-28, which hears of changes without subscribing.
	shookHands atomic.Bool
	// subscribers holds the ids of the subscriptions to the list of tools. Only the writer uses it.
	subscribers map[string]any

	initialized  atomic.Bool
	info         atomic.Value
	capabilities atomic.Value
}

type stdioReply struct {
	id      string
	message mcp.JSONRPCMessage
}

func newStdioSession(conn *native.Conn) *stdioSession {
	return &stdioSession{
		id:            rand.Text(),
		conn:          conn,
		notifications: make(chan mcp.JSONRPCNotification, 32),
		replies:       make(chan stdioReply),
		subscribers:   map[string]any{},
	}
}

// begin starts the writer, and returns the context for requests. Stop cancels them, and waits until they are answered.
func (s *stdioSession) begin(parent context.Context) (ctx context.Context, stop func()) {
	var writer sync.WaitGroup
	writer.Go(s.write)
	ctx, cancel := context.WithCancel(parent)
	return ctx, sync.OnceFunc(func() {
		cancel()
		s.running.Wait()
		close(s.replies)
		writer.Wait()
	})
}

// dispatch starts to handle a message. A request can be cancelled from the moment that this returns,
// whereas mcp-go knows of it only once its goroutine runs.
func (s *stdioSession) dispatch(connected context.Context, server *mcpserver.MCPServer, message []byte) {
	var head struct {
		ID     mcp.RequestId
		Method mcp.MCPMethod
		Params struct{ RequestID mcp.RequestId }
	}
	_ = json.Unmarshal(message, &head) // mcp-go reports what is wrong with it
	if head.Method == mcp.MethodNotificationCancelled {
		if cancel, isRunning := s.cancels.Load(head.Params.RequestID.String()); isRunning {
			cancel.(context.CancelFunc)()
		}
	}
	id := head.ID.String()
	ctx, cancel := context.WithCancel(connected)
	_, isTaken := s.cancels.LoadOrStore(id, cancel)
	handle := func() {
		defer cancel()
		reply := server.HandleMessage(ctx, message)
		if !isTaken {
			s.cancels.Delete(id)
		}
		// A subscription that ends with the connection stays unanswered, so that the front takes it to the next app.
		outlivesApp := head.Method == mcp.MethodSubscriptionsListen && connected.Err() != nil
		if reply != nil && !outlivesApp {
			s.replies <- stdioReply{id, reply}
		}
	}
	if head.Method == mcp.MethodInitialize {
		s.shookHands.Store(true)
		handle() // before whatever a script has piped in behind it
	} else {
		s.running.Go(handle)
	}
}

func (s *stdioSession) write() {
	for {
		select {
		case n := <-s.notifications:
			s.notify(n)
		case reply, open := <-s.replies:
			if !open {
				return
			}
			for range len(s.notifications) { // what a request has caused goes before its reply
				s.notify(<-s.notifications)
			}
			delete(s.subscribers, reply.id)
			_ = s.conn.WriteJSON(reply.message)
		}
	}
}

// notify writes a notification. A change to the list of tools goes once to each subscription, with its id.
func (s *stdioSession) notify(n mcp.JSONRPCNotification) {
	if filter, _ := n.Params.AdditionalFields["notifications"].(mcp.SubscriptionFilter); filter.ToolsListChanged {
		id := n.Params.Meta[mcp.MetaKeySubscriptionID] // this is the acknowledgement of a subscription
		s.subscribers[mcp.NewRequestId(id).String()] = id
	}
	if n.Method != mcp.MethodNotificationToolsListChanged {
		_ = s.conn.WriteJSON(n)
		return
	}
	if s.shookHands.Load() && len(s.subscribers) == 0 {
		_ = s.conn.WriteJSON(n)
	}
	for _, id := range s.subscribers {
		n.Params.Meta = map[string]any{mcp.MetaKeySubscriptionID: id}
		_ = s.conn.WriteJSON(n)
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
