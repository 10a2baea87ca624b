// Package rows reads the rows of a CSV or Excel file as a flow's values, runs each at most once, and writes what came of them.
package rows

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/internal/document"
	"github.com/tabwarden/tabwarden/consent"
)

// Limits of one file.
const (
	MaxFileBytes = 10 << 20
	MaxRows      = 5000
	// MaxValueBytes bounds the values of all rows together, since the user is shown every one.
	MaxValueBytes = 2 << 20
)

// A Table is a file whose every row has been checked.
type Table struct {
	// Path is absolute. Sheet is empty unless the file is a workbook.
	Path, Sheet string
	// Checksum covers the text of the sheet.
	Checksum string
	Columns  []Column
	// Unused holds the headers that match no variable.
	Unused []string
	Rows   []Row
}

// A Column gives a variable its values.
type Column struct {
	Header   string
	Variable flow.Variable
	// Secret is set if its values must not be shown or written down.
	Secret bool

	index int
}

// A Row is one run.
type Row struct {
	// Number is the one that a spreadsheet shows.
	Number int
	// Key is the same for the same values, wherever the row is moved. Equal rows are numbered to keep them apart.
	Key string
	// Cells holds the text of each of the table's columns.
	Cells []string
	// Values holds the same by variable, each as its type. An optional number or choice may be absent.
	Values map[string]any
}

// Read reads a file for a flow. With no sheet named, a workbook must have just one that has the flow's columns.
func Read(ctx context.Context, f *flow.Flow, path, sheet string) (*Table, error) {
	table, err := read(ctx, f, path, sheet)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", consent.Plain(filepath.Base(path), 100), err)
	}
	return table, nil
}

func read(ctx context.Context, f *flow.Flow, path, sheet string) (*Table, error) {
	if len(f.Variables) == 0 {
		return nil, errors.New("the flow has no variable that a column could give")
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	doc, err := readDocument(ctx, path)
	if err != nil {
		return nil, err
	}
	page, err := choosePage(doc, f, sheet)
	if err != nil {
		return nil, err
	}
	table, err := readPage(page, f)
	if err != nil {
		return nil, err
	}
	table.Path = path
	table.Sheet = page.sheet
	table.Checksum = fmt.Sprintf("%x", sha256.Sum256([]byte(page.text)))
	return table, nil
}

func readDocument(ctx context.Context, path string) (document.Document, error) {
	data, err := readFile(path)
	if err != nil {
		return document.Document{}, err
	}
	doc, err := document.Read(ctx, path, data)
	switch {
	case errors.Is(err, document.ErrEncrypted):
		return doc, errors.New("the file is encrypted; save a copy without a password")
	case fault.CodeOf(err) == fault.TooLarge:
		return doc, errors.New("the workbook holds too much; copy the rows into a new one")
	case ctx.Err() != nil:
		return doc, context.Cause(ctx)
	case err != nil || doc.Kind == document.PDF || doc.Kind == document.DOCX:
		return doc, errors.New("the file is damaged, or is not CSV or XLSX; save it again as one of those")
	case doc.Kind == document.XLSX && len(doc.Notes) > 0:
		return doc, errors.New("the workbook has formulas without their results; open it in a spreadsheet and save it again")
	}
	return doc, nil
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, errors.New("there is no such file")
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("this is a folder or a pipe, and not a file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxFileBytes+1))
	if len(data) > MaxFileBytes {
		return nil, fmt.Errorf("a file of rows may have %d MiB at most", MaxFileBytes>>20)
	}
	return data, err
}

// A page is the text of a CSV file, or a sheet as CSV.
type page struct {
	text string
	// sheet is empty for a CSV file.
	sheet string
}

func choosePage(doc document.Document, f *flow.Flow, wanted string) (page, error) {
	if doc.Kind != document.XLSX {
		if wanted != "" {
			return page{}, errors.New("a sheet was named, but the file is not a workbook")
		}
		return page{text: doc.Pages[0].Text}, nil
	}
	var names []string
	var fitting []page
	for _, sheet := range doc.Pages {
		name, hidden := strings.CutSuffix(strings.TrimPrefix(sheet.Label, "Sheet "), " (hidden)")
		candidate := page{text: sheet.Text, sheet: name}
		if strings.EqualFold(name, wanted) {
			return candidate, nil
		}
		if wanted != "" || !hidden && len(findHeaders(candidate, f)) > 0 {
			names = append(names, consent.Quote(name, 40))
			fitting = append(fitting, candidate)
		}
	}
	listed := consent.Plain(strings.Join(names, ", "), 300)
	switch {
	case wanted != "":
		return page{}, fmt.Errorf("there is no sheet %s; the workbook has %s", consent.Quote(wanted, 40), listed)
	case len(fitting) == 0:
		return page{}, errNoHeader(f)
	case len(fitting) > 1:
		return page{}, fmt.Errorf("the sheets %s all have the flow's columns; name the sheet to use", listed)
	}
	return fitting[0], nil
}
