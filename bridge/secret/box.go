package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"log/slog"
	"sync"
)

// A Box encrypts with a key that it keeps in the keyring. Without a keyring the key lives in
// memory alone, so what was sealed cannot be opened once the process has ended.
type Box struct {
	cipher func() (cipher.AEAD, error)
}

// NewBox returns the box whose key has this name. The keyring is not touched until the box is used.
func NewBox(name string) *Box {
	return &Box{sync.OnceValues(func() (cipher.AEAD, error) {
		phrase, err := Get(name)
		if err != nil {
			phrase = rand.Text() + rand.Text()
		}
		if errors.Is(err, ErrNotFound) {
			err = Set(name, phrase)
		}
		if err != nil {
			slog.Warn("using a key that lasts until Tabwarden quits", "key", name, "error", err)
		}
		key := sha256.Sum256([]byte(phrase))
		block, err := aes.NewCipher(key[:])
		if err != nil {
			return nil, err
		}
		return cipher.NewGCMWithRandomNonce(block)
	})}
}

// Seal encrypts.
func (b *Box) Seal(plain []byte) ([]byte, error) {
	aead, err := b.cipher()
	if err != nil {
		return nil, err
	}
	return aead.Seal(nil, nil, plain, nil), nil
}

// Open decrypts.
func (b *Box) Open(sealed []byte) ([]byte, error) {
	aead, err := b.cipher()
	if err != nil {
		return nil, err
	}
	plain, err := aead.Open(nil, nil, sealed, nil)
	if err != nil {
		return nil, errors.New("its key is no longer in the keyring")
	}
	return plain, nil
}
