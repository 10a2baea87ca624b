package rows

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/tabwarden/tabwarden/bridge/store"
)

var errCrash = errors.New("the app is killed")

// A worker runs rows by the name in their first cell. A name says how its row goes.
type worker struct {
	ran []string
	// crashAt counts down at each point where a kill would leave something else behind. Zero means never.
	crashAt int
}

func (w *worker) mayCrash() {
	w.crashAt--
	if w.crashAt == 0 {
		panic(errCrash)
	}
}

func (w *worker) Ready(Row) error {
	w.mayCrash()
	return nil
}

func (w *worker) Run(row Row) (store.RowResult, error) {
	w.mayCrash()
	name := row.Cells[0]
	if name == "unreachable" {
		return store.RowResult{State: store.RowNotRun}, errors.New("no browser")
	}
	w.ran = append(w.ran, name)
	w.mayCrash()
	if strings.HasPrefix(name, "bad") {
		return store.RowResult{State: store.RowFailed, Error: "=oops"}, nil
	}
	return store.RowResult{State: store.RowDone, Outputs: map[string]string{"receipt": "0" + name}}, nil
}

func (w *worker) Finished(Row, store.RowResult) { w.mayCrash() }

func newStore(t *testing.T) *store.Store {
	t.Helper()
	s := must(store.Open(filepath.Join(t.TempDir(), "db")))
	t.Cleanup(func() { _ = s.Close() })
	must(0, s.SaveFlows(store.Flow{ID: "f", Version: 1, Flow: orderFlow()}))
	return s
}

// runFile runs a file until it ends or crashes.
func runFile(t *testing.T, s *store.Store, path string, w *worker, again ...store.RowState) (b *Batch, err error) {
	t.Helper()
	b = must(NewBatch(s, "f", must(Read(t.Context(), orderFlow(), path, "")), "", again))
	defer func() {
		if cause := recover(); cause != nil {
			err = cause.(error)
		}
	}()
	return b, b.Run(w)
}

func TestNoCrashMakesARowRunTwice(t *testing.T) {
	s := newStore(t)
	round := 0
	rapid.Check(t, func(r *rapid.T) {
		round++
		path := writeFile(t, "a.csv", fmt.Sprintf("note,customer_name\na,%d\nb,%[1]d\nc,%[1]d\n", round))
		w := &worker{}
		crashes := rapid.SliceOfN(rapid.IntRange(1, 8), 0, 3).Draw(r, "crashes")
		var b *Batch
		for _, w.crashAt = range append(crashes, 0) {
			b, _ = runFile(t, s, path, w)
		}
		unknown := 0
		for _, row := range b.Rows {
			result, _ := b.Result(row)
			times := strings.Count(strings.Join(w.ran, ""), row.Cells[0])
			if result.State == store.RowUnknown && times <= 1 {
				unknown++
			} else if result.State != store.RowDone || times != 1 {
				r.Fatalf("row %d is %s, and ran %d times", row.Number, result.State, times)
			}
		}
		if unknown > len(crashes) {
			r.Fatalf("%d crashes left %d rows unknown", len(crashes), unknown)
		}
	})
}

func TestRowsAreKnownByTheirValues(t *testing.T) {
	s := newStore(t)
	path := writeFile(t, "a.csv", "note\na\nbad\ntwin\ntwin\n")
	run := func(what, want string, again ...store.RowState) {
		t.Helper()
		w := &worker{}
		b, err := runFile(t, s, path, w, again...)
		expect(t, what, fmt.Sprint(w.ran, b.Repeated, b.Missing, err), want)
	}
	edit := func(text string) { must(0, os.WriteFile(path, []byte(text), 0o600)) }
	run("at first", "[a bad twin twin] 0 0 <nil>")
	run("once more", "[] 0 0 <nil>")
	run("the failed rows again", "[bad] 1 0 <nil>", store.RowFailed)

	path = writeFile(t, "moved.csv", "note\na\nbad\ntwin\ntwin\n")
	run("under another name", "[] 0 0 <nil>")
	edit("id;NOTE\n1;twin\n2;mended\n3;twin\n4;twin\n5;a\n")
	run("sorted, mended and extended", "[mended twin] 0 0 <nil>")
	edit("note\nA\nmended\ntwin\ntwin\ntwin\n")
	run("with a done row changed", "[A] 0 1 <nil>")

	path = writeFile(t, "other.csv", "note\na\nunreachable\nb\n")
	run("another file", "[a] 0 0 no browser")
	run("a row that never began", "[] 0 0 no browser")
	path = writeFile(t, "failing.csv", "note\nbad1\nbad2\nbad3\nz\n")
	run("failures", "[bad1 bad2 bad3] 0 0 3 rows failed one after another, so the rest were not tried")
	run("after them", "[z] 0 0 <nil>")
}

