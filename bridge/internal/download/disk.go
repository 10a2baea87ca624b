package download

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Checksum copies the file at a path to a writer, and returns its size and its SHA-256 in hexadecimal.
func Checksum(path string, copyTo io.Writer) (size int64, sum string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, "", err
	}
	defer file.Close()
	hash := sha256.New()
	size, err = io.Copy(io.MultiWriter(hash, copyTo), file)
	return size, hex.EncodeToString(hash.Sum(nil)), err
}

// Locked keeps the app and the command line from changing a folder of downloads at the same time.
// It makes the folder if need be, and returns busy if the other has it.
func Locked(dir string, busy error, change func() error) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if held, err := lock.TryLock(); err != nil || !held {
		return cmp.Or(err, busy)
	}
	defer lock.Close()
	return change()
}
