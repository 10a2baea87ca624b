package server

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"sync"

	"github.com/mark3labs/mcp-go/mcp"
	mcpserver "github.com/mark3labs/mcp-go/server"

	"github.com/tabwarden/tabwarden/consent"
)

const (
	// maxSessions is how many sessions are kept that have done work, and how many that have not.
	// They are counted apart, so that a flood of new sessions does not push out one that is in use.
	maxSessions = 500
	// maxClientName is how many characters are kept of what a client calls itself.
	maxClientName = 100
)

// sessions issues the ids of Streamable HTTP sessions.
// An unverified caller's task hangs on its id, so ids cannot be guessed or made up.
type sessions struct {
	ended func(id string)
	// evict ends a session for which there is no more room.
	evict func(id string)

	mu   sync.Mutex
	live map[string]sessionUse
	uses int64
}

type sessionUse struct {
	// last is the value of sessions.uses at the session's latest request.
	last int64
	// worked is set once the session has called a tool or opened an event stream.
	worked bool
}

func (s *sessions) has(id string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, live := s.live[id]
	return live
}

// touch notes a request of a session, and reports whether the session is live.
func (s *sessions) touch(id string, works bool) bool {
	s.mu.Lock()
	use, live := s.live[id]
	if live {
		s.uses++
		s.live[id] = sessionUse{last: s.uses, worked: use.worked || works}
	}
	s.mu.Unlock()
	if live && works && !use.worked {
		s.makeRoom(true)
	}
	return live
}

// makeRoom evicts the least recently used sessions of one kind until there are few enough.
func (s *sessions) makeRoom(worked bool) {
	for id := s.surplus(worked); id != ""; id = s.surplus(worked) {
		s.evict(id)
	}
}

// surplus returns the least recently used session of one kind if there are too many, and otherwise "".
func (s *sessions) surplus(worked bool) (oldest string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	count := 0
	oldestUse := s.uses
	for id, use := range s.live {
		if use.worked != worked {
			continue
		}
		count++
		if use.last <= oldestUse {
			oldest = id
			oldestUse = use.last
		}
	}
	if count <= maxSessions {
		return ""
	}
	return oldest
}

func (s *sessions) Generate() string {
	id := rand.Text()
	s.mu.Lock()
	s.uses++
	s.live[id] = sessionUse{last: s.uses}
	s.mu.Unlock()
	s.makeRoom(false)
	return id
}

// Validate also accepts no id at all, from a client that keeps no session.
func (s *sessions) Validate(id string) (terminated bool, err error) {
	if id != "" && !s.touch(id, false) {
		return false, errors.New("unknown session")
	}
	return false, nil
}

func (s *sessions) Terminate(id string) (notAllowed bool, err error) {
	s.mu.Lock()
	_, live := s.live[id]
	delete(s.live, id)
	s.mu.Unlock()
	if live {
		s.ended(id)
	}
	return false, nil
}

// evictSession ends a session as its client would. A DELETE is the only way to make mcp-go free what it holds for one.
func (s *Server) evictSession(id string) {
	_, _ = s.sessions.Terminate(id)
	request := &http.Request{Method: http.MethodDelete, Host: "localhost", Header: http.Header{}, Body: http.NoBody}
	request.URL = &url.URL{Path: "/mcp"}
	request.Header.Set(mcpserver.HeaderKeySessionID, id)
	for _, v := range s.vocabularies() {
		v.streamable.ServeHTTP(unheard{}, request)
	}
}

// unheard is the response to a request that no client made.
type unheard struct{}

func (unheard) Header() http.Header            { return http.Header{} }
func (unheard) Write(body []byte) (int, error) { return len(body), nil }
func (unheard) WriteHeader(int)                {}

// trimInitialize drops what mcp-go would keep for the life of a session, at any size, and Tabwarden never reads.
func trimInitialize(_ context.Context, _ any, r *mcp.InitializeRequest) {
	r.Params.ClientInfo = mcp.Implementation{Name: consent.Plain(r.Params.ClientInfo.Name, maxClientName)}
	r.Params.Capabilities = mcp.ClientCapabilities{}
}
