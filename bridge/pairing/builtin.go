package pairing

import (
	"fmt"
	"slices"
	"time"

	"github.com/tabwarden/tabwarden/bridge/store"
)

// Admit gives a new token to a client that is part of Tabwarden and has a fixed id, pairing it first if need be.
// Such a client keeps its token itself, so the keyring gets no copy.
func (b Book) Admit(id, name string) (string, error) {
	clients, err := b.Store.Clients()
	if err != nil {
		return "", err
	}
	token := newToken()
	if slices.ContainsFunc(clients, func(c store.Client) bool { return c.ID == id }) {
		return token, b.Store.SetToken(id, hash(token))
	}
	free := name
	for n := 2; slices.ContainsFunc(clients, func(c store.Client) bool { return answersTo(c, free) }); n++ {
		free = fmt.Sprint(name, " ", n)
	}
	return token, b.Store.AddClient(store.Client{ID: id, Name: free, PairedAs: free, Created: time.Now()}, hash(token))
}
