// Package assistant serves the assistant's page, pairs it, keeps its chats, and passes its requests on to a model.
// It has no way to a browser: the page calls /mcp like any other client.
package assistant

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/tabwarden/tabwarden/bridge/assistant/internal/chats"
	"github.com/tabwarden/tabwarden/bridge/assistant/internal/markdown"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/internal/download"
	"github.com/tabwarden/tabwarden/bridge/internal/parts"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/search"
)

// ClientID is the assistant's id among the paired clients.
const ClientID = "assistant"

// Config is what the assistant needs of the app.
type Config struct {
	// Verify returns the id of the client that has a token. For a wrong token the error is pairing.ErrUnknownToken.
	Verify func(token string) (id string, err error)
	// Pair returns a new token for the assistant. The one before stops working.
	Pair func() (string, error)
	// Stop withdraws the assistant's dialogs and ends its task.
	Stop func()
	// Settings returns the model, which is zero if there is none, and the theme.
	Settings func() (model Model, theme string)
	// Key reads the model's key from the keyring.
	Key func(Model) (string, error)
	// NextStop returns a channel that is closed when the assistant is next stopped.
	NextStop func() <-chan struct{}
	// Language returns the tag of the language that the user chose, or "" to follow the browser.
	Language func() string
	// Parts are the model and the runtimes that run in the browser.
	Parts parts.Live
	// Chats is the folder of the chats. Embedder, which may be nil, lets their documents be searched by meaning.
	Chats    string
	Embedder search.Embedder
	// Life ends when the app quits.
	Life context.Context
}

// withDefaults fills in what a caller that wants only the page and the model's proxy leaves out.
func (c Config) withDefaults() Config {
	if c.Life == nil {
		c.Life = context.Background()
	}
	if c.Language == nil {
		c.Language = func() string { return "" }
	}
	if c.NextStop == nil {
		c.NextStop = func() <-chan struct{} { return nil }
	}
	if c.Parts.Job == nil {
		c.Parts.Job = download.NewJob(c.Life, new(sync.WaitGroup), func() {})
	}
	return c
}

// A Service is the handler of /assistant and all below it.
type Service struct {
	http.Handler
	config Config
	codes  codes
	chats  *chats.Store
}

// New returns the service.
func New(c Config) *Service {
	c = c.withDefaults()
	s := &Service{config: c, chats: chats.NewStore(c.Life, c.Chats, c.Embedder)}
	mux := http.NewServeMux()
	routeFiles(mux)
	mux.HandleFunc("POST /assistant/pair", s.pair)
	for route, handler := range map[string]http.HandlerFunc{
		"GET /assistant/settings":                              s.settings,
		"GET /assistant/abilities":                             s.abilities,
		"POST /assistant/chat":                                 s.chat,
		"POST /assistant/markdown":                             parseMarkdown,
		"POST /assistant/stop":                                 func(http.ResponseWriter, *http.Request) { c.Stop() },
		"GET /assistant/next-stop":                             s.awaitStop,
		"PUT /assistant/download/{part}":                       s.startDownload,
		"DELETE /assistant/download":                           s.cancelDownload,
		"GET /assistant/parts/model":                           s.serveModel,
		"GET /assistant/parts/{runtime}":                       s.serveRuntime,
		"GET /assistant/chats":                                 s.listChats,
		"GET /assistant/chats/{chat}":                          s.inChat(loadChat),
		"PUT /assistant/chats/{chat}":                          s.inChat(saveChat),
		"DELETE /assistant/chats/{chat}":                       s.inChat(deleteChat),
		"POST /assistant/chats/{chat}/search":                  s.inChat(searchDocuments),
		"GET /assistant/chats/{chat}/documents":                s.inChat(listDocuments),
		"PUT /assistant/chats/{chat}/documents/{name}":         s.inChat(addDocument),
		"DELETE /assistant/chats/{chat}/documents/{name}":      s.inChat(removeDocument),
		"GET /assistant/chats/{chat}/documents/{name}/{index}": s.inChat(serveDocumentFile),
	} {
		mux.Handle(route, s.private(handler))
	}
	s.Handler = withPolicy(mux)
	return s
}

// NewCode returns a code that pairs the page once, within [CodeLife].
func (s *Service) NewCode() string { return s.codes.issue() }

// ownToken returns the request's token if that is the assistant's. Another client's counts as unknown.
func (s *Service) ownToken(r *http.Request) (string, error) {
	token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	id, err := s.config.Verify(token)
	if err == nil && id != ClientID {
		err = pairing.ErrUnknownToken
	}
	return token, err
}

func (s *Service) private(next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch _, err := s.ownToken(r); {
		case errors.Is(err, pairing.ErrUnknownToken):
			w.Header().Set("WWW-Authenticate", `Bearer error="invalid_token"`)
			http.Error(w, "This needs the assistant's token.", http.StatusUnauthorized)
		case err != nil:
			http.Error(w, "The token cannot be checked: "+err.Error()+".", http.StatusServiceUnavailable)
		default:
			next(w, r)
		}
	}
}

// pair trades a code for the token. A page that is paired already keeps its token, and so its task.
func (s *Service) pair(w http.ResponseWriter, r *http.Request) {
	var body struct{ Code string }
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 1<<10)).Decode(&body); err != nil || !s.codes.spend(body.Code) {
		http.Error(w, "This link has been used or has expired.", http.StatusForbidden)
		return
	}
	token, err := s.ownToken(r)
	if err != nil {
		token, err = s.config.Pair()
	}
	if err != nil {
		http.Error(w, "The assistant cannot be connected: "+err.Error()+".", http.StatusServiceUnavailable)
		return
	}
	writeJSON(w, map[string]string{"token": token})
}

func (s *Service) settings(w http.ResponseWriter, _ *http.Request) {
	model, theme := s.config.Settings()
	writeJSON(w, map[string]any{
		"model":      model.Name,
		"host":       model.Host(),
		"theme":      theme,
		"language":   s.config.Language(),
		"parts":      s.config.Parts.Status(),
		"pythonSize": parts.Python().Size(),
	})
}

// awaitStop sends its headers at once, and its body when the assistant is stopped, from wherever that is.
func (s *Service) awaitStop(w http.ResponseWriter, r *http.Request) {
	stopped := s.config.NextStop()
	w.Header().Set("Content-Type", "text/plain")
	_ = http.NewResponseController(w).Flush()
	select {
	case <-stopped:
		_, _ = io.WriteString(w, "stopped")
	case <-r.Context().Done():
	case <-s.config.Life.Done():
	}
}

func parseMarkdown(w http.ResponseWriter, r *http.Request) {
	const maxMarkdown = 256 << 10
	var body struct{ Text string }
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxMarkdown)).Decode(&body); err != nil {
		http.Error(w, "The body must be a JSON object with a text of up to 256 KiB.", http.StatusBadRequest)
		return
	}
	nodes, err := markdown.Parse(body.Text)
	reply(w, nodes, err)
}

// reply sends a value, or else an error in words for the user.
func reply(w http.ResponseWriter, value any, err error) {
	if err != nil {
		http.Error(w, fault.ForUser(err), http.StatusUnprocessableEntity)
		return
	}
	writeJSON(w, value)
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value)
}
