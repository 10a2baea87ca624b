package spreadsheet

import "testing"

func TestNoCellBecomesAFormula(t *testing.T) {
	for _, cell := range []string{"=1+1", " =A1", "\t@SUM(A1)", "+1 555 0100", "-2+3", "-1-cmd|x", "＝1", "-5\n=1"} {
		if got := AsText(cell); got != "'"+cell {
			t.Errorf("%q became %q", cell, got)
		}
	}
	for _, cell := range []string{"", "a=b", "-5", "-1,234.50", "-$7", "-1 234,5 €", "-2%"} {
		if got := AsText(cell); got != cell {
			t.Errorf("%q became %q", cell, got)
		}
	}
}

func TestCSV(t *testing.T) {
	rows := [][]string{{`Чай, "green"`, "=1"}}
	if got := string(CSV([]string{"=a", "b"}, rows)); got != "\ufeff'=a,b\r\n\"Чай, \"\"green\"\"\",'=1\r\n" {
		t.Errorf("got %q", got)
	}
	if got := string(CSV([]string{"", ""}, [][]string{{"1", "2"}})); got != "\ufeff1,2\r\n" {
		t.Errorf("without column names: got %q", got)
	}
}
