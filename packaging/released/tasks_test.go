package released_test

import (
	"path/filepath"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/store"
)

// The first release did not store an entry's task.
func TestEntriesOfTheFirstReleaseHaveNoTaskAndCanBeSearched(t *testing.T) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "no-bus")) // never the developer's keyring
	dir, _ := restoreHome(t, filepath.Join("testdata", "d3e787f", "home.sql"))
	app := startApp(t, dir)
	defer app.Close()
	entries := must(app.Activity(store.Filter{}, 0, 1000))(t)
	if len(entries) == 0 {
		t.Fatal("the log is empty")
	}
	for _, e := range entries {
		if e.Task != 0 || e.Risky || e.Effect != "" {
			t.Errorf("entry %d has the task %d, risky %v, effect %q", e.ID, e.Task, e.Risky, e.Effect)
		}
		found := must(app.Activity(store.Filter{Text: e.Action, Since: e.Time}, e.ID+1, 1))(t)
		if len(found) != 1 || found[0].ID != e.ID {
			t.Errorf("a search for %q does not find entry %d", e.Action, e.ID)
		}
	}
}
