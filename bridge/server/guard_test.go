package server

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

const allowedOrigin = "https://chat.example.com"

type oneOrigin struct{ Doorman }

func (oneOrigin) Allows(origin string) bool { return origin == allowedOrigin }

func FuzzGuard(f *testing.F) {
	for _, origin := range []string{"", "null", allowedOrigin, allowedOrigin + ".example.org", "http://127.0.0.1:7", "http://127.0.0.1:70"} {
		f.Add("127.0.0.1:7", origin, "same-origin")
		f.Add("LOCALHOST:7", origin, "cross-site")
		f.Add("localhost.example.com:7", origin, "")
	}
	guard := (&Server{config: Config{Doorman: oneOrigin{}}}).guard(7, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusAccepted)
	}))
	f.Fuzz(func(t *testing.T, host, origin, site string) {
		request, response := httptest.NewRequest(http.MethodGet, "/mcp", nil), httptest.NewRecorder()
		request.Host, request.Header = host, http.Header{"Origin": {origin}, "Sec-Fetch-Site": {site}}
		guard.ServeHTTP(response, request)
		ours := slices.Contains([]string{"127.0.0.1:7", "localhost:7", "[::1]:7"}, strings.ToLower(host))
		welcome := ours && (origin == allowedOrigin || origin == "http://"+host || origin == "" && !strings.HasSuffix(site, "-site"))
		if want := map[bool]int{true: http.StatusAccepted, false: http.StatusForbidden}[welcome]; response.Code != want {
			t.Errorf("status %d, want %d", response.Code, want)
		}
		if shared := response.Header().Get("Access-Control-Allow-Origin"); shared != "" && shared != allowedOrigin {
			t.Errorf("the response is shared with %q", shared)
		}
	})
}
