package secret

import "errors"

// Check returns why the keyring cannot be used, or nil. It stores nothing.
func Check() error {
	if _, err := Get("check"); !errors.Is(err, ErrNotFound) {
		return err
	}
	return nil
}
