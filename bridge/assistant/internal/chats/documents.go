package chats

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tabwarden/tabwarden/bridge/internal/document"
)

// The limits of one chat. A document has those of its reader too.
const (
	maxDocuments = 20
	maxTextSize  = 32 << 20
	maxNameSize  = 255
)

// The files in a document's folder.
const (
	aboutFile    = "about.json"
	pagesFile    = "pages.json"
	originalFile = "original"
)

// A Document describes a file that was dropped on a chat. Its name is its key there.
type Document struct {
	Name string        `json:"name"`
	Kind document.Kind `json:"kind"`
	// Notes are sentences that say what its text lacks.
	Notes    []string `json:"notes"`
	TextSize int      `json:"textSize"`
	// Files are the files that Python sees for it. The first is the document itself.
	Files []File `json:"files"`
}

func (c Chat) folderOf(name string) string {
	return filepath.Join(c.dir, fmt.Sprintf("document-%x", sha256.Sum256([]byte(name))))
}

// Documents lists the chat's documents by name.
func (c Chat) Documents() ([]Document, error) {
	all := []Document{}
	entries, _ := os.ReadDir(c.dir) // a new chat has no folder
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), "document-") {
			continue
		}
		var one Document
		if err := readJSON(filepath.Join(c.dir, entry.Name(), aboutFile), &one); err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	slices.SortFunc(all, func(a, b Document) int { return strings.Compare(a.Name, b.Name) })
	return all, nil
}

// Add reads a file and keeps it, in place of any that had its name.
func (c Chat) Add(ctx context.Context, name string, data []byte) (Document, error) {
	if !isFileName(name) {
		return Document{}, fmt.Errorf("a file's name has up to %d bytes, and no slash or control character", maxNameSize)
	}
	read, err := document.Read(ctx, name, data)
	if err != nil {
		return Document{}, err
	}
	if read.Kind == document.Text && isHTML(name) {
		read.Kind = kindHTML
		read.Pages[0].Text = textOfHTML(read.Pages[0].Text)
	}
	about := Document{Name: name, Kind: read.Kind, Notes: append([]string{}, read.Notes...), Files: filesOf(name, read)}
	for _, page := range read.Pages {
		about.TextSize += len(page.Text)
	}
	return about, c.changeDocuments(func() error {
		if err := c.checkRoom(about); err != nil {
			return err
		}
		return c.write(about, read.Pages, data)
	})
}

func isFileName(name string) bool {
	isForbidden := func(r rune) bool { return r == '/' || unicode.IsControl(r) }
	hasShape := strings.Trim(name, ".") != "" && len(name) <= maxNameSize && utf8.ValidString(name)
	return hasShape && !strings.ContainsFunc(name, isForbidden)
}

func (c Chat) checkRoom(added Document) error {
	others, err := c.Documents()
	if err != nil {
		return err
	}
	others = slices.DeleteFunc(others, func(other Document) bool { return other.Name == added.Name })
	size := added.TextSize
	for _, other := range others {
		size += other.TextSize
	}
	if len(others) >= maxDocuments || size > maxTextSize {
		return fmt.Errorf("a chat holds %d documents and %d MiB of text at most; remove one, or start a new chat",
			maxDocuments, maxTextSize>>20)
	}
	return nil
}

// write fills a folder apart, so that a document is either whole or not there.
func (c Chat) write(about Document, pages []document.Page, original []byte) error {
	unfinished := filepath.Join(c.dir, "unfinished")
	err := errors.Join(
		os.MkdirAll(unfinished, 0o700),
		os.WriteFile(filepath.Join(unfinished, originalFile), original, 0o600),
		writeJSON(filepath.Join(unfinished, pagesFile), pages),
		writeJSON(filepath.Join(unfinished, aboutFile), about))
	if err != nil {
		return errors.Join(err, os.RemoveAll(unfinished))
	}
	if err := os.RemoveAll(c.folderOf(about.Name)); err != nil {
		return err
	}
	return os.Rename(unfinished, c.folderOf(about.Name))
}

// Remove deletes a document.
func (c Chat) Remove(name string) error {
	return c.changeDocuments(func() error { return os.RemoveAll(c.folderOf(name)) })
}

func (c Chat) pagesOf(name string) (pages []document.Page, err error) {
	err = readJSON(filepath.Join(c.folderOf(name), pagesFile), &pages)
	return pages, err
}

func readJSON(file string, into any) error {
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

func writeJSON(file string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return os.WriteFile(file, data, 0o600)
}
