package rows

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/internal/spreadsheet"
	"github.com/tabwarden/tabwarden/consent"
)

// maxOutputLength is how many characters are kept of one output. It is about what a cell of a spreadsheet holds.
const maxOutputLength = 32_000

// OutputNames lists what a results file holds of a flow's outputs: the values that its steps save.
func OutputNames(f *flow.Flow) (names []string) {
	for s := range f.Enabled() {
		for _, name := range s.Saves() {
			v := f.Variable(name)
			given := len(f.Outputs) == 0 && s.Kind != flow.ForEach || slices.Contains(f.Outputs, name)
			if given && (v == nil || !v.Secret) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Hide takes a row's secret cells out of a text, for when a page shows one again.
func (t *Table) Hide(row Row, text string) string {
	for i, column := range t.Columns {
		if column.Secret && row.Cells[i] != "" {
			text = strings.ReplaceAll(text, row.Cells[i], consent.Dots)
		}
	}
	return text
}

// Outputs returns a row's outputs as the texts of their cells.
func (t *Table) Outputs(row Row, names []string, values map[string]any) map[string]string {
	cells := map[string]string{}
	for _, name := range names {
		text := []rune(t.Hide(row, flow.Text(values[name])))
		if len(text) > maxOutputLength {
			text = append(text[:maxOutputLength], []rune("… (cut)")...)
		}
		cells[name] = string(text)
	}
	return cells
}

// CheckResultsPath says why the results could not be written to a path, so that the user learns it before any row runs.
func (t *Table) CheckResultsPath(path string) error {
	existing, err := os.Stat(path)
	if err == nil {
		source, err := os.Stat(t.Path)
		if err == nil && os.SameFile(existing, source) {
			return errors.New("the results would replace the file of rows; choose another name for them")
		}
		if !existing.Mode().IsRegular() {
			return fmt.Errorf("the results cannot go to %s, which is not a file", path)
		}
	}
	draft, err := createBeside(path)
	if err != nil {
		return err
	}
	return errors.Join(draft.Close(), os.Remove(draft.Name()))
}

func createBeside(path string) (*os.File, error) {
	file, err := os.CreateTemp(filepath.Dir(path), ".tabwarden-results-*")
	if cause := errors.Unwrap(err); cause != nil {
		return nil, fmt.Errorf("the results cannot be written to %s: %w", path, cause)
	}
	return file, err
}

// WriteResults writes a line for every row of the table, whenever it ran. A path that ends in .xlsx gets a workbook,
// and any other CSV. Secret columns are left out, and so are unused ones, which may hold anything.
func (b *Batch) WriteResults(path string, outputs []string) error {
	if err := b.store.OpenRowFile(b.file); err != nil {
		return err
	}
	draft, err := createBeside(path)
	if err != nil {
		return err
	}
	err = errors.Join(b.writeTo(draft, strings.EqualFold(filepath.Ext(path), ".xlsx"), outputs), draft.Close())
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
		return fmt.Errorf("the results cannot be written to %s: %w", path, err)
	}
	return nil
}

func (b *Batch) writeTo(file *os.File, workbook bool, outputs []string) (err error) {
	var writer spreadsheet.Writer
	if workbook {
		writer, err = spreadsheet.NewXLSX(file, filepath.Dir(file.Name()))
	} else {
		writer = spreadsheet.NewCSV(file)
	}
	if err != nil {
		return err
	}
	var headers []string
	for _, column := range b.Columns {
		headers = append(headers, column.Header)
	}
	err = writer.Write(slices.Concat([]string{"Row"}, b.withoutSecrets(headers), []string{"Result"}, outputs,
		[]string{"Error", "Started"}))
	for i := 0; i < len(b.Rows) && err == nil; i++ {
		err = b.writeRow(writer, b.Rows[i], outputs)
	}
	return errors.Join(err, writer.Close())
}

// writeRow reads the outputs of one row at a time, so that those of all are never in memory together.
func (b *Batch) writeRow(writer spreadsheet.Writer, row Row, outputs []string) error {
	saved, err := b.store.RowOutputs(b.file, row.Key)
	if err != nil {
		return err
	}
	result, _ := b.Result(row)
	cells := slices.Concat([]string{strconv.Itoa(row.Number)}, b.withoutSecrets(row.Cells), []string{string(result.State)})
	for _, name := range outputs {
		cells = append(cells, saved[name])
	}
	started := ""
	if !result.Started.IsZero() {
		started = result.Started.Format(time.DateTime)
	}
	return writer.Write(append(cells, result.Error, started))
}

// withoutSecrets takes a text for each column, and returns those of the columns that are not secret.
func (t *Table) withoutSecrets(cells []string) (kept []string) {
	for i, column := range t.Columns {
		if !column.Secret {
			kept = append(kept, cells[i])
		}
	}
	return kept
}
