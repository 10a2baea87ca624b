package document

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

func readXLSX(ctx context.Context, file officeFile, main string, data []byte) (Document, error) {
	uncalculated, err := surveyCells(ctx, file, main)
	if err != nil {
		return Document{}, explainOffice(ctx, "Excel", err)
	}
	pages, err := readSheets(ctx, data)
	if err != nil {
		return Document{}, explainOffice(ctx, "Excel", err)
	}
	document := Document{Kind: XLSX, Pages: pages}
	if uncalculated > 0 {
		note := fmt.Sprintf("Cells are empty where the file holds a formula without its result. It has %d.", uncalculated)
		document.Notes = []string{note}
	}
	return document, nil
}

// A sharedString is a text that any number of cells may refer to.
type sharedString struct {
	Plain []string `xml:"t"`
	Runs  []string `xml:"r>t"`
}

type storedCell struct {
	Type    string    `xml:"t,attr"`
	Formula *struct{} `xml:"f"`
	Value   *string   `xml:"v"`
}

// lacksResult reports whether the program that wrote a formula left it for a spreadsheet to calculate.
func (c storedCell) lacksResult() bool {
	return c.Formula != nil && (c.Value == nil || *c.Value == "" && c.Type != "str")
}

// surveyCells finds what excelize would pass over in silence: XML that breaks off, formulas without a result,
// which it counts, and a row that repeats a long shared string until the memory is full.
func surveyCells(ctx context.Context, file officeFile, main string) (uncalculated int, err error) {
	sheets := file.related(main, "worksheet")
	if len(sheets) > maxPages {
		return 0, errTooManyPages
	}
	var sizes []int
	for _, part := range file.related(main, "sharedStrings") {
		err := eachElement(ctx, file, part, "si", func(shared sharedString) error {
			sizes = append(sizes, len(strings.Join(shared.Plain, ""))+len(strings.Join(shared.Runs, "")))
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	repeated := 0
	visit := func(cell storedCell) error {
		if cell.lacksResult() {
			uncalculated++
		}
		if cell.Type != "s" || cell.Value == nil || *cell.Value == "" {
			return nil
		}
		index, err := strconv.Atoi(strings.TrimSpace(*cell.Value))
		if err != nil || index < 0 || index >= len(sizes) {
			return errors.New("a cell refers to no shared string")
		}
		repeated += sizes[index]
		if repeated > maxUnpackedSize {
			return errTooMuchText
		}
		return nil
	}
	for _, part := range sheets {
		if err := eachElement(ctx, file, part, "c", visit); err != nil {
			return 0, err
		}
	}
	return uncalculated, nil
}

func readSheets(ctx context.Context, data []byte) (pages []Page, err error) {
	// A file from a site must not be able to end the app through a fault in the library.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("excelize: %v", cause)
		}
	}()
	workbook, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit:    maxUnpackedSize,
		UnzipXMLSizeLimit: maxUnpackedSize, // so that nothing goes into a temporary file
		// Excel shows its default date in the order of the reader's country. This order cannot be misread.
		ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return nil, err
	}
	defer workbook.Close()
	names := workbook.GetSheetList()
	if len(names) > maxPages {
		return nil, errTooManyPages
	}
	var budget textBudget
	for _, name := range names {
		page := Page{Label: "Sheet " + name}
		if visible, err := workbook.GetSheetVisible(name); err == nil && !visible {
			page.Label += " (hidden)"
		}
		page.Text, err = sheetAsCSV(ctx, workbook, name, &budget)
		if err != nil {
			return nil, err
		}
		pages = append(pages, page)
	}
	return pages, nil
}

// sheetAsCSV gives each cell as its format shows it. Empty rows stay, so that rows can be counted.
func sheetAsCSV(ctx context.Context, workbook *excelize.File, name string, budget *textBudget) (string, error) {
	rows, err := workbook.Rows(name)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	writer := csv.NewWriter(&text)
	for ctx.Err() == nil && rows.Next() {
		cells, err := rows.Columns()
		if err != nil {
			return "", err
		}
		before := text.Len()
		_ = writer.Write(cells) // a builder cannot fail
		writer.Flush()
		if err := budget.spend(text.Len() - before); err != nil {
			return "", err
		}
	}
	return strings.TrimRight(text.String(), "\n"), errors.Join(rows.Close(), ctx.Err())
}
