// Package chats keeps the assistant's chats, and the documents that were dropped on each. No tool can reach them.
//
// A chat is a folder named after its id. It holds chat.json, title.txt, and a folder for each document.
package chats

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/search"
)

const (
	stateFile = "chat.json"
	titleFile = "title.txt"
)

var idForm = regexp.MustCompile(`^[0-9a-f-]{36}$`)

// A Store is the folder of all chats.
type Store struct {
	dir   string
	life  context.Context
	model search.Embedder

	mu sync.Mutex
	// index is that of the chat that was searched last, or nil.
	index *index
}

// NewStore returns the store in a folder, which need not exist. Model may be nil. Background work ends with life.
func NewStore(life context.Context, dir string, model search.Embedder) *Store {
	return &Store{dir: dir, life: life, model: model}
}

// A Chat is one chat of a store. It need not exist yet.
type Chat struct {
	store *Store
	dir   string
}

// Chat returns the chat with an id, which must be a UUID.
func (s *Store) Chat(id string) (Chat, error) {
	if !idForm.MatchString(id) {
		return Chat{}, errors.New("a chat's id is a UUID")
	}
	return Chat{store: s, dir: filepath.Join(s.dir, id)}, nil
}

// A Summary is a chat in a list.
type Summary struct {
	ID      string    `json:"id"`
	Title   string    `json:"title"`
	Changed time.Time `json:"changed"`
}

// List returns all chats, the latest first.
func (s *Store) List() ([]Summary, error) {
	entries, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	all := []Summary{}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || !idForm.MatchString(entry.Name()) {
			continue
		}
		title, _ := os.ReadFile(filepath.Join(s.dir, entry.Name(), titleFile))
		all = append(all, Summary{ID: entry.Name(), Title: string(title), Changed: info.ModTime()})
	}
	slices.SortFunc(all, func(a, b Summary) int { return b.Changed.Compare(a.Changed) })
	return all, nil
}

// State returns the JSON that the page last saved, or null.
func (c Chat) State() ([]byte, error) {
	state, err := os.ReadFile(filepath.Join(c.dir, stateFile))
	if errors.Is(err, fs.ErrNotExist) {
		return []byte("null"), nil
	}
	return state, err
}

// Save replaces the chat's title and state.
func (c Chat) Save(title string, state []byte) error {
	c.store.mu.Lock()
	defer c.store.mu.Unlock()
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	file := filepath.Join(c.dir, stateFile)
	if err := os.WriteFile(file+".new", state, 0o600); err != nil {
		return err
	}
	return cmp.Or(os.Rename(file+".new", file), os.WriteFile(filepath.Join(c.dir, titleFile), []byte(title), 0o600))
}

// Delete removes the chat and its documents.
func (c Chat) Delete() error {
	return c.changeDocuments(func() error { return os.RemoveAll(c.dir) })
}

// changeDocuments makes a change under the lock, and lets go of the index, which may hold a text that has gone.
func (c Chat) changeDocuments(change func() error) error {
	c.store.mu.Lock()
	defer c.store.mu.Unlock()
	c.store.dropIndex()
	return change()
}
