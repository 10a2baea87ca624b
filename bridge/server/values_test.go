package server

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestARequestWithTooManyValuesIsRefusedUndecoded(t *testing.T) {
	list := `{"id":7,"params":{"arguments":{"tabIds":[` + strings.Repeat("1,", maxValues) + `1]}}}`
	text := `{"id":7,"params":{"arguments":{"text":"\"` + strings.Repeat("1,", maxValues) + `"}}}`
	echo := limitValues(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }))
	for body, want := range map[string]string{list: tooManyValues + "\n", text: text} {
		reply := httptest.NewRecorder()
		echo.ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/mcp", strings.NewReader(body)))
		if reply.Body.String() != want {
			t.Errorf("got %.100s, want %.100s", reply.Body, want)
		}
	}
	overStdio, err := json.Marshal(refuseValues([]byte(list)))
	if err != nil || !strings.Contains(string(overStdio), `"id":7`) || !strings.Contains(string(overStdio), "too_large") {
		t.Errorf("got %s, %v", overStdio, err)
	}
}
