package spreadsheet

import (
	"errors"
	"io"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// textFormat is the number format that Excel calls Text.
const textFormat = 49

type xlsxWriter struct {
	file     io.Writer
	workbook *excelize.File
	sheet    *excelize.StreamWriter
	style    int
	rows     int
}

// NewXLSX returns a writer of an Excel file whose every cell is text, so that 007 and 1-2 stay as they are.
// A large table passes through a temporary file in the folder scratch.
func NewXLSX(file io.Writer, scratch string) (Writer, error) {
	workbook := excelize.NewFile(excelize.Options{TmpDir: scratch})
	style, styleErr := workbook.NewStyle(&excelize.Style{NumFmt: textFormat})
	sheet, err := workbook.NewStreamWriter(workbook.GetSheetName(0))
	if err := errors.Join(styleErr, err); err != nil {
		return nil, errors.Join(err, workbook.Close())
	}
	return &xlsxWriter{file: file, workbook: workbook, sheet: sheet, style: style}, nil
}

func (w *xlsxWriter) Write(row []string) error {
	cells := make([]any, len(row))
	for i, text := range row {
		cells[i] = excelize.Cell{StyleID: w.style, Value: text}
	}
	w.rows++
	return w.sheet.SetRow("A"+strconv.Itoa(w.rows), cells)
}

func (w *xlsxWriter) Close() error {
	return errors.Join(w.sheet.Flush(), w.workbook.Write(w.file), w.workbook.Close())
}
