package store

import (
	"database/sql"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"github.com/tabwarden/tabwarden/consent"
)

func storedWording(t *testing.T, s *Store, id int64) (wording string) {
	t.Helper()
	if err := s.reader.QueryRow(`SELECT wording FROM activity WHERE id = ?`, id).Scan(&wording); err != nil {
		t.Fatal(err)
	}
	return wording
}

func TestAnEntryKeepsItsMessages(t *testing.T) {
	s := fresh(t)
	action := consent.Say("open", "Open {{.Address}}").With("Address", "“a”")
	id := must(s.AddEntry(consent.Entry{Client: "Editor", Action: action.String(), Detail: "hidden", Wording: consent.EntryWording{
		Client: consent.Verbatim("Editor"),
		Action: action,
		Detail: action.With("Address", "what the English lacks"),
	}}))
	if got, want := storedWording(t, s, id), `{"action":["open","Open {{.Address}}",{"Address":"“a”"}]}`; got != want {
		t.Errorf("stored %s, want %s", got, want)
	}
	if e := must(s.Entries(Filter{}, 0, 1))[0]; !e.Wording.Action.Or(e.Action).Translatable() {
		t.Errorf("read %+v", e)
	}
	var exported strings.Builder
	if err := s.ExportJSONLines(t.Context(), &exported, Filter{}); err != nil || strings.Contains(exported.String(), "{{") {
		t.Errorf("exported %s (%v)", exported.String(), err)
	}

	if got := storedWording(t, s, must(s.AddEntry(consent.Entry{Action: "English only"}))); got != "" {
		t.Errorf("an entry without messages stored %s", got)
	}
	if err := s.exec(`UPDATE activity SET wording = '{"action":['`); err != nil {
		t.Fatal(err)
	}
	if entries := must(s.Entries(Filter{}, 0, 2)); entries[1].Action != "Open “a”" {
		t.Errorf("with damaged messages: %+v", entries)
	}
}

func TestRowsFromBeforeMessagesKeepTheirEnglish(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.db")
	db := must(sql.Open("sqlite", path))
	must(must(goose.NewProvider(goose.DialectSQLite3, db, must(fs.Sub(migrations, "migrations")))).UpTo(t.Context(), 2))
	must(db.Exec(`
		INSERT INTO activity VALUES (1, 1, 'Editor', 'tool', 'Chrome', '', 'Click “a”', '', 'null', '[]', 'once', 'your answer', 1, 'ok');
		INSERT INTO clients VALUES ('c', 'Editor', 'Editor', x'00', '', 1, 1, 0);
		INSERT INTO grants VALUES ('c', 'p', 'Chrome, profile “Work”', 'https://a.example', 'page.read', 9000000000000);
		INSERT INTO flows VALUES ('f', 'f', 0, 1, 'the editor', 'null', 0);
		INSERT INTO flow_runs VALUES (1, 'f', 1, 'The flow editor', 1, 1, 'flow_failed: it broke.', '[]')`))
	if err := db.Close(); err != nil {
		t.Fatal(err)
	}

	s := must(Open(path))
	defer s.Close()
	if e := must(s.Entries(Filter{}, 0, 1))[0]; e.Wording.Action.Or(e.Action).String() != "Click “a”" || e.Basis != "your answer" {
		t.Errorf("entry: %+v", e)
	}
	if r := must(s.FlowRuns("f"))[0]; r.Client != "The flow editor" || r.Error != "flow_failed: it broke." {
		t.Errorf("run: %+v", r)
	}
	grant := must(s.Grants())[0]
	if grant.Profile.Label != "Chrome, profile “Work”" {
		t.Errorf("grant: %+v", grant)
	}

	grant.Profile.Wording = consent.Say("profile", "Chrome, profile {{.Name}}").With("Name", "“Work”")
	grant.Until = time.Now().Add(time.Hour)
	if err := s.SaveGrant(grant); err != nil || !must(s.Grants())[0].Profile.Wording.Translatable() {
		t.Errorf("a grant lost its profile's message (%v)", err)
	}
}
