package e2e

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
)

// prelude gives every fixture page saw(), by which it tells the server what happened in it.
const prelude = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">` +
	`<script>const saw = (what) => void navigator.sendBeacon("/saw?" + encodeURIComponent(what)), $ = (s) => document.querySelector(s)</script>`

// A site is a fixture server with an origin of its own.
type site struct {
	origin string
	mux    *http.ServeMux

	mu       sync.Mutex
	requests []seenRequest
	pages    int
}

type seenRequest struct {
	Method, Path, Query, Body string
	Header                    http.Header
}

// newSite serves on a free loopback port, under a host name such as "mail.test". Different names get different processes in the browser.
func newSite(t testing.TB, host string) *site {
	s := &site{mux: http.NewServeMux()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(strings.NewReader(string(body)))
		query, _ := url.QueryUnescape(r.URL.RawQuery)
		s.mu.Lock()
		s.requests = append(s.requests, seenRequest{r.Method, r.URL.Path, query, string(body), r.Header})
		s.mu.Unlock()
		w.Header().Set("Cache-Control", "no-cache")
		s.mux.ServeHTTP(w, r)
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	s.origin = strings.Replace(server.URL, "127.0.0.1", host, 1)
	s.mux.HandleFunc("/saw", func(http.ResponseWriter, *http.Request) {})
	s.at("/done", `<title>Done</title><h1>Thank you</h1>`)
	s.handle("/redirect", func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.FormValue("to"), http.StatusFound) })
	s.handle("/login", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "session", Value: "cookie-value-7431", HttpOnly: true, SameSite: http.SameSiteStrictMode, MaxAge: 3600})
		writePage(w, `<title>Signed in</title>Welcome`)
	})
	return s
}

func writePage(w http.ResponseWriter, html string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = io.WriteString(w, prelude+html)
}

func signedIn(r *http.Request) bool {
	cookie, err := r.Cookie("session")
	return err == nil && cookie.Value == "cookie-value-7431"
}

// handle serves a path, and returns its address.
func (s *site) handle(path string, handler http.HandlerFunc) string {
	s.mux.HandleFunc(path, handler)
	return s.origin + path
}

// at serves a page at a path, and returns its address.
func (s *site) at(path, html string) string {
	return s.handle(path, func(w http.ResponseWriter, _ *http.Request) { writePage(w, html) })
}

// page serves a page at a new path, and returns its address.
func (s *site) page(html string) string {
	s.mu.Lock()
	s.pages++
	path := fmt.Sprint("/page", s.pages)
	s.mu.Unlock()
	return s.at(path, html)
}

// redirect returns an address here that redirects to another.
func (s *site) redirect(to string) string { return s.origin + "/redirect?to=" + url.QueryEscape(to) }

// seen returns the requests for a path, or all of them.
func (s *site) seen(path string) []seenRequest {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r seenRequest) bool { return path != "" && r.Path != path })
}

// events returns what pages have passed to saw().
func (s *site) events() (events []string) {
	for _, r := range s.seen("/saw") {
		events = append(events, r.Query)
	}
	return events
}

// sees waits until pages have reported these events.
func (s *site) sees(t testing.TB, events ...string) {
	t.Helper()
	for _, event := range events {
		defer func() {
			if t.Failed() && !slices.Contains(s.events(), event) {
				t.Logf("the server saw %q", s.events())
			}
		}()
		eventually(t, "the server sees "+event, func() bool { return slices.Contains(s.events(), event) })
	}
}

// receives waits for a request for a path, and returns the latest.
func (s *site) receives(t testing.TB, path string) seenRequest {
	t.Helper()
	eventually(t, "the server gets "+path, func() bool { return len(s.seen(path)) > 0 })
	requests := s.seen(path)
	return requests[len(requests)-1]
}
