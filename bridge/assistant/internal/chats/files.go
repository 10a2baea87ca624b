package chats

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/internal/document"
)

// How much of a table's start is quoted. Its header may come after a title and an empty row.
const (
	startLines = 4
	maxStart   = 400
)

// A File is a document, or a text that was got out of it, as Python sees it.
type File struct {
	Name string `json:"name"`
	// Start holds the first lines of a table, so that a model can write code for it. Other files have none.
	Start string `json:"start,omitempty"`
}

// filesOf lists a document's files. Python has no reader for PDF or Office files, so it also gets their text,
// and each sheet as CSV.
func filesOf(name string, read document.Document) []File {
	files := []File{{Name: name}}
	switch read.Kind {
	case document.CSV:
		files[0].Start = startOf(read.Pages[0].Text)
	case document.XLSX:
		for _, sheet := range read.Pages {
			title := strings.ReplaceAll(strings.TrimPrefix(sheet.Label, "Sheet "), "/", "_")
			files = append(files, File{Name: name + "." + title + ".csv", Start: startOf(sheet.Text)})
		}
	case document.PDF, document.DOCX:
		files = append(files, File{Name: name + ".txt"})
	}
	return files
}

func startOf(table string) string {
	lines := strings.SplitN(table, "\n", startLines+1)
	start := []rune(strings.Join(lines[:min(len(lines), startLines)], "\n"))
	return string(start[:min(len(start), maxStart)])
}

// ReadFile returns the content of the file at an index of a document's Files.
// A CSV file comes as UTF-8 with no byte order mark, however it was saved.
func (c Chat) ReadFile(name string, index int) ([]byte, error) {
	var about Document
	if readJSON(filepath.Join(c.folderOf(name), aboutFile), &about) != nil || index < 0 || index >= len(about.Files) {
		return nil, errors.New("the chat has no such file")
	}
	if index == 0 && about.Kind != document.CSV {
		return os.ReadFile(filepath.Join(c.folderOf(name), originalFile))
	}
	pages, err := c.pagesOf(name)
	if err != nil {
		return nil, err
	}
	if about.Kind == document.XLSX {
		pages = []document.Page{{Text: pages[index-1].Text}}
	}
	return []byte(document.Document{Pages: pages}.Text()), nil
}
