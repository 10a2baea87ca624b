package rows

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/consent"
)

// mostProblems is how many faults of one file are named.
const mostProblems = 10

// Problems collects what is wrong with a file's rows, so that the user can mend several at once.
type Problems struct {
	named []string
	count int
}

// Add notes a fault in a row. The column is empty if the fault is in no single one.
func (p *Problems) Add(row int, column string, err error) {
	p.count++
	place := fmt.Sprint("row ", row)
	if column != "" {
		place += ", column " + consent.Quote(column, 60)
	}
	if !p.Full() {
		p.named = append(p.named, place+": "+err.Error())
	}
}

// Full reports whether further faults are only counted.
func (p *Problems) Full() bool { return len(p.named) == mostProblems }

// Err returns all the faults as one error, or nil.
func (p *Problems) Err() error {
	if p.count == 0 {
		return nil
	}
	lines := append([]string{"no row was run, because of:"}, p.named...)
	if more := p.count - len(p.named); more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return errors.New(strings.Join(lines, "\n  "))
}

// readPage reads a page with the first separator that fits its header and all its rows.
func readPage(p page, f *flow.Flow) (*Table, error) {
	if isBlank(p.text) {
		return nil, errors.New("the file is empty")
	}
	var firstErr error
	for _, h := range findHeaders(p, f) {
		table, err := readBody(p, h, f)
		if err == nil {
			return table, nil
		}
		firstErr = cmp.Or(firstErr, err)
	}
	if firstErr == nil && strings.ContainsRune(p.text, unicode.ReplacementChar) {
		return nil, fmt.Errorf("the text %w", errNotUnicode)
	}
	return nil, cmp.Or(firstErr, errNoHeader(f))
}

// A body reads the rows below a header.
type body struct {
	header   header
	table    *Table
	style    numberStyle
	inSheet  bool
	problems Problems
	// seen counts the rows with each checksum.
	seen       map[[sha256.Size]byte]int
	valueBytes int
}

func readBody(p page, h header, f *flow.Flow) (*Table, error) {
	columns, unused, err := columnsOf(h, f)
	if err != nil {
		return nil, err
	}
	b := body{
		header:  h,
		table:   &Table{Columns: columns, Unused: unused},
		inSheet: p.sheet != "",
		style:   numberStyle{commaGroups: p.sheet != "", pointMayGroup: h.separator == ';'},
		seen:    map[[sha256.Size]byte]int{},
	}
	count := 0
	var last record
	for r := range records(p.text, h.separator) {
		if r.number <= h.number {
			continue
		}
		count++
		last = r
		b.add(r)
		if count > MaxRows {
			return nil, errors.New("a file may have 5,000 rows at most; divide it")
		}
		if b.valueBytes > MaxValueBytes {
			return nil, fmt.Errorf("the values of all rows may have %d MiB at most; divide the file", MaxValueBytes>>20)
		}
	}
	if count == 0 {
		return nil, fmt.Errorf("there is no row below the header in row %d", h.number)
	}
	if count > 1 && isTotal(last) {
		cause := errors.New("it looks like the total of the others; delete it, or move it up if it is to run")
		b.problems.Add(last.number, "", cause)
	}
	return b.table, b.problems.Err()
}

// totalWords are what spreadsheets call a row of sums, folded, in the languages of the app and a few more.
var totalWords = []string{
	"total", "totals", "grand total", "sum", "summe", "gesamt", "ergebnis", "totale", "итог", "итого", "всего",
	"tổng", "tổng cộng", "合计", "总计", "汇总",
}

func isTotal(r record) bool {
	first := slices.IndexFunc(r.cells, func(cell string) bool { return !isBlank(cell) })
	return first >= 0 && r.width() > 1 && slices.Contains(totalWords, fold(r.cells[first]))
}

func (b *body) add(r record) {
	if err := b.checkShape(r); err != nil {
		b.problems.Add(r.number, "", err)
		return
	}
	row := Row{Number: r.number, Values: map[string]any{}}
	for _, column := range b.table.Columns {
		cell := column.cellOf(r)
		value, err := b.style.valueOf(column, cell)
		if err != nil {
			b.problems.Add(r.number, column.Header, err)
		}
		if value != nil {
			row.Values[column.Variable.Name] = value
		}
		row.Cells = append(row.Cells, strings.Clone(cell)) // or it would keep the unused columns in memory
		b.valueBytes += len(cell) + len(column.Header)
	}
	row.Key = b.keyOf(row)
	b.table.Rows = append(b.table.Rows, row)
}

// keyOf names a row by its values, and counts equal rows. Secrets are left out, since a short one can be guessed from its hash.
func (b *body) keyOf(row Row) string {
	values := maps.Clone(row.Values)
	for _, column := range b.table.Columns {
		if column.Secret {
			delete(values, column.Variable.Name)
		}
	}
	checksum := sha256.Sum256([]byte(flow.Text(values)))
	b.seen[checksum]++
	return fmt.Sprintf("%x-%d", checksum, b.seen[checksum])
}

// cellOf returns the column's cell in a row. Space around it is dropped, unless it is a secret's.
func (c Column) cellOf(r record) string {
	switch {
	case c.index >= len(r.cells):
		return ""
	case c.Secret:
		return r.cells[c.index]
	}
	return strings.TrimSpace(r.cells[c.index])
}

// checkShape refuses a row whose cells may not lie under their headers.
func (b *body) checkShape(r record) error {
	columns := b.table.Columns
	isFilled := func(c Column) bool { return c.cellOf(r) != "" }
	isValue := func(c Column) bool { return strings.TrimSpace(c.cellOf(r)) != c.Header }
	switch {
	case r.misquoted:
		return errors.New(`a quotation mark is out of place; put the cell between two, and write "" for one inside it`)
	case !b.inSheet && r.width() > len(b.header.cells):
		return fmt.Errorf("it has %d cells, and the header %d; put a cell that holds a separator between quotation marks",
			r.width(), len(b.header.cells))
	case !b.inSheet && len(r.cells) <= columns[len(columns)-1].index:
		return fmt.Errorf("it has %d of the header's %d cells; complete the row, or delete it", len(r.cells), b.header.width())
	case !slices.ContainsFunc(columns, isFilled):
		return errors.New("it has text only in columns that the flow does not use; complete the row, or delete it")
	case !slices.ContainsFunc(columns, isValue):
		return errors.New("it repeats the header; delete it")
	}
	return nil
}
