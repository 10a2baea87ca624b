// Package spreadsheet writes CSV and Excel files that are safe to open in a spreadsheet.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

var (
	// formulaStart matches the signs that begin a formula, with the wide forms that East Asian keyboards type.
	formulaStart = regexp.MustCompile(`^[=+\-@＝＋－＠]`)
	// negativeAmount matches what starts with such a sign, and is still only a number: -5, -1,234.50, -$7 or -2 %.
	negativeAmount = regexp.MustCompile(`^-\p{Sc}?\d+([.,\p{Zs}]\d+)*\p{Zs}?[%\p{Sc}]?$`)
)

// AsText keeps a spreadsheet from taking a cell for a formula.
func AsText(cell string) string {
	if trimmed := strings.TrimSpace(cell); formulaStart.MatchString(trimmed) && !negativeAmount.MatchString(trimmed) {
		return "'" + cell
	}
	return cell
}

// CSV returns a table as a file. It has no header line if no column has a name.
func CSV(columns []string, rows [][]string) []byte {
	if strings.Join(columns, "") != "" {
		rows = slices.Concat([][]string{columns}, rows)
	}
	var file bytes.Buffer
	writer := NewCSV(&file)
	for _, row := range rows {
		_ = writer.Write(row) // a buffer cannot fail
	}
	_ = writer.Close()
	return file.Bytes()
}

// A Writer writes a table row by row.
type Writer interface {
	Write(row []string) error
	// Close completes the table. It does not close the file.
	Close() error
}

type csvWriter struct {
	file  *csv.Writer
	fault error
}

// NewCSV returns a writer of CSV in which no cell runs as a formula.
func NewCSV(file io.Writer) Writer {
	w := &csvWriter{file: csv.NewWriter(file)}
	w.file.UseCRLF = true
	_, w.fault = io.WriteString(file, "\ufeff") // without this mark, Excel does not take the file for UTF-8
	return w
}

func (w *csvWriter) Write(row []string) error {
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = AsText(cell)
	}
	return w.file.Write(cells)
}

func (w *csvWriter) Close() error {
	w.file.Flush()
	return errors.Join(w.fault, w.file.Error())
}
