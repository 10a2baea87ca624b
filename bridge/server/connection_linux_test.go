package server

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/consent"
)

// whoAmI starts a server that answers with the client that a request is taken for. A query makes it a web page's.
func whoAmI(t *testing.T) (address string) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := context.WithValue(r.Context(), clientKey{}, consent.Client{Origin: r.URL.RawQuery})
		_ = json.NewEncoder(w).Encode(toolCaller(ctx))
	}))
	server.Config.ConnContext = withConnection
	server.Start()
	t.Cleanup(server.Close)
	return server.URL
}

// askOnANewConnection returns the JSON of the client that this process is taken for.
func askOnANewConnection(t *testing.T, address string) []byte {
	t.Helper()
	client := http.Client{Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return body
}

func decodeClient(t *testing.T, data []byte) (client consent.Client) {
	t.Helper()
	if err := json.NewDecoder(strings.NewReader(string(data))).Decode(&client); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return client
}

func TestACallerWithNoSessionIsKnownByItsProcess(t *testing.T) {
	const addressVariable = "TABWARDEN_TEST_SECOND_CALLER"
	if address := os.Getenv(addressVariable); address != "" {
		_, _ = os.Stdout.Write(askOnANewConnection(t, address))
		return
	}
	address := whoAmI(t)
	first := decodeClient(t, askOnANewConnection(t, address))
	again := decodeClient(t, askOnANewConnection(t, address))
	if first.Session == "" || first.Key() != again.Key() {
		t.Errorf("one process is taken for %+v and for %+v", first, again)
	}
	if want := "(program “" + filepath.Base(os.Args[0]) + "”)"; !strings.HasSuffix(first.Label(), want) {
		t.Errorf("the label is %s", first.Label())
	}

	second := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	second.Env = append(os.Environ(), addressVariable+"="+address)
	out, err := second.Output()
	if err != nil {
		t.Fatal(err)
	}
	if other := decodeClient(t, out); other.Key() == first.Key() || other.Program != first.Program {
		t.Errorf("two processes of one program are taken for %+v and %+v", first, other)
	}
}

func TestAWebPageWithNoSessionIsKnownByItsConnection(t *testing.T) {
	address := whoAmI(t) + "?" + allowedOrigin
	first := decodeClient(t, askOnANewConnection(t, address))
	second := decodeClient(t, askOnANewConnection(t, address))
	if first.Key() == second.Key() {
		t.Errorf("two connections share the key %s", first.Key())
	}
}
