package assistant

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/tabwarden/tabwarden/bridge/internal/sysproxy"
	"github.com/tabwarden/tabwarden/consent"
)

const maxModelName = 200

// A Model is a model on a server with OpenAI's chat API. It has the fields of store.AssistantModel.
type Model struct {
	URL    string
	Name   string
	HasKey bool
}

// Host returns the host and port of the model's server.
func (m Model) Host() string {
	_, host, _ := strings.Cut(consent.OriginOf(m.URL), "://")
	return host
}

// A Choice is a model as the user gives it. With no URL it stands for no model.
type Choice struct {
	URL  string `json:"url"`
	Name string `json:"name"` // empty for the first that the server lists
	Key  string `json:"key"`
}

// Clean checks a choice, and gives it the base address of the API whichever way that was written.
func (c Choice) Clean() (Choice, error) {
	c.Name, c.Key = strings.TrimSpace(c.Name), strings.TrimSpace(c.Key)
	address, err := consent.ParseAddress(c.URL)
	switch {
	case err != nil || address.Origin == consent.Blank:
		return c, errors.New("give the server's http or https address, such as http://localhost:11434/v1")
	case address.HasQuery:
		return c, errors.New("the address cannot hold a query or a password; give the key by itself")
	case consent.Plain(c.Name, maxModelName) != c.Name:
		return c, fmt.Errorf("a model's name is up to %d characters on one line", maxModelName)
	case strings.ContainsFunc(c.Key, func(r rune) bool { return r > unicode.MaxASCII || r <= ' ' }):
		return c, errors.New("the key has a space or a character that no key has; copy it again")
	}
	c.URL = strings.TrimSuffix(strings.TrimRight(address.URL, "/"), "/chat/completions")
	if c.URL == address.Origin {
		c.URL += "/v1"
	}
	return c, nil
}

// FirstModel asks the server of a choice for the name of its first model.
func FirstModel(ctx context.Context, c Choice) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, 10*time.Second, errors.New("no answer in 10 s"))
	defer cancel()
	response, err := request(ctx, http.MethodGet, c.URL+"/models", c.Key, nil)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	var list struct{ Data []struct{ ID string } }
	if json.NewDecoder(io.LimitReader(response.Body, maxAnswer)).Decode(&list) != nil || len(list.Data) == 0 || list.Data[0].ID == "" {
		return "", fmt.Errorf("%s lists no model; load one there, or give its name", c.URL)
	}
	return list.Data[0].ID, nil
}

// request returns a successful response, or an error for the user that never holds the key.
func request(ctx context.Context, method, address, key string, body []byte) (*http.Response, error) {
	r, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	r.Header.Set("Content-Type", "application/json")
	if key != "" {
		r.Header.Set("Authorization", "Bearer "+key)
	}
	// The key and the text of pages go to the address that the user chose, so no redirect is followed.
	client := http.Client{
		Transport:     sysproxy.Transport{},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(r)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return nil, fmt.Errorf("cannot reach %s; check that the model's server is running (%w)", r.URL.Host, failure.Err)
	} else if err != nil || response.StatusCode == http.StatusOK {
		return response, err
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	advice := map[int]string{
		http.StatusUnauthorized: "; check the key", http.StatusForbidden: "; check the key",
		http.StatusNotFound: "; check the address and the model's name",
	}[response.StatusCode]
	if to := response.Header.Get("Location"); to != "" {
		text, advice = []byte(to), "; if you trust that address, set it as the model's"
	}
	said := cmp.Or(withoutKey(complaint(text), key), http.StatusText(response.StatusCode))
	return nil, fmt.Errorf("%s answered %d: %s%s", r.URL.Host, response.StatusCode, consent.Quote(said, 400), advice)
}

// complaint returns the message in an error's body, or else all of it.
func complaint(body []byte) string {
	var shaped struct{ Error struct{ Message string } }
	_ = json.Unmarshal(body, &shaped)
	return cmp.Or(shaped.Error.Message, strings.TrimSpace(string(body)))
}

// withoutKey is for errors, in which some servers repeat the key.
func withoutKey(text, key string) string {
	if key == "" {
		return text
	}
	return strings.ReplaceAll(text, key, "•••")
}
