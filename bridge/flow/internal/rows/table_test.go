package rows

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/unicode"

	"github.com/tabwarden/tabwarden/bridge/flow"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s:\n got %v\nwant %s", what, got, want)
	}
}

func orderFlow() *flow.Flow {
	return &flow.Flow{Name: "Order", Variables: []flow.Variable{
		{Name: "customer_name", Label: "Покупатель", Required: true, Default: "Recorded Ltd"},
		{Name: "amount", Type: flow.Numeric},
		{Name: "note", Default: "recorded"},
		{Name: "gift", Type: flow.Boolean},
		{Name: "size", Type: flow.Enum, Choices: []string{"Small", "Large"}},
		{Name: "pin", Secret: true},
	}, Steps: []flow.Step{{Kind: flow.Extract, SaveAs: "receipt"}}}
}

func writeFile(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// describe reads a file, and returns its rows with their numbers, or its error.
func describe(t *testing.T, path, sheet string) string {
	t.Helper()
	table, err := Read(t.Context(), orderFlow(), path, sheet)
	if err != nil {
		return err.Error()
	}
	var rows []string
	for _, row := range table.Rows {
		rows = append(rows, fmt.Sprint(row.Number, flow.Text(row.Values)))
	}
	return strings.Join(rows, " ")
}

func TestFilesReadAsSpreadsheetsSaveThem(t *testing.T) {
	const first, second = `{"amount":1234.5,"customer_name":"Ann, \"A\""}`, `{"amount":7,"customer_name":"007"}`
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for text, numbers := range map[string][2]int{
		"customer_name,amount\n\"Ann, \"\"A\"\"\",1234.5\n007,7":                                               {2, 3},
		"\ufeffCUSTOMER NAME;Amount:\r\n\"Ann, \"\"A\"\"\";1 234,50\r\n007;7\r\n;\r\n":                         {2, 3},
		"sep=;\nпокупатель;amount\n\"Ann, \"\"A\"\"\";1.234,5\n007;7\n":                                        {3, 4},
		"Orders \"May\"\nAmount\n\n,id,Amount,Покупатель\n,1,\"1,234.50\",\"Ann, \"\"A\"\"\"\n,,,\n\n,2,7,007": {5, 8},
		"amount, customer_name, remark\n1234.5, \"Ann, \"\"A\"\"\", \"two\n\nlines\"\n7, 007 ,\n":              {2, 3},
		must(utf16.String("amount\tx\tcustomer_name\r1234.5\t\t\"Ann, \"\"A\"\"\"\r7\t\t007\r")):               {2, 3},
	} {
		expect(t, text, describe(t, writeFile(t, "a.csv", text), ""), fmt.Sprint(numbers[0], first, " ", numbers[1], second))
	}
}

func TestCellsBecomeValues(t *testing.T) {
	for text, want := range map[string]string{
		"amount\n－１２．５\n":                                     `2{"amount":-12.5}`,
		"customer_name\nSmith, John\n":                        `2{"customer_name":"Smith, John"}`,
		"customer_name,note,gift,size,amount\nA,,,,\n":        `2{"customer_name":"A","gift":false,"note":""}`,
		"customer_name,gift,size,pin\n={note},Yes,LARGE,a \n": `2{"customer_name":"={note}","gift":true,"pin":"a ","size":"Large"}`,
	} {
		expect(t, text, describe(t, writeFile(t, "a.csv", text), ""), want)
	}
}

func TestFaultsNameTheirPlaceAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                          "the file is empty",
		"a,b\n1,2":                                  "add a header with columns such as “Покупатель”, “amount”",
		"amount\n":                                  "no row below the header",
		"amount,AMOUNT\n1,2":                        "the columns 1 and 2 both give “amount”",
		"Amount,note\n1,a\nten,b\n$5,c":             "row 3, column “Amount”: “ten” must be a number such as 1234.5, with no unit or currency\n  row 4,",
		"amount;note\n1.234;a":                      "row 2, column “amount”: “1.234” could have thousands or decimals",
		"amount,note\n\"1,234\",a":                  "could have thousands or decimals",
		"amount,note\n1234567890123456789,a":        "too many digits",
		"Покупатель,note\n,a":                       "row 2, column “Покупатель”: the cell is empty",
		"note,pin\na,":                              "row 2, column “pin”: the cell is empty",
		"note,size\na,Huge":                         "must be one of Small, Large",
		"note,gift\n#N/A,no":                        "is a formula's error",
		"note,gift\n4.11111E+15,no":                 "has cut short",
		"note,gift\ncaf\xe9,no":                     "row 2, column “note”: the cell has characters that are not UTF-8",
		"note,gift\na,b,no":                         "row 2: it has 3 cells, and the header 2",
		"note,gift\na,no\nTotal":                    "row 3: it has 1 of the header's 2 cells",
		"note,gift\na,no\nnote,gift":                "row 3: it repeats the header",
		"note,amount\na,1\nb,2\nTotal:,3":           "row 4: it looks like the total",
		"note,other\n,x":                            "row 2: it has text only in columns",
		"note,gift\n\"open,no\nb,no":                "row 2: a quotation mark is out of place",
		"PK\x03\x04broken":                          "damaged, or is not CSV or XLSX",
		"amount\n" + strings.Repeat("x\n", 25):      "and 15 more",
		"note\n" + strings.Repeat("x\n", 5001):      "5,000 rows at most",
		"note\n" + strings.Repeat("x", 3<<20):       "2 MiB at most",
		"note\n" + strings.Repeat("x", 10<<20) + "": "10 MiB at most",
	} {
		got := describe(t, writeFile(t, "a.csv", text), "")
		if !strings.HasPrefix(got, "a.csv: ") || !strings.Contains(got, want) {
			t.Errorf("%.60q: got %.300s, want %s", text, got, want)
		}
	}
}

func TestAWorkbookGivesTheSheetThatFits(t *testing.T) {
	book := excelize.NewFile()
	path := filepath.Join(t.TempDir(), "a.xlsx")
	addSheet := func(name string, rows ...[]any) {
		must(book.NewSheet(name))
		for i, row := range rows {
			must(0, book.SetSheetRow(name, fmt.Sprint("B", 2*i+1), &row))
		}
		must(0, book.SaveAs(path))
	}
	addSheet("Read me", []any{"Fill in the next sheet"})
	addSheet("May", []any{"Orders"}, []any{"Amount", "Customer name", "Gift"}, []any{1234, "007", true}, []any{2.5, "B"})
	must(0, book.SetCellStyle("May", "B5", "B5", must(book.NewStyle(&excelize.Style{NumFmt: 3}))))
	must(0, book.SaveAs(path))
	const may = `5{"amount":1234,"customer_name":"007","gift":true} 7{"amount":2.5,"customer_name":"B","gift":false}`
	expect(t, "one sheet fits", describe(t, path, ""), may)

	addSheet("June", []any{"note"}, []any{"x"})
	expect(t, "two fit", describe(t, path, ""), "a.xlsx: the sheets “May”, “June” all have the flow's columns; name the sheet to use")
	expect(t, "one is named", describe(t, path, "may"), may)
}
