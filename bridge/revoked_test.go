package bridge_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/native"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/stdio"
	"github.com/tabwarden/tabwarden/bridge/store"
)

const toolCall = `{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"get_windows_and_tabs"}}` + "\n"

func revokeTheClient(t *testing.T, app *bridge.App) {
	t.Helper()
	clients, err := app.Clients()
	noError(t, err)
	noError(t, app.RemoveClient(clients[0]))
}

func TestARevokedClientIsToldSoOverStdio(t *testing.T) {
	dir := home.Dir(t.TempDir())
	app := startTray(t, dir)
	defer app.Close()
	token, err := app.Pair("Editor", "")
	noError(t, err)
	in, requests := io.Pipe()
	replies, out := io.Pipe()
	defer requests.Close()
	go func() {
		out.CloseWithError(stdio.Serve(in, out, func() (*native.Conn, error) {
			return native.Dial(dir, native.Greeting{Role: native.RoleStdio, Token: token.Value})
		}))
	}()
	lines := bufio.NewReader(replies)
	expect := func(want string) {
		t.Helper()
		if line, err := lines.ReadString('\n'); !strings.Contains(line, want) {
			t.Fatalf("got %q (%v), want %q", line, err, want)
		}
	}
	fmt.Fprintln(requests, `{"jsonrpc":"2.0","id":0,"method":"ping"}`)
	expect(`"result"`)

	revokeTheClient(t, app)
	const calls = 20 // some are on their way when the app refuses, and the rest dial again
	go func() {
		for id := range calls {
			fmt.Fprintf(requests, toolCall, id+1)
		}
	}()
	for range calls {
		expect("denied: the user revoked this client")
	}
}

func TestARevokedClientIsToldSoOverHTTPAfterARestart(t *testing.T) {
	dir := home.Dir(t.TempDir())
	app := startTray(t, dir)
	token, err := app.Pair("Editor", "")
	noError(t, err)
	revokeTheClient(t, app)
	app.Close()
	app = startTray(t, dir)
	defer app.Close()
	for candidate, revoked := range map[string]bool{token.Value: true, "tw_wrong": false} {
		request, err := http.NewRequest(http.MethodPost, app.Status().Endpoint, strings.NewReader(fmt.Sprintf(toolCall, 1)))
		noError(t, err)
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Authorization", "Bearer "+candidate)
		response, err := http.DefaultClient.Do(request)
		noError(t, err)
		body, err := io.ReadAll(response.Body)
		noError(t, errors.Join(err, response.Body.Close()))
		header := response.Header.Get("WWW-Authenticate")
		if response.StatusCode != http.StatusUnauthorized ||
			strings.Contains(string(body), "revoked") != revoked || strings.Contains(header, "revoked") != revoked {
			t.Errorf("%s got %s, %s: %s", candidate, response.Status, header, body)
		}
	}
}

func TestARevokedNameCanBeConnectedAgain(t *testing.T) {
	dir := home.Dir(t.TempDir())
	app := startTray(t, dir)
	defer app.Close()
	old, err := app.Pair("Editor", "")
	noError(t, err)
	revokeTheClient(t, app)
	db, err := store.Open(dir.Database())
	noError(t, err)
	defer db.Close()
	book := pairing.Book{Store: db}
	if _, err := book.Token("editor"); !errors.Is(err, pairing.ErrRevoked) {
		t.Errorf("the revoked name gives %v", err)
	}
	renewed, err := app.RenewToken("Editor")
	noError(t, errors.Join(err, book.Check(renewed.Value)))
	if err := book.Check(old.Value); !errors.Is(err, pairing.ErrRevoked) {
		t.Errorf("the old token gives %v", err)
	}
}
