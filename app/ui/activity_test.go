package ui

import (
	"database/sql"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

// logOf makes a home with n entries. Entry i says "Step i.", and every tenth was denied.
func logOf(tb testing.TB, n int) home.Dir {
	tb.Helper()
	dir := newHome(tb, nil)
	db, err := sql.Open("sqlite", dir.Database())
	must(tb, err)
	_, err = db.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
		INSERT INTO activity (time, client, tool, browser, site, action, detail, locators, scopes, decision, basis, duration_ms, outcome)
		SELECT ?, 'Client ' || (i % 3), 'chrome_javascript', 'Chrome', 'https://s' || (i % 1000) || '.example.com', 'Step ' || i || '.', 'run()',
			'{"css":"#send"}', '[]', 'once', 'your answer', 12, iif(i % 10, 'ok', 'denied') FROM n`, n, time.Now().UnixMilli())
	must(tb, errors.Join(err, db.Close()))
	return dir
}

func TestActivityPagesFiltersAndExports(t *testing.T) {
	u := start(t, "Activity", logOf(t, 250), 0)
	u.await("Step 250.")
	u.click("Older")
	u.await("Step 150.")
	u.click("Older")
	u.await("Entries 201 to 250")
	if !uitest.Control(u.top(), "Older").(*widget.Button).Disabled() {
		t.Error("the oldest page offers an older one")
	}
	u.click("Newer")
	u.await("Entries 101 to 200")

	u.click("All outcomes", "Denied")
	u.await("Entries 1 to 25,")
	u.click("All clients", "Client 0")
	u.await("Entries 1 to 8,")
	u.click("Export", "As JSON Lines")
	u.await("Saved as")
	files, _ := filepath.Glob(filepath.Join(u.home.Downloads(), "*.jsonl"))
	if len(files) != 1 {
		t.Fatalf("the exports are %q", files)
	}
	if lines, _ := os.ReadFile(files[0]); strings.Count(string(lines), "\n") != 8 {
		t.Errorf("the export is %s", lines)
	}

	u.click("All sites")
	u.screen.Until("the list of sites", func() bool { return u.window.popup != nil })
	u.fill("s7.")
	u.click("s7.example.com")
	u.await("No entry matches")
}

func TestActivityIsLiveAndShowsAnEntry(t *testing.T) {
	dir := logOf(t, 1)
	u := start(t, "Activity", dir, 0)
	u.await("Step 1.")
	uitest.All[*widget.List](u.top())[0].Select(0)
	u.await("#send")
	u.click("Copy", "Close")
	if got := u.screen.Clipboard().Content(); got != "run()" {
		t.Errorf("the detail is %q", got)
	}
	go func() { _, _ = bridge.Send(dir, bridge.Command{Do: bridge.CommandAddClient, Name: "Zed"}) }()
	u.screen.Until("the prompt", func() bool { return u.app.Status().Waiting == 1 })
	u.app.Stop()
	u.await("Connect a new client named “Zed”")
}

func TestActivityGroupsTasksAndSearches(t *testing.T) {
	now := time.Now()
	old := now.AddDate(0, 0, -10)
	u := start(t, "Activity", newHome(t, func(db *store.Store) {
		for _, e := range []consent.Entry{
			{Time: old, Client: "Zed", Action: "Open the inbox", Task: 1},
			{Time: now, Client: "Cursor", Action: "Open the shop", Task: 2},
			{Time: now, Client: "Gemini", Action: "List the tabs"},
			{Time: now, Client: "Zed", Action: "Click Send", Task: 1, Risky: true, Effect: consent.EffectSend},
		} {
			_, err := db.AddEntry(e)
			must(t, err)
		}
	}), 0)
	lists := func(want string) {
		t.Helper()
		u.screen.Until("the rows "+want, func() bool {
			rows := uitest.All[*logRow](u.top())
			var got []string
			for _, row := range rows {
				got = append(got, row.action.String())
			}
			return strings.Join(got, "|") == want
		})
	}
	lists("Task of Zed|Click Send|Open the inbox|List the tabs|Task of Cursor|Open the shop")
	for _, text := range []string{"Risky: 1", "Sending", "Entries: 2"} {
		u.await(text)
	}
	u.choose("Task of Cursor")
	lists("Task of Cursor|Open the shop")
	u.click("One task", "Risky only")
	lists("Task of Zed|Click Send")
	u.click("Risky only")
	u.fill("OPEN")
	lists("Task of Cursor|Open the shop|Task of Zed|Open the inbox")
	u.click("All days", "Last 7 days")
	lists("Task of Cursor|Open the shop")
	u.click("Last 7 days", "Choose days…")
	u.set("", "soon")
	u.click("Show")
	u.await("is not a day")
	u.set("", old.Format(time.DateOnly))
	u.click("Show")
	lists("Task of Zed|Open the inbox")
}

func TestNewEntriesDoNotMoveTheRowBeingRead(t *testing.T) {
	entries := []consent.Entry{{ID: 3, Task: 2}, {ID: 2, Task: 1}, {ID: 1, Task: 1}}
	before := logPage{lines: groupByTask(entries)}
	// The older task goes on, which puts it above the one whose entry is at the top.
	after := logPage{lines: groupByTask(append([]consent.Entry{{ID: 4, Task: 1}}, entries...))}
	uitest.New(t)
	step := logRowHeight + theme.Padding()
	if got := after.offsetAfter(before, step+5); got != 5*step+5 {
		t.Errorf("the offset is %v rows", got/step)
	}
}

func TestAFailedExportLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	_, err := saveExport(folder, "csv", func(io.Writer) error { return io.ErrShortWrite })
	if left, _ := os.ReadDir(folder); !errors.Is(err, io.ErrShortWrite) || len(left) > 0 {
		t.Errorf("the error is %v, and the folder holds %v", err, left)
	}
}

// BenchmarkActivity times a turn of the page, from the click until the rows are laid out, in a log of a million entries.
func BenchmarkActivity(b *testing.B) {
	u := start(b, "Activity", logOf(b, 1_000_000), 0)
	u.await("Step 1000000.")
	list, older := uitest.All[*widget.List](u.top())[0], uitest.Control(u.top(), "Older")
	first := uitest.All[*logRow](list)[0]
	for b.Loop() {
		was := first.action.String()
		uitest.Click(older)
		u.screen.Until("the next page", func() bool { return first.action.String() != was })
	}
}
