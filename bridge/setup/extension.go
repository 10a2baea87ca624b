package setup

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/extension"
)

// stampFile is how the extension learns that its folder has changed under it.
const stampFile = "stamp.js"

type packedFile struct {
	name string
	data []byte
}

// staleFiles returns the extension's files that the folder lacks or has otherwise. The stamp, a digest of the rest, comes last.
func staleFiles(dir home.Dir) (stale []packedFile, err error) {
	compare := func(name string, data []byte) {
		if unpacked, _ := os.ReadFile(filepath.Join(dir.Extension(), name)); !bytes.Equal(unpacked, data) {
			stale = append(stale, packedFile{name, data})
		}
	}
	digest := sha256.New()
	err = fs.WalkDir(extension.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == stampFile {
			return err
		}
		data, err := extension.Files.ReadFile(name)
		digest.Write(data)
		compare(name, data)
		return err
	})
	compare(stampFile, fmt.Appendf(nil, "export const STAMP = \"%x\";\n", digest.Sum(nil)))
	return stale, err
}

func unpackExtension(dir home.Dir) error {
	stale, err := staleFiles(dir)
	for _, file := range stale {
		if err == nil {
			err = writeFile(filepath.Join(dir.Extension(), file.name), file.data, 0o600)
		}
	}
	return err
}

// Unpacked returns the version in the extension's folder, which is empty if there is none, and whether all its files are this program's.
func Unpacked(dir home.Dir) (version string, current bool) {
	var manifest struct{ Version string }
	data, _ := os.ReadFile(filepath.Join(dir.Extension(), "manifest.json"))
	_ = json.Unmarshal(data, &manifest)
	stale, err := staleFiles(dir)
	return manifest.Version, err == nil && len(stale) == 0
}
