// Package server speaks MCP to clients, and finds out who is calling.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"sync"
	"time"

	mcpserver "github.com/mark3labs/mcp-go/server"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/internal/listen"
	"github.com/tabwarden/tabwarden/bridge/server/internal/ongoing"
	"github.com/tabwarden/tabwarden/bridge/tools"
	"github.com/tabwarden/tabwarden/bridge/tools/devtools"
	"github.com/tabwarden/tabwarden/consent"
)

// MaxRequest is the most bytes that one request may have.
const MaxRequest = 32 << 20

// ToolsDevTools names chrome-devtools-mcp's vocabulary, in paths and for "tabwarden stdio".
const ToolsDevTools = "devtools"

// ToolsCompact names the same tools as on /mcp, with a short list and with results worded for a model.
const ToolsCompact = "compact"

// A session is forgotten after this long, so that clients that left without a word do not pile up.
const sessionLife = 72 * time.Hour

// A Doorman knows who may call.
type Doorman interface {
	// Verify returns the paired client that a token belongs to. For a wrong token the error is pairing.ErrUnknownToken.
	Verify(token string) (consent.Client, error)
	// Allows reports whether pages of a web origin may call, and notes those that may not.
	Allows(origin string) bool
	SessionEnded(session string)
}

// Config is what a server needs.
type Config struct {
	Version string
	Hub     *browser.Hub
	// Gate says whether a task has ended, after which the result of a long call is no longer given out.
	Gate    *consent.Gate
	Doorman Doorman
	Flows   *library.Library
	// PlainNames reports whether the paired client with an id is listed flows with no dot in their names.
	PlainNames func(clientID string) bool
	// PairedOnly, if set, reports whether a caller without a token is kept from learning which flows there are.
	PairedOnly func() bool
	// Assistant serves /assistant and all below it.
	Assistant http.Handler
	// Changed is called when the list of clients changes.
	Changed func()
}

// A Server serves MCP over HTTP and to "tabwarden stdio".
type Server struct {
	config     Config
	vocabulary // Tabwarden's own
	compact    vocabulary
	devtools   vocabulary
	sessions   *sessions
	roster     *roster
	ongoing    *ongoing.Calls // of the compact route
	calls      sync.RWMutex   // read-locked by each running call
	running    sync.Map       // the *context.CancelFunc of each, to its session
	listedOn   sync.Map       // a paired client's id, to whether its last list was one that never has a dot in a name

	mu   sync.Mutex
	http *http.Server
	port int
}

// New returns a server that does not listen yet.
func New(c Config) *Server {
	s := &Server{config: c, roster: newRoster(c.Changed), ongoing: ongoing.New(c.Gate)}
	s.sessions = &sessions{ended: s.endSession, evict: s.evictSession, live: map[string]sessionUse{}}
	own := tools.With(c.Flows)
	s.vocabulary = s.newVocabulary(own, instructions, nil)
	s.compact = s.newVocabulary(tools.Compact(own, c.Flows), compactInstructions, nil)
	s.devtools = s.newVocabulary(devtools.All(), devtools.Instructions, devtools.Vocabulary())
	return s
}

func (s *Server) vocabularies() []vocabulary {
	return []vocabulary{s.vocabulary, s.compact, s.devtools}
}

// Listen opens a loopback port, unless one is open, and returns its number.
func (s *Server) Listen(port int) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.http != nil {
		return s.port, nil
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if errors.Is(err, errPortTaken) {
		return 0, fmt.Errorf("port %d is taken by another program. If you use mcp-chrome, its extension holds this port: "+
			"disable that extension and try again, or choose another port with --port", port)
	} else if err != nil {
		return 0, fmt.Errorf("cannot open port %d: %w", port, err)
	}
	s.port = listener.Addr().(*net.TCPAddr).Port
	handler := s.guard(s.port, limitValues(s.routes()))
	s.http = &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second, ConnContext: withConnection}
	go func() {
		if err := s.http.Serve(listen.Persistently(listener)); !errors.Is(err, http.ErrServerClosed) {
			slog.Error("the endpoint stopped", "error", err)
		}
	}()
	return s.port, nil
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /ping", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"status":"ok","message":"pong"}`)
	})
	mux.Handle("/assistant", s.config.Assistant)
	mux.Handle("/assistant/", s.config.Assistant)
	s.route(mux, s.vocabulary, "")
	s.route(mux, s.compact, "/"+ToolsCompact)
	s.route(mux, s.devtools, "/"+ToolsDevTools)
	return mux
}

// route serves a vocabulary over both transports, at paths that end in suffix.
func (s *Server) route(mux *http.ServeMux, v vocabulary, suffix string) {
	sse := mcpserver.NewSSEServer(v.mcp,
		mcpserver.WithMessageEndpoint("/messages"+suffix),
		mcpserver.WithKeepAliveInterval(20*time.Second),
		mcpserver.WithSSEMaxRequestBodyBytes(MaxRequest))
	mux.Handle("/mcp"+suffix, s.identify(v.streamable))
	mux.Handle("GET /mcp"+suffix, s.identify(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.stream(v, w, r) })))
	mux.Handle("GET /sse"+suffix, s.identify(sse.SSEHandler()))
	mux.Handle("POST /messages"+suffix, s.identify(sse.MessageHandler()))
}

// stream serves a session's event stream. Left to itself, mcp-go opens one for any id at all.
func (s *Server) stream(v vocabulary, w http.ResponseWriter, r *http.Request) {
	switch id := r.Header.Get(mcpserver.HeaderKeySessionID); {
	case id == "":
		w.Header().Set("Allow", "POST")
		http.Error(w, "This is Tabwarden's MCP endpoint. Give its address to an AI client.", http.StatusMethodNotAllowed)
	case !s.sessions.touch(id, true):
		http.Error(w, "Unknown session. Initialize again.", http.StatusNotFound)
	default:
		defer s.roster.hold(id)()
		v.streamable.ServeHTTP(w, r)
	}
}

// cancelCalls cancels the running calls of the sessions that match.
func (s *Server) cancelCalls(matches func(session string) bool) {
	s.running.Range(func(cancel, session any) bool {
		if matches(session.(string)) {
			(*cancel.(*context.CancelFunc))()
		}
		return true
	})
}

func (s *Server) endSession(id string) {
	s.cancelCalls(func(session string) bool { return session == id })
	s.roster.leave(id)
	s.config.Doorman.SessionEnded(id)
	s.config.Hub.EndSession(id)
}

// Clients names the clients that are connected or have called lately.
func (s *Server) Clients() (labels []string) {
	for _, label := range s.ClientWordings() {
		labels = append(labels, label.String())
	}
	return labels
}

// ClientWordings is [Server.Clients] as messages.
func (s *Server) ClientWordings() []consent.Message { return s.roster.labels() }

// Close ends all sessions. Calls that have been cancelled get a moment to say so and to record their outcome.
func (s *Server) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	idle := make(chan struct{})
	go func() {
		s.calls.Lock()
		defer s.calls.Unlock()
		close(idle)
	}()
	select {
	case <-idle:
	case <-ctx.Done():
	}
	s.cancelCalls(func(string) bool { return true })
	for _, v := range s.vocabularies() {
		_ = v.streamable.Shutdown(ctx)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.http != nil {
		_ = s.http.Shutdown(ctx)
		_ = s.http.Close()
	}
}
