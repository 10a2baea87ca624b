package widgets_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// agGridPage has a grid whose cells say "ROW.COLUMN". The options may use columnDefs and rowData.
func agGridPage(rows, columns int, options string) string {
	return fmt.Sprintf(`<div id="grid" style="height:500px;width:900px"></div>
		<script src="/node_modules/ag-grid-community/dist/ag-grid-community.min.js"></script><script>
		const columnDefs = Array.from({ length: %d }, (_, c) => ({ field: "c" + c, width: 130 }));
		const rowData = Array.from({ length: %d }, (_, r) => Object.fromEntries(columnDefs.map((d, c) => [d.field, r + "." + c])));
		const api = agGrid.createGrid(grid, { columnDefs, onFirstDataRendered: () => saw("drawn"), %s })</script>`, columns, rows, options)
}

func TestReadTableScrollsAGGrid(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		rows, columns int
		options       string
	}{
		"long":            {500, 4, `rowData, defaultColDef: { filter: true, floatingFilter: true }`},
		"wide and pinned": {60, 20, `rowData, ...(columnDefs[0].pinned = "left", columnDefs.at(-1).pinned = "right", {})`},
		"fetched in blocks": {150, 3, `rowModelType: "infinite", cacheBlockSize: 50, datasource: {
			getRows: (p) => setTimeout(() => p.successCallback(rowData.slice(p.startRow, p.endRow), p.endRow >= 150 ? 150 : -1), 300) }`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.Visit(agGridPage(c.rows, c.columns, c.options))
			w.Site.Sees(t, "drawn")
			w.OK("chrome_computer", args{"action": "wait", "text": "1.1"})
			table := w.OK("chrome_read_table", args{"selector": "#grid"})
			check.Equal(t, "note", table.Str("note"), "")
			check.Equal(t, "totalRows", table.Num("totalRows"), float64(c.rows))
			check.Equal(t, "last column", table.Str(fmt.Sprint("columns.", c.columns-1)), fmt.Sprint("C", c.columns-1))
			for r := range c.rows {
				var want []string
				for column := range c.columns {
					want = append(want, fmt.Sprint(r, ".", column))
				}
				if got := fmt.Sprint(table.Get(fmt.Sprint("rows.", r))); got != "["+strings.Join(want, " ")+"]" {
					t.Fatalf("row %d is %s", r, got)
				}
			}
			check.Contains(t, w.Script(`return "at " + api.getVerticalPixelRange().top + "," + api.getHorizontalPixelRange().left`), "at 0,0")
		})
	}
}

func TestReadTableTellsOfAGGridsOtherPages(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.Visit(agGridPage(120, 3, `rowData, pagination: true, paginationPageSize: 50`))
	w.Site.Sees(t, "drawn")
	table := w.OK("chrome_read_table", args{})
	check.Equal(t, "totalRows", table.Num("totalRows"), 50)
	check.Contains(t, table.Str("note"), "70 more rows")
}
