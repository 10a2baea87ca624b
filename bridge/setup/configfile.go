package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/tabwarden/tabwarden/bridge/home"
)

// maxConfig is far above a .claude.json that has grown for years.
const maxConfig = 64 << 20

// A configFile is another program's file, which need not exist yet.
type configFile struct {
	path string // with links followed, so that they stay links
	data []byte
	mode fs.FileMode
}

func readConfig(path string) (configFile, error) {
	f := configFile{path: path, mode: 0o600}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		if target, err := os.Readlink(path); err == nil {
			return f, fmt.Errorf("it is a link to %s, which does not exist", target)
		}
		return f, nil
	case err != nil:
		return f, err
	case !info.Mode().IsRegular():
		return f, errors.New("it is not a file")
	case info.Size() > maxConfig:
		return f, fmt.Errorf("it is over the limit of %d MiB", maxConfig>>20)
	}
	f.mode = info.Mode().Perm()
	if f.path, err = filepath.EvalSymlinks(path); err == nil {
		f.data, err = os.ReadFile(f.path)
	}
	return f, err
}

// writable refuses what a rename would get past.
func (f configFile) writable() error {
	if f.mode&0o200 == 0 {
		return errors.New("it is read-only")
	}
	return nil
}

// replace keeps a copy of the file in the home, and then writes it in one step.
func (f configFile) replace(data []byte, dir home.Dir, label string) (backup string, err error) {
	if bytes.Equal(data, f.data) {
		return "", nil
	} else if err := f.writable(); err != nil {
		return "", err
	}
	if len(f.data) > 0 {
		backup = filepath.Join(dir.Backups(), label+time.Now().Format("-20060102-150405.000000")+filepath.Ext(f.path))
		if err := writeFile(backup, f.data, 0o600); err != nil {
			return "", fmt.Errorf("cannot keep a backup: %w", err)
		}
	}
	return backup, writeFile(f.path, data, f.mode)
}
