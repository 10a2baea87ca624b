//go:build unix

package harness

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// prelude gives every fixture page saw(), by which it tells the server what happened in it.
const prelude = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">` +
	`<script>const saw = (what) => void navigator.sendBeacon("/saw?" + encodeURIComponent(what)), $ = (s) => document.querySelector(s)</script>`

// A Site is a fixture server with an origin of its own.
type Site struct {
	Origin string
	mux    *http.ServeMux

	mu       sync.Mutex
	requests []SeenRequest
	pages    int
}

// SeenRequest is a request that a site has had.
type SeenRequest struct {
	Method, Path, Query, Body string
	Header                    http.Header
}

// NewSite serves on a free loopback port, under a host name such as "mail.test". Different names get different
// processes in the browser.
func NewSite(t testing.TB, host string) *Site {
	s := &Site{mux: http.NewServeMux()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		query, _ := url.QueryUnescape(r.URL.RawQuery)
		s.mu.Lock()
		s.requests = append(s.requests, SeenRequest{r.Method, r.URL.Path, query, string(body), r.Header})
		s.mu.Unlock()
		w.Header().Set("Cache-Control", "no-cache")
		s.mux.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.Origin = strings.Replace(server.URL, "127.0.0.1", host, 1)
	s.mux.HandleFunc("/saw", func(http.ResponseWriter, *http.Request) {})
	s.At("/done", `<title>Done</title><h1>Thank you</h1>`)
	s.Handle("/redirect", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, r.FormValue("to"), http.StatusFound)
	})
	s.Handle("/login", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{
			Name: "session", Value: "cookie-value-7431", HttpOnly: true, SameSite: http.SameSiteStrictMode, MaxAge: 3600,
		})
		WritePage(w, `<title>Signed in</title>Welcome`)
	})
	return s
}

// WritePage answers with a fixture page, which can call saw() and $().
func WritePage(w http.ResponseWriter, html string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, prelude+html)
}

// SignedIn reports whether a request has the cookie that /login sets.
func SignedIn(r *http.Request) bool {
	cookie, err := r.Cookie("session")
	return err == nil && cookie.Value == "cookie-value-7431"
}

// Handle serves a path, and returns its address.
func (s *Site) Handle(path string, handler http.HandlerFunc) string {
	s.mux.HandleFunc(path, handler)
	return s.Origin + path
}

// At serves a page at a path, and returns its address.
func (s *Site) At(path, html string) string {
	return s.Handle(path, func(w http.ResponseWriter, _ *http.Request) { WritePage(w, html) })
}

// Page serves a page at a new path, and returns its address.
func (s *Site) Page(html string) string {
	s.mu.Lock()
	s.pages++
	path := fmt.Sprint("/page", s.pages)
	s.mu.Unlock()
	return s.At(path, html)
}

// Redirect returns an address here that redirects to another.
func (s *Site) Redirect(to string) string { return s.Origin + "/redirect?to=" + url.QueryEscape(to) }

// Seen returns the requests for a path, or all of them.
func (s *Site) Seen(path string) []SeenRequest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r SeenRequest) bool { return path != "" && r.Path != path })
}

// Events returns what pages have passed to saw().
func (s *Site) Events() (events []string) {
	for _, r := range s.Seen("/saw") {
		events = append(events, r.Query)
	}
	return events
}

// Sees waits until pages have reported these events.
func (s *Site) Sees(t testing.TB, events ...string) {
	t.Helper()
	for _, event := range events {
		defer func() {
			if t.Failed() && !slices.Contains(s.Events(), event) {
				t.Logf("the server saw %q", s.Events())
			}
		}()
		check.Eventually(t, "the server sees "+event, func() bool { return slices.Contains(s.Events(), event) })
	}
}

// Receives waits for a request for a path, and returns the latest.
func (s *Site) Receives(t testing.TB, path string) SeenRequest {
	t.Helper()
	check.Eventually(t, "the server gets "+path, func() bool { return len(s.Seen(path)) > 0 })
	requests := s.Seen(path)
	return requests[len(requests)-1]
}
