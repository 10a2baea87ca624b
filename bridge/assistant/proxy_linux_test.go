package assistant

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/adrg/xdg"
)

func TestTheModelAndDownloadsGoThroughTheSystemsProxy(t *testing.T) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.RequestURI != "http://models.test/v1/models" {
			w.WriteHeader(http.StatusTeapot)
			return
		}
		fmt.Fprint(w, `{"data": [{"id": "behind the proxy"}]}`)
	}))
	defer proxy.Close()
	t.Cleanup(xdg.Reload)
	for _, name := range []string{"HTTP_PROXY", "http_proxy", "HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy"} {
		t.Setenv(name, "")
	}
	t.Setenv("HF_ENDPOINT", "http://hub.test")
	t.Setenv("XDG_CURRENT_DESKTOP", "KDE")
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	xdg.Reload()
	settings := "[Proxy Settings]\nProxyType=1\nhttpProxy=" + proxy.URL
	if err := os.WriteFile(filepath.Join(xdg.ConfigHome, "kioslaverc"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}

	if name, err := FirstModel(t.Context(), Choice{URL: "http://models.test/v1"}); name != "behind the proxy" {
		t.Errorf("the model is %q (%v)", name, err)
	}
	err := PartsIn(t.TempDir()).PullModel(t.Context(), "makers/small/small.gguf", func(_, _ int64) {})
	if !strings.Contains(fmt.Sprint(err), "hub.test answered 418") {
		t.Errorf("the download gave %v", err)
	}
}