func TestNoRowRunsUnlessItsIntentIsStored(t *testing.T) {
	s := newStore(t)
	b := must(NewBatch(s, "f", must(Read(t.Context(), orderFlow(), writeFile(t, "a.csv", "note\na\n"), "")), "", nil))
	must(0, s.Close())
	w := &worker{}
	_, err := b.runRow(w, b.Due[0])
	if err == nil || len(w.ran) > 0 {
		t.Errorf("it ran %v, with the error %v", w.ran, err)
	}
}

func TestResultsKeepTextAndHoldNoSecret(t *testing.T) {
	s := newStore(t)
	path := writeFile(t, "a.csv", "Note,PIN,Password\n=1+1,hunter2,hunter3\n07,hunter2,x\nbad,hunter2,x\nunreachable,hunter2,x\n")
	_, _ = runFile(t, s, path, &worker{})
	b := must(NewBatch(s, "f", must(Read(t.Context(), orderFlow(), path, "")), "", nil)) // as after a restart
	withoutTimes := func(text string) string { return regexp.MustCompile(`\d{4}-[\d: -]{14}`).ReplaceAllString(text, "T") }

	results := filepath.Join(t.TempDir(), "results")
	must(0, b.WriteResults(results+".csv", OutputNames(orderFlow())))
	expect(t, "CSV", withoutTimes(string(must(os.ReadFile(results+".csv")))), "\ufeffRow,Note,Result,receipt,Error,Started\r\n"+
		"2,'=1+1,done,0=1+1,,T\r\n3,07,done,007,,T\r\n4,bad,failed,,'=oops,T\r\n5,unreachable,not_run,,,\r\n")

	must(0, b.WriteResults(results+".XLSX", []string{"receipt"}))
	book := must(excelize.OpenReader(strings.NewReader(string(must(os.ReadFile(results + ".XLSX"))))))
	expect(t, "XLSX", withoutTimes(fmt.Sprint(must(book.GetRows("Sheet1"))[1:3])), "[[2 =1+1 done 0=1+1  T] [3 07 done 007  T]]")
	expect(t, "the formula of a cell", must(book.GetCellFormula("Sheet1", "B2")), "")
	expect(t, "the type of 07", must(book.GetCellType("Sheet1", "B3")), fmt.Sprint(excelize.CellTypeInlineString))

	expect(t, "results in place of the rows", b.CheckResultsPath(path) != nil, "true")
	expect(t, "results in no folder", b.CheckResultsPath(filepath.Join(results, "x.csv")) != nil, "true")
}

func TestAPasswordThatIsNoSecretVariableIsStillHidden(t *testing.T) {
	f := orderFlow()
	f.Variables[2].Label = "New password"
	table := must(Read(t.Context(), f, writeFile(t, "a.csv", "note,amount\nhunter2,1\n"), ""))
	row := table.Rows[0]
	expect(t, "the cells", table.withoutSecrets(row.Cells), "[1]")
	expect(t, "the outputs", table.Outputs(row, []string{"page"}, map[string]any{"page": "Now hunter2"}), "map[page:Now ••••••]")
}

func TestRowsThatHaveRunUnderAnotherNameOrOtherValuesAreCounted(t *testing.T) {
	s := newStore(t)
	folder := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(folder, name)
		must(0, os.WriteFile(path, []byte(text), 0o600))
		return path
	}
	counts := func(path, shared string) string {
		b := must(NewBatch(s, "f", must(Read(t.Context(), orderFlow(), path, "")), shared, nil))
		return fmt.Sprint(len(b.Due), " due, ", b.Elsewhere, " run elsewhere")
	}
	first := write("a.csv", "note\nAnn\nBob\n")
	must(runFile(t, s, first, &worker{}))
	for want, got := range map[string]string{
		"0 due, 0 run elsewhere": counts(first, ""),
		"2 due, 2 run elsewhere": counts(first, "another month"),
		"3 due, 2 run elsewhere": counts(write("b.csv", "note\nAnn\nBob\nCy\n"), ""),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
