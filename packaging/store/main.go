// Command store packs the extension for a browser's store. docs/contributing/store.md describes the submission.
//
//	go run ./packaging/store FILE.zip
package main

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/tabwarden/tabwarden/extension"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: go run ./packaging/store FILE.zip")
		os.Exit(2)
	}
	archive, err := pack()
	if err == nil {
		err = os.WriteFile(os.Args[1], archive, 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "store:", err)
		os.Exit(1)
	}
}

// pack returns a zip of the files that the app unpacks. The same source gives the same bytes.
func pack() ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	err := fs.WalkDir(extension.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return addFile(writer, name)
	})
	if err != nil {
		return nil, err
	}
	err = writer.Close()
	return archive.Bytes(), err
}

func addFile(writer *zip.Writer, name string) error {
	data, err := extension.Files.ReadFile(name)
	if err == nil && name == "manifest.json" {
		data, err = storeManifest(data)
	}
	if err != nil {
		return err
	}
	fixedTime := time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)
	file, err := writer.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: fixedTime})
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return err
}

// storeManifest takes out what ties the manifest to the unpacked id. A store refuses a key, and gives an id of its own.
func storeManifest(unpacked []byte) ([]byte, error) {
	var manifest map[string]any
	if err := json.Unmarshal(unpacked, &manifest); err != nil {
		return nil, err
	}
	delete(manifest, "key")
	manifest["externally_connectable"] = map[string]any{"ids": []string{}} // without it, every extension could connect
	return json.MarshalIndent(manifest, "", "  ")
}
