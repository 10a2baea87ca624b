package bridge_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/zalando/go-keyring"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/assistant"
	"github.com/tabwarden/tabwarden/bridge/home"
)

const modelKey, greeting = "sk-marker-7431", `{"messages":[{"role":"user","content":"hi"}]}`

// An assistantPage calls a real app as the assistant's page does.
type assistantPage struct {
	*testing.T
	app            *bridge.App
	home           home.Dir
	address, token string
}

func pairedPage(t *testing.T) assistantPage {
	keyring.MockInit()
	p := assistantPage{T: t, home: home.Dir(t.TempDir())}
	var err error
	p.app, err = bridge.Start(bridge.Options{Home: p.home, Mode: bridge.ModeTray})
	p.check(err)
	t.Cleanup(p.app.Close)
	_, err = p.app.Pair("assistant", "") // a client of the user's has the name already
	p.check(err)
	link, err := p.app.AssistantLink()
	p.check(err)
	address, code, _ := strings.Cut(link, "#code=")
	p.address = address
	var reply struct{ Token string }
	p.check(json.Unmarshal([]byte(p.want(http.StatusOK, "POST /pair", `{"code":"`+code+`"}`)), &reply))
	p.token = reply.Token
	return p
}

func (p assistantPage) check(err error) {
	if p.Helper(); err != nil {
		p.Fatal(err)
	}
}

// want makes a request that must get a status, and never the key.
func (p assistantPage) want(status int, route, body string) string {
	p.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequest(method, p.address+path, strings.NewReader(body))
	p.check(err)
	request.Header = http.Header{"Authorization": {"Bearer " + p.token}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	p.check(err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if p.check(err); response.StatusCode != status || strings.Contains(string(text), modelKey) {
		p.Errorf("%s: got %d %.300s, want %d and no key", route, response.StatusCode, text, status)
	}
	return string(text)
}

// modelServer answers chats with a handler, and keeps the last Authorization header that it got.
func modelServer(t *testing.T, chat http.HandlerFunc) (address string, authorization *atomic.Value) {
	authorization = new(atomic.Value)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if authorization.Store(r.Header.Get("Authorization")); r.URL.Path == "/v1/models" {
			fmt.Fprint(w, `{"data":[{"id":"first"},{"id":"second"}]}`)
			return
		}
		w.Header().Set("Content-Type", "text/event-stream")
		chat(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, authorization
}

func echoRequest(w http.ResponseWriter, r *http.Request) { _, _ = io.Copy(w, r.Body) }

func TestOnlyTheAssistantReachesTheModel(t *testing.T) {
	p := pairedPage(t)
	p.want(http.StatusConflict, "POST /chat", greeting)
	address, heard := modelServer(t, echoRequest)
	p.check(p.app.SetAssistantModel(t.Context(), assistant.Choice{URL: address, Name: "chosen"}))
	other, err := p.app.Pair("Other", "")
	p.check(err)
	for _, token := range []string{"", "tw_wrong", other.Value} {
		stranger := p
		stranger.token = token
		stranger.want(http.StatusUnauthorized, "POST /chat", greeting)
		stranger.want(http.StatusUnauthorized, "GET /settings", "")
		stranger.want(http.StatusUnauthorized, "POST /stop", "{}")
		stranger.want(http.StatusForbidden, "POST /pair", `{"code":""}`)
	}
	p.want(http.StatusBadRequest, "POST /chat", `[]`)
	p.want(http.StatusRequestEntityTooLarge, "POST /chat", `{"messages":["`+strings.Repeat("x", 8<<20)+`"]}`)
	if heard.Load() != nil {
		t.Error("the model was reached")
	}
	if sent := p.want(http.StatusOK, "POST /chat", `{"model":"dearer","n":99,"messages":[{}]}`); sent != `{"messages":[{}],"model":"chosen","stream":true}` {
		t.Errorf("the model got %s", sent)
	}
}

func TestTheKeyGoesToItsServerAlone(t *testing.T) {
	p := pairedPage(t)
	elsewhere, heardElsewhere := modelServer(t, echoRequest)
	address, heard := modelServer(t, func(w http.ResponseWriter, r *http.Request) {
		switch body, _ := io.ReadAll(r.Body); {
		case strings.Contains(string(body), "refuse"):
			http.Error(w, `{"error":{"message":"wrong key `+modelKey+`"}}`, http.StatusUnauthorized)
		case strings.Contains(string(body), "redirect"):
			http.Redirect(w, r, elsewhere, http.StatusTemporaryRedirect)
		default:
			fmt.Fprintf(w, "data: {\"error\":%q}\n\n", modelKey)
		}
	})
	p.check(p.app.SetAssistantModel(t.Context(), assistant.Choice{URL: address, Name: "any", Key: modelKey + "\r\n"}))
	p.check(p.app.SetAssistantModel(t.Context(), assistant.Choice{URL: address}))
	if settings := p.want(http.StatusOK, "GET /settings", ""); !strings.Contains(settings, `"model":"first"`) {
		t.Errorf("the settings are %s", settings)
	}
	p.want(http.StatusOK, "POST /chat", greeting)
	p.want(http.StatusBadGateway, "POST /chat", `{"messages":["refuse"]}`)
	p.want(http.StatusBadGateway, "POST /chat", `{"messages":["redirect"]}`)
	if heard.Load() != "Bearer "+modelKey || heardElsewhere.Load() != nil {
		t.Errorf("its server got %v, and the other %v", heard.Load(), heardElsewhere.Load())
	}
	files, _ := filepath.Glob(p.home.Database() + "*")
	for _, file := range files {
		if data, err := os.ReadFile(file); err != nil || strings.Contains(string(data), modelKey) {
			t.Errorf("the key is in %s (%v)", file, err)
		}
	}

	keyring.MockInitWithError(io.ErrClosedPipe)
	p.want(http.StatusServiceUnavailable, "POST /chat", greeting)
	if p.app.SetAssistantModel(t.Context(), assistant.Choice{URL: elsewhere, Name: "any", Key: "new"}) == nil || p.app.Settings().AssistantModel.Name != "first" {
		t.Error("a key that cannot be kept must leave the model as it was")
	}
}

func TestAnotherServerGetsNoKey(t *testing.T) {
	p := pairedPage(t)
	first, heardFirst := modelServer(t, echoRequest)
	second, heardSecond := modelServer(t, echoRequest)
	p.check(p.app.SetAssistantModel(t.Context(), assistant.Choice{URL: first, Key: modelKey}))
	for _, address := range []string{second, first} {
		p.check(p.app.SetAssistantModel(t.Context(), assistant.Choice{URL: address}))
		p.want(http.StatusOK, "POST /chat", greeting)
	}
	if heardFirst.Load() != "" || heardSecond.Load() != "" {
		t.Errorf("the servers got %q and %q", heardFirst.Load(), heardSecond.Load())
	}
}
