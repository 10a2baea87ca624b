// Package spreadsheet writes CSV that is safe to open in a spreadsheet.
package spreadsheet

import (
	"bytes"
	"encoding/csv"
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
	file := bytes.NewBufferString("\ufeff") // without this mark, Excel does not take the file for UTF-8
	writer := csv.NewWriter(file)
	writer.UseCRLF = true
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = AsText(cell)
		}
		_ = writer.Write(cells) // a buffer cannot fail
	}
	writer.Flush()
	return file.Bytes()
}
