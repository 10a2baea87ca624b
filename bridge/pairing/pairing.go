// Package pairing issues, checks and withdraws the tokens of paired clients.
package pairing

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/secret"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

const maxName = 40

// ErrUnknownToken is returned for a token that no client has.
var ErrUnknownToken = errors.New("this token belongs to no connected client")

// ErrRevoked is returned for the token or the name of a client that the user has revoked. It is an [ErrUnknownToken].
var ErrRevoked error = revokedError{}

type revokedError struct{}

func (revokedError) Error() string { return "this client was revoked" }
func (revokedError) Unwrap() error { return ErrUnknownToken }

// A Book is the list of paired clients in a store.
type Book struct{ Store *store.Store }

// A Token is a new token. It is shown once and not stored, but in the keyring.
type Token struct {
	Value string `json:"value"`
	// Warning is set if the keyring did not take it. The token works all the same.
	Warning string `json:"warning,omitempty"`
}

func hash(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

func keyringName(id string) string { return "client " + id }

func newToken() string {
	random := make([]byte, 32)
	rand.Read(random)
	return "tw_" + base64.RawURLEncoding.EncodeToString(random)
}

// issue makes a token, has save store its hash, and then keeps it in the keyring.
func issue(id string, save func(hash []byte) error) (Token, error) {
	token := Token{Value: newToken()}
	if err := save(hash(token.Value)); err != nil {
		return Token{}, err
	}
	if err := secret.Set(keyringName(id), token.Value); err != nil {
		token.Warning = fmt.Sprintf("The token was not kept, because %v. Give it to the client yourself, as TABWARDEN_TOKEN or a Bearer header.", err)
	}
	return token, nil
}

// CheckName returns why the client with this id, or a new one, cannot have a name.
func (b Book) CheckName(id, name string) error {
	if name == "" || consent.Plain(name, maxName) != name {
		return fmt.Errorf("a name is 1 to %d characters on one line, with no space at either end", maxName)
	}
	if strings.HasPrefix(strings.ToLower(name), "unverified") {
		return errors.New("a name cannot start with “Unverified”, which marks callers with no token")
	}
	clients, err := b.Store.Clients()
	for _, c := range clients {
		if c.ID != id && answersTo(c, name) {
			return fmt.Errorf("the client %q already has, or was connected under, this name", c.Name)
		}
	}
	return err
}

func answersTo(c store.Client, name string) bool {
	return strings.EqualFold(c.Name, name) || strings.EqualFold(c.PairedAs, name)
}

var extensionOrigin = regexp.MustCompile(`^(chrome|moz)-extension://[a-z0-9-]+$`)

// WebOrigin returns the Origin header that pages at an address send.
func WebOrigin(address string) (string, error) {
	if origin := strings.TrimSuffix(address, "/"); extensionOrigin.MatchString(origin) {
		return origin, nil
	}
	parsed, err := consent.ParseAddress(address)
	if err != nil || parsed.Origin == consent.Blank || address == "null" || strings.Contains(parsed.Origin, "*") {
		return "", fmt.Errorf("%s is not one web origin, such as https://chat.example.com", consent.Quote(address, 80))
	}
	return parsed.Origin, nil
}

// Add pairs a client. If it is a web page, address is where it lives, and that origin is allowed to call.
func (b Book) Add(name, address string) (Token, error) {
	if err := b.CheckName("", name); err != nil {
		return Token{}, err
	}
	c := store.Client{ID: rand.Text(), Name: name, PairedAs: name, Created: time.Now()}
	if address != "" {
		var err error
		if c.Origin, err = WebOrigin(address); err != nil {
			return Token{}, err
		}
	}
	return issue(c.ID, func(hash []byte) error {
		if err := b.Store.AddClient(c, hash); err != nil || c.Origin == "" {
			return err
		}
		return b.Store.AllowOrigin(c.Origin)
	})
}

// Find returns the client that has a name, or was paired under it.
func (b Book) Find(name string) (store.Client, error) {
	clients, err := b.Store.Clients()
	if err != nil {
		return store.Client{}, err
	}
	if i := slices.IndexFunc(clients, func(c store.Client) bool { return answersTo(c, name) }); i >= 0 {
		return clients[i], nil
	}
	revoked, _ := b.Store.RevokedClients() // it only makes the error more exact
	if slices.ContainsFunc(revoked, func(c store.Client) bool { return answersTo(c, name) }) {
		return store.Client{}, fmt.Errorf("no client is named %q: %w", name, ErrRevoked)
	}
	return store.Client{}, fmt.Errorf("no client is named %q; see \"tabwarden client list\"", name)
}

// Rename changes the name that the user sees.
func (b Book) Rename(id, name string) error {
	if err := b.CheckName(id, name); err != nil {
		return err
	}
	return b.Store.RenameClient(id, name)
}

// Rotate gives a client a new token. The old one stops working.
func (b Book) Rotate(id string) (Token, error) {
	return issue(id, func(hash []byte) error { return b.Store.SetToken(id, hash) })
}

// Remove unpairs a client. Its web origin goes too, unless another client lives there.
func (b Book) Remove(c store.Client) error {
	if err := b.Store.RevokeClient(c.ID); err != nil {
		return err
	}
	if err := secret.Delete(keyringName(c.ID)); err != nil {
		slog.Warn("a token that no longer works may be left in the keyring", "error", err)
	}
	clients, err := b.Store.Clients()
	if err != nil || c.Origin == "" || slices.ContainsFunc(clients, func(other store.Client) bool { return other.Origin == c.Origin }) {
		return err
	}
	return b.Store.ForgetOrigin(c.Origin)
}

// Token reads a client's token from the keyring.
func (b Book) Token(name string) (string, error) {
	c, err := b.Find(name)
	if err != nil {
		return "", err
	}
	token, err := secret.Get(keyringName(c.ID))
	if err != nil {
		return "", fmt.Errorf("cannot read the token of %q: %w; unlock the keyring, or set TABWARDEN_TOKEN", c.Name, err)
	}
	return token, nil
}

func (b Book) whyUnknown(token string) error {
	if revoked, _ := b.Store.TokenWasRevoked(hash(token)); revoked {
		return ErrRevoked
	}
	return ErrUnknownToken
}

// Verify returns the client that a token belongs to, and notes that it was seen.
func (b Book) Verify(token string) (store.Client, error) {
	c, found, err := b.Store.ClientByToken(hash(token))
	if err != nil {
		return c, err
	} else if !found {
		return c, b.whyUnknown(token)
	}
	if time.Since(c.LastSeen) > time.Minute {
		if err := b.Store.SeeClient(c.ID, time.Now()); err != nil {
			slog.Warn("cannot note when a client was last seen", "error", err)
		}
	}
	return c, nil
}
