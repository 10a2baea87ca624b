package tools

import (
	"cmp"
	"context"
	"maps"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/internal/phrase"
	"github.com/tabwarden/tabwarden/bridge/internal/spreadsheet"
)

type readTableArgs struct {
	SaveCSV *bool  `json:"saveCsv,omitempty" doc:"Also save all rows in Downloads."`
	Name    string `json:"name,omitempty" doc:"Also save them, under this name."`
	onElement
	paging
	inTab
}

func (catalog) ReadTable() Tool {
	return define(about{
		name:        "chrome_read_table",
		description: "Get a table or grid as columns and rows. It scrolls a grid that draws only some rows.",
		scopes:      "page.read; files.download to save", reach: adds, batchable: true,
	}, func(ctx context.Context, call *browser.Call, a readTableArgs) (reply, error) {
		reading := browser.Reading{Action: "Read", Sentence: phrase.Read(), Target: a.target()}
		if saves(a.SaveCSV, a.Name) {
			reading.SaveAs = cmp.Or(a.Name, "table") + ".csv"
		}
		result := answer()
		err := call.Read(ctx, a.where(), reading, func(page *browser.Page) error {
			table, err := page.Table()
			if err != nil {
				return err
			}
			about := fields{"tabId": page.TabID, "columns": table.Columns, "totalRows": len(table.Rows)}
			if table.Lacks != "" {
				maps.Copy(about, fields{"incomplete": true, "note": table.Lacks})
			}
			if reading.SaveAs != "" {
				path, err := page.Save(spreadsheet.CSV(table.Columns, table.Rows))
				if err != nil {
					return err
				}
				maps.Copy(about, savedFile(path))
			}
			result = paged(call, table.Rows, inList, func(rows [][]string) reply { return answer(about, fields{"rows": rows}) })
			return nil
		})
		return result, err
	})
}
