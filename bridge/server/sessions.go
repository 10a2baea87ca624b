package server

import (
	"crypto/rand"
	"errors"
	"sync"
)

// sessions issues the ids of Streamable HTTP sessions. An unverified caller's task hangs on its id, so ids cannot be guessed or made up.
type sessions struct {
	live  sync.Map
	ended func(id string)
}

func (s *sessions) has(id string) bool {
	_, live := s.live.Load(id)
	return live
}

func (s *sessions) Generate() string {
	id := rand.Text()
	s.live.Store(id, true)
	return id
}

// Validate also accepts no id at all, from a client that keeps no session.
func (s *sessions) Validate(id string) (terminated bool, err error) {
	if id != "" && !s.has(id) {
		return false, errors.New("unknown session")
	}
	return false, nil
}

func (s *sessions) Terminate(id string) (notAllowed bool, err error) {
	if _, live := s.live.LoadAndDelete(id); live {
		s.ended(id)
	}
	return false, nil
}
