package released_test

import (
	"path/filepath"
	"reflect"
	"testing"
)

func TestPublishedFlowsOfReleasedHomesStayWithAgentsWhileTheyAreEdited(t *testing.T) {
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "no-bus")) // never the developer's keyring
	for _, folder := range releases(t) {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			dir, _ := restoreHome(t, filepath.Join(folder, "home.sql"))
			app := startApp(t, dir)
			defer app.Close()
			flows := app.Flows()
			published := must(flows.Published())(t)
			if len(published) == 0 {
				t.Fatal("the home has no published flow")
			}
			for _, before := range published {
				if latest := must(flows.Get(before.ID))(t); !reflect.DeepEqual(latest, before) {
					t.Errorf("agents have version %d of %s, not the latest", before.Version, before.Slug)
				}
				edited := before.Clone()
				edited.Description = "A draft"
				must(flows.SaveDraft(before.ID, edited))(t)
				if after := must(flows.GetPublished(before.Slug))(t); !reflect.DeepEqual(after.Flow, before.Flow) {
					t.Errorf("the draft of %s reached agents", before.Slug)
				}
			}
		})
	}
}
