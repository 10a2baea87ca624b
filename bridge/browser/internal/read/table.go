package read

import (
	"fmt"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/fault"
	"github.com/tabwarden/tabwarden/consent"
)

const (
	// maxScrollTime keeps a call within the minute after which many clients give up.
	maxScrollTime = 40 * time.Second
	// maxScrolledCharacters keeps what scrolling gathers below the size of one read, at three bytes a character.
	maxScrolledCharacters = maxReadSize / 4
	// maxListedTables is how many tables a failure names.
	maxListedTables = 10
)

// A Table is the text of a table or a grid. Every row has a cell for each column.
type Table struct {
	// Columns are the headers. A column without one has an empty name.
	Columns []string
	Rows    [][]string
	// Lacks says what could not be read, in sentences. It is empty if that is nothing, as far as the page tells.
	Lacks string
}

// A foundTable is a table in a document.
type foundTable struct {
	ID int
	// Start is the text of its first row.
	Start string
}

// A scannedTable is what the page scripts have gathered.
type scannedTable struct {
	Table
	MissingRows, MissingColumns, BlankRows int
	Skipped                                bool
}

// Table reads the table that the reading's element is, holds or lies in. A grid that draws only what is in view
// is scrolled to its end, and then back.
func (p *Page) Table() (Table, error) {
	id, err := p.findTable()
	if err != nil {
		return Table{}, err
	}
	// Another call must not click or scroll while the rows move.
	endTurn, err := p.call.TakeTurn(p.pass, p.top.Tab)
	if err != nil {
		return Table{}, err
	}
	defer endTurn()
	p.top.Tab.EnsureDrawing(p.pass)
	request := driver.Args{"id": id, "scan": p.call.Session.NewID(), "mostCharacters": maxScrolledCharacters}
	defer func() { _ = p.doc.Do(p.pass.ForCleanup(), "endTable", request) }()
	virtual, err := driver.Run[bool](p.pass, p.doc, driver.WorkTimeout, "beginTable", request)
	progress := "done"
	if virtual {
		progress = "more"
	}
	for began := time.Now(); err == nil && progress == "more" && time.Since(began) < maxScrollTime; {
		progress, err = driver.Run[string](p.pass, p.doc, driver.WorkTimeout, "continueTable", request)
	}
	if err != nil {
		return Table{}, err
	}
	scanned, err := driver.Run[scannedTable](p.pass, p.doc, driver.WorkTimeout, "tableSoFar", request)
	if err == nil && len(scanned.Columns) == 0 {
		err = fault.New(fault.NotFound, "the table shows no rows. Wait for it to load, or pick another.")
	}
	scanned.Lacks = scanned.describeGaps(progress == "done")
	return scanned.Table, err
}

func (p *Page) findTable() (id int, err error) {
	tables, err := driver.Run[[]foundTable](p.pass, p.doc, driver.WorkTimeout, "findTables", driver.Args{"id": p.rootID()})
	switch {
	case err != nil:
		return 0, err
	case len(tables) == 0:
		return 0, fault.New(fault.NotFound,
			"there is no table or grid there. Name the table, or the frame that holds it, or read the page as text.")
	case len(tables) == 1:
		return tables[0].ID, nil
	}
	var candidates []string
	for _, table := range tables[:min(len(tables), maxListedTables)] {
		candidates = append(candidates, p.doc.Ref(table.ID)+" starts with "+consent.Quote(table.Start, 80))
	}
	return 0, fault.New(fault.BadArgument,
		"there are %d tables: %s. Name one by its ref.", len(tables), strings.Join(candidates, "; "))
}

func (t scannedTable) describeGaps(reachedEnd bool) string {
	var gaps []string
	switch {
	case !reachedEnd:
		gaps = append(gaps, "The grid is too long to scroll through in one call, and these are its first rows. "+
			"Filter it, or download it as a file.")
	case t.MissingRows > 0:
		gaps = append(gaps, fmt.Sprintf("The grid says that it has %d more rows, which scrolling did not bring. "+
			"They may be on its other pages.", t.MissingRows))
	case t.Skipped:
		gaps = append(gaps, "The grid did not draw some rows in time, and they may be missing.")
	}
	if t.MissingColumns > 0 {
		gaps = append(gaps, fmt.Sprintf("The grid says that it has %d more columns, which it does not show.", t.MissingColumns))
	}
	if t.BlankRows > 0 {
		gaps = append(gaps, fmt.Sprintf("%d of the rows stayed empty, and may not have loaded.", t.BlankRows))
	}
	return strings.Join(gaps, " ")
}
