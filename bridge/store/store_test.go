package store

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/consent"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fresh(t *testing.T) *Store {
	s := must(Open(filepath.Join(t.TempDir(), "test.db")))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestLogIsFilteredPagedAndPruned(t *testing.T) {
	s := fresh(t)
	now := time.Now()
	for i := range 2500 {
		id := must(s.AddEntry(consent.Entry{Time: now.Add(time.Duration(i-2500) * time.Hour), Client: fmt.Sprint("c'", i%2), Outcome: "ok"}))
		if i == 0 && s.SavePicture(id, []byte("sealed")) != nil {
			t.Fatal("cannot save a picture")
		}
	}
	page := must(s.Entries(Filter{Client: "c'0"}, 2499, 2))
	if len(page) != 2 || page[0].ID != 2497 || page[1].ID != 2495 {
		t.Errorf("page: %+v", page)
	}
	if got := fmt.Sprint(must(s.Facets())); got != "{[c'0 c'1] [] [ok]}" {
		t.Errorf("facets: %s", got)
	}
	if err := s.Prune(t.Context(), now.Add(-100*time.Hour)); err != nil {
		t.Fatal(err)
	}
	var lines bytes.Buffer
	if err := s.ExportJSONLines(t.Context(), &lines, Filter{}); err != nil || strings.Count(lines.String(), "\n") != 100 || must(s.Picture(1)) != nil {
		t.Errorf("after pruning: %d entries, picture %q, %v", strings.Count(lines.String(), "\n"), must(s.Picture(1)), err)
	}
}

func TestTextStaysTextInASpreadsheet(t *testing.T) {
	s := fresh(t)
	must(s.AddEntry(consent.Entry{Client: "=1+1", Action: "Click “a,\"b\"”", Detail: "\t@SUM(1)\nЯ"}))
	var out bytes.Buffer
	if err := s.ExportCSV(t.Context(), &out, Filter{}); err != nil {
		t.Fatal(err)
	}
	row := must(csv.NewReader(&out).ReadAll())[1]
	if row[2] != "'=1+1" || row[6] != "Click “a,\"b\"”" || row[7] != "'\t@SUM(1)\nЯ" {
		t.Errorf("row: %q", row)
	}
}

func TestDatabaseOfANewerReleaseIsLeftAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	s := must(Open(path))
	if err := errors.Join(s.exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`), s.Close()); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "newer Tabwarden") {
		t.Errorf("got %v", err)
	}
}

func TestRefusedOriginsCannotCrowdOutAllowedOnes(t *testing.T) {
	s := fresh(t)
	err := s.AllowOrigin("https://chat.example")
	for i := range 2 * keptRefusals {
		err = errors.Join(err, s.SeeOrigin(fmt.Sprintf("https://%d.example", i), time.UnixMilli(int64(i+1))))
	}
	if origins := must(s.Origins()); err != nil || len(origins) != keptRefusals+1 || !origins[0].Allowed || origins[1].Origin != "https://99.example" {
		t.Errorf("%v, %v", origins, err)
	}
}
