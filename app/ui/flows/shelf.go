package flows

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// A shelf keeps unsaved edits, a file for each flow, so that leaving the editor or quitting loses none.
type shelf struct {
	dir string
	// disk is held while a file is read or written. Edits that are not written yet are in waiting.
	disk    sync.Mutex
	waiting sync.Map
}

func newShelf(dir string) *shelf { return &shelf{dir: dir} }

// put takes a flow's edits, or nil for none. It returns at once, with the work that writes them.
func (s *shelf) put(id string, edits []byte) (write func() error) {
	s.waiting.Store(id, edits)
	return func() error {
		s.disk.Lock()
		defer s.disk.Unlock()
		return s.flush(id)
	}
}

func (s *shelf) flush(id string) error {
	latest, waits := s.waiting.LoadAndDelete(id)
	edits, _ := latest.([]byte)
	path := filepath.Join(s.dir, id)
	switch {
	case !waits:
		return nil
	case edits == nil:
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := errors.Join(os.MkdirAll(s.dir, 0o700), os.WriteFile(path+".new", edits, 0o600)); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

// get returns a flow's edits, or nil.
func (s *shelf) get(id string) []byte {
	s.disk.Lock()
	defer s.disk.Unlock()
	_ = s.flush(id) // the work that put returned reports a disk that fails
	edits, _ := os.ReadFile(filepath.Join(s.dir, id))
	return edits
}

// ids tells which flows have edits.
func (s *shelf) ids() map[string]bool {
	s.disk.Lock()
	defer s.disk.Unlock()
	ids := map[string]bool{}
	files, _ := os.ReadDir(s.dir)
	for _, file := range files {
		ids[file.Name()] = true
	}
	return ids
}
