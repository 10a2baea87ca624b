//go:build unix

package harness

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"testing"
)

// BehindSignIn serves a page that needs HTTP authentication as ada with the password tea, and returns its address.
func BehindSignIn(s *Site) string {
	return s.Handle("/private", func(out http.ResponseWriter, r *http.Request) {
		if name, password, _ := r.BasicAuth(); name != "ada" || password != "tea" {
			out.Header().Set("WWW-Authenticate", `Basic realm="Staff"`)
			http.Error(out, "Sign in", http.StatusUnauthorized)
			return
		}
		WritePage(out, `<title>Private</title>Welcome, Ada`)
	})
}

// BehindWarning serves a page with a certificate that the browser does not trust, and returns its address.
func BehindWarning(t testing.TB) string {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(out http.ResponseWriter, _ *http.Request) {
		WritePage(out, `<title>Router</title>Past the warning`)
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0) // the browser breaks off the handshake
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.URL + "/"
}
