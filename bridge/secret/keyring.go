// Package secret keeps secrets in the operating system's keyring.
package secret

import (
	"errors"
	"fmt"
	"time"

	"github.com/zalando/go-keyring"
)

const service = "Tabwarden"

// A locked keyring answers only once someone unlocks it, which may be never.
const deadline = 5 * time.Second

// ErrNotFound is returned for a name that the keyring does not hold.
var ErrNotFound = keyring.ErrNotFound

// Get reads a secret.
func Get(name string) (string, error) {
	return bounded(func() (string, error) { return keyring.Get(service, name) })
}

// Set stores a secret.
func Set(name, value string) error {
	_, err := bounded(func() (string, error) { return "", keyring.Set(service, name, value) })
	return err
}

// Delete removes a secret, if it is there.
func Delete(name string) error {
	_, err := bounded(func() (string, error) { return "", keyring.Delete(service, name) })
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

func bounded(call func() (string, error)) (string, error) {
	type reply struct {
		value string
		err   error
	}
	replies := make(chan reply, 1)
	go func() {
		value, err := call()
		replies <- reply{value, err}
	}()
	select {
	case r := <-replies:
		if r.err != nil && !errors.Is(r.err, ErrNotFound) {
			return "", fmt.Errorf("the keyring is locked or missing (%w)", r.err)
		}
		return r.value, r.err
	case <-time.After(deadline):
		return "", fmt.Errorf("the keyring is locked or missing (no answer in %v)", deadline)
	}
}
