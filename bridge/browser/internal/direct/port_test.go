package direct

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The server answers as Chrome does once chrome://inspect has switched the port on, and its user has said no.
func TestPortFromChromeInspect(t *testing.T) {
	asked := make(chan string, 1)
	chrome := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Upgrade") == "" {
			http.NotFound(w, r)
			return
		}
		asked <- r.URL.Path
		http.Error(w, "Connection rejected", http.StatusForbidden)
	}))
	defer chrome.Close()
	port := chrome.URL[strings.LastIndex(chrome.URL, ":")+1:]
	folder := t.TempDir()
	activePort := []byte(port + "\r\n/devtools/browser/abc")
	if err := os.WriteFile(filepath.Join(folder, "DevToolsActivePort"), activePort, 0o600); err != nil {
		t.Fatal(err)
	}
	addresses := []string{
		port, " 127.0.0.1:" + port, chrome.URL + "/", folder, "ws://127.0.0.1:" + port + "/devtools/browser/abc",
	}
	for _, address := range addresses {
		endpoint, err := ParseEndpoint(address)
		if err != nil {
			t.Fatal(err)
		}
		if _, _, err := endpoint.Dial(t.Context(), []string{t.TempDir(), folder}); !errors.Is(err, ErrRefused) {
			t.Fatalf("%s: %v", address, err)
		}
		if path := <-asked; path != "/devtools/browser/abc" {
			t.Errorf("%s: it dialled %s", address, path)
		}
	}
}
