// Package assistant serves the assistant's page, pairs it, and passes its requests on to a model.
// It has no way to a browser: the page calls /mcp like any other client.
package assistant

import (
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"path"
	"strings"

	"github.com/tabwarden/tabwarden/assets"
	"github.com/tabwarden/tabwarden/bridge/pairing"
)

// ClientID is the assistant's id among the paired clients.
const ClientID = "assistant"

// policy lets the page run its own files and call its own origin. With Trusted Types, no string can become markup.
const policy = "default-src 'none'; script-src 'self'; worker-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types worker"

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
}

// A Service is the handler of /assistant and all below it.
type Service struct {
	http.Handler
	config Config
	codes  codes
}

// New returns the service.
func New(c Config) *Service {
	s := &Service{config: c}
	mux := http.NewServeMux()
	mux.Handle("GET /assistant", file(assets.Assistant, "assistant/index.html"))
	mux.Handle("GET /assistant/{$}", file(assets.Assistant, "assistant/index.html"))
	mux.Handle("GET /assistant/icon.png", file(assets.Icons, "icons/app.png"))
	mux.HandleFunc("GET /assistant/{name}", func(w http.ResponseWriter, r *http.Request) {
		file(assets.Assistant, "assistant/"+r.PathValue("name"))(w, r)
	})
	mux.HandleFunc("POST /assistant/pair", s.pair)
	mux.Handle("GET /assistant/settings", s.private(s.settings))
	mux.Handle("POST /assistant/chat", s.private(s.chat))
	mux.Handle("POST /assistant/stop", s.private(func(http.ResponseWriter, *http.Request) { c.Stop() }))
	s.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
	return s
}

// NewCode returns a code that pairs the page once, within [CodeLife].
func (s *Service) NewCode() string { return s.codes.issue() }

func file(files fs.FS, name string) http.HandlerFunc {
	// Windows lets its registry say what a script or a style sheet is, and a browser refuses a wrong type.
	kind := map[string]string{".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".png": "image/png"}[path.Ext(name)]
	return func(w http.ResponseWriter, r *http.Request) {
		data, err := fs.ReadFile(files, name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", kind)
		_, _ = w.Write(data)
	}
}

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
	writeJSON(w, map[string]string{"model": model.Name, "host": model.Host(), "theme": theme})
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value)
}
