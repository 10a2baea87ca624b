package bridge_test

import (
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func awaitAccessOff(t *testing.T, app *bridge.App) {
	t.Helper()
	changes, stop := app.Watch()
	defer stop()
	for app.Status().Access || app.Settings().Access {
		select {
		case <-changes:
		case <-time.After(30 * time.Second):
			t.Fatal("access stays on")
		}
	}
}

func TestLimitedAccessOutlastsARestartAndThenEnds(t *testing.T) {
	dir := home.Dir(t.TempDir())
	app := startTray(t, dir)
	until := time.Now().Add(time.Hour)
	noError(t, app.AllowAccessUntil(until))
	app.Close()

	app = startTray(t, dir)
	defer app.Close()
	if status := app.Status(); !status.Access || !status.AccessUntil.Equal(until) {
		t.Fatalf("after a restart, access is %v until %v", status.Access, status.AccessUntil)
	}
	noError(t, app.AllowAccessUntil(time.Now().Add(50*time.Millisecond)))
	awaitAccessOff(t, app)
	if until := app.Status().AccessUntil; !until.IsZero() {
		t.Errorf("access is off, but is said to last until %v", until)
	}
}

func TestAccessThatRanOutWhileTheAppWasClosedStaysOff(t *testing.T) {
	dir := home.Dir(t.TempDir())
	db, err := store.Open(dir.Database())
	noError(t, err)
	noError(t, db.SaveSettings(store.Settings{Access: true, AccessUntil: time.Now().Add(-time.Minute)}))
	noError(t, db.Close())
	app := startTray(t, dir)
	defer app.Close()
	if app.Status().Access {
		t.Error("access is on")
	}
}

func TestTheSwitchLiftsTheLimit(t *testing.T) {
	dir := home.Dir(t.TempDir())
	app := startTray(t, dir)
	noError(t, app.AllowAccessUntil(time.Now().Add(time.Hour)))
	noError(t, app.SetAccess(true))
	app.Close()
	app = startTray(t, dir)
	defer app.Close()
	if status := app.Status(); !status.Access || !status.AccessUntil.IsZero() {
		t.Errorf("access is %v until %v", status.Access, status.AccessUntil)
	}
}
