// Package document gets the text out of PDF, Word, Excel, CSV and text files. It trusts none of them:
// every reader works within limits, and every error is worded for an agent.
package document

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"
)

// A Kind is a format that can be read.
type Kind string

// The kinds.
const (
	PDF  Kind = "pdf"
	DOCX Kind = "docx"
	XLSX Kind = "xlsx"
	CSV  Kind = "csv"
	Text Kind = "text"
)

// A Document is the text of a file.
type Document struct {
	Kind  Kind
	Pages []Page
	// Notes are sentences that say what the text lacks.
	Notes []string
}

// A Page is a page of a PDF, a sheet of a workbook, or a part of a Word file. Any other file has one page.
type Page struct {
	// Label is such as "Page 2" or "Sheet Orders". It is empty for the main text of a file without pages.
	Label string
	Text  string
}

// Text returns the notes and then all the pages, each under its label.
func (d Document) Text() string {
	var parts []string
	for _, note := range d.Notes {
		parts = append(parts, "["+note+"]")
	}
	for _, page := range d.Pages {
		if page.Label != "" {
			parts = append(parts, "--- "+page.Label+" ---")
		}
		parts = append(parts, page.Text)
	}
	return strings.Join(parts, "\n")
}

// The first bytes of each format. A compound file holds an old Office document, or an encrypted new one.
const (
	pdfMark      = "%PDF-"
	zipMark      = "PK\x03\x04"
	compoundMark = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
)

// pdfMarkReach is how far into a file the mark of a PDF may lie. Some servers send other bytes before it.
const pdfMarkReach = 1024

// Read returns the text of a file. The format is told from the bytes, since sites often misname their files.
func Read(ctx context.Context, name string, data []byte) (Document, error) {
	if len(data) > MaxSize {
		return Document{}, ErrTooLarge
	}
	if len(data) == 0 {
		return Document{Kind: Text, Pages: []Page{{}}, Notes: []string{"The file is empty."}}, nil
	}
	extension := strings.ToLower(filepath.Ext(name))
	document, err := readAnyKind(ctx, extension, data)
	if err != nil {
		return Document{}, err
	}
	for i, page := range document.Pages {
		document.Pages[i] = Page{Label: clean(page.Label), Text: clean(page.Text)}
	}
	return document, nil
}

func readAnyKind(ctx context.Context, extension string, data []byte) (Document, error) {
	start := data[:min(len(data), pdfMarkReach)]
	switch markAt := bytes.Index(bytes.TrimLeft(start, "\ufeff \t\r\n"), []byte(pdfMark)); {
	case markAt == 0, markAt > 0 && extension == ".pdf":
		return readPDF(ctx, data)
	case bytes.HasPrefix(data, []byte(zipMark)):
		return readOffice(ctx, data)
	case bytes.HasPrefix(data, []byte(compoundMark)):
		return Document{}, refuseCompoundFile(data)
	}
	document, err := readText(data)
	switch extension {
	case ".csv", ".tsv":
		document.Kind = CSV
	case ".pdf", ".docx", ".xlsx":
		note := fmt.Sprintf("The file is named %s but holds plain text. The site may have sent an error page.", extension)
		document.Notes = append(document.Notes, note)
	}
	return document, err
}
