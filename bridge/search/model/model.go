// Package model keeps the sentence-embedding model of a home: it fetches it, loads it when needed, and lets it go when idle.
package model

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"sync"
	"time"

	"github.com/tabwarden/tabwarden/bridge/search/internal/bert"
)

// idleLimit is how long the model stays in memory unused.
const idleLimit = 3 * time.Minute

// A Model is whichever model is installed in a folder, if any. Another process may change that at any time.
type Model struct {
	dir string
	// removal makes an installation wait for a removal, during which the model already looks gone.
	removal sync.RWMutex

	mu     sync.Mutex
	loaded *load // nil while idle
	idle   *time.Timer
}

// A load is one attempt to bring one edition into memory. Its results are set once done is closed.
type load struct {
	edition string
	done    chan struct{}
	encoder *bert.Encoder
	err     error
}

// In returns the model of a folder, which need not exist. It reads nothing yet.
func In(dir string) *Model { return &Model{dir: dir} }

// Info describes the installed model. It is empty if there is none.
type Info struct {
	Name string
	Size int64
}

// Info says which model is installed, without checking its files.
func (m *Model) Info() Info {
	found, err := m.manifest()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Info{Name: "unknown"}
	}
	return Info{found.Name, sizeOf(found.Files)}
}

// Check reads the whole of the installed model, and says if it is damaged.
func (m *Model) Check() error {
	if _, err := m.intact(); err != nil && m.Edition() != "" {
		return damaged(err)
	}
	return nil
}

func damaged(why error) error {
	return fmt.Errorf(`the search model is damaged (%w); fetch it again in Settings or with "tabwarden model pull"`, why)
}

// Edition differs for each installation of a model, and is empty if there is none.
func (m *Model) Edition() string {
	found, err := m.manifest()
	if errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return found.Installed.String()
}

// Embed returns a text's vector, of length 1. The first call after a rest loads the model.
func (m *Model) Embed(ctx context.Context, text string) ([]float32, error) {
	l := m.use()
	select {
	case <-l.done:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if l.err != nil {
		return nil, damaged(l.err)
	}
	vector, err := l.encoder.Embed(ctx, text)
	if err != nil && ctx.Err() == nil {
		err = damaged(err)
	}
	return vector, err
}

func (m *Model) use() *load {
	edition := m.Edition()
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.idle == nil {
		m.idle = time.AfterFunc(idleLimit, m.unload)
	}
	m.idle.Reset(idleLimit)
	if m.loaded == nil || m.loaded.edition != edition {
		l := &load{edition: edition, done: make(chan struct{})}
		m.loaded = l
		go func() {
			defer debug.FreeOSMemory() // reading the files leaves more garbage than the model itself takes
			defer close(l.done)
			_, l.err = m.intact()
			if l.err == nil {
				l.encoder, l.err = bert.Load(m.current())
			}
		}()
	}
	return m.loaded
}

// unload gives the model's memory back to the system. A call that is under way keeps it until it returns.
func (m *Model) unload() {
	m.mu.Lock()
	m.loaded = nil
	m.mu.Unlock()
	debug.FreeOSMemory()
}
