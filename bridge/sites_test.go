package bridge_test

import (
	"database/sql"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/doctor"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startTray(t *testing.T, dir home.Dir) *bridge.App {
	t.Helper()
	keyring.MockInit()
	app, err := bridge.Start(bridge.Options{Home: dir, Mode: bridge.ModeTray})
	noError(t, err)
	return app
}

// lockDatabase holds the write lock of a home's database, as another program might.
func lockDatabase(t *testing.T, dir home.Dir) (unlock func()) {
	t.Helper()
	db, err := sql.Open("sqlite", dir.Database()+"?_pragma=busy_timeout(10000)&_txlock=immediate")
	noError(t, err)
	tx, err := db.Begin()
	noError(t, err)
	return func() {
		noError(t, tx.Rollback())
		noError(t, db.Close())
	}
}

func homeWithAGrant(t *testing.T) home.Dir {
	t.Helper()
	dir := home.Dir(t.TempDir())
	db, err := store.Open(dir.Database())
	noError(t, err)
	noError(t, db.SaveSettings(store.Settings{Access: true, TrayUsed: true}))
	noError(t, db.AddClient(store.Client{ID: "c", Name: "Editor", PairedAs: "Editor"}, []byte{1}))
	noError(t, db.SaveGrant(consent.Grant{
		Client: consent.Client{ID: "c"},
		Need:   consent.Need{Scope: consent.PageRead, Origin: "https://mail.test"},
		Until:  time.Now().Add(time.Hour),
	}))
	noError(t, db.Close())
	return dir
}

func TestRefusalsOutlastALockedDatabase(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for SQLite's lock to time out")
	}
	dir := homeWithAGrant(t)
	app := startTray(t, dir)
	grants, err := app.Grants()
	noError(t, err)
	unlock := lockDatabase(t, dir)
	noError(t, app.Block("bank.test"))
	noError(t, app.Revoke(grants[0]))
	noError(t, app.SetSiteMode("shop.test", consent.ModeLookOnly))
	noError(t, app.SetAccess(false))
	if problems := strings.Join(app.Status().Problems, ";"); !strings.Contains(problems, "cannot be written") {
		t.Errorf("the problems are %q", problems)
	}
	app.Close()

	restart := func(when string) *bridge.App {
		app := startTray(t, dir)
		grants, _ := app.Grants()
		if len(app.Blocks()) != 1 || len(app.SiteModes()) != 1 || len(grants) != 0 || app.Status().Access {
			t.Errorf("%s: blocks %v, modes %v, grants %v, access %v",
				when, app.Blocks(), app.SiteModes(), grants, app.Status().Access)
		}
		return app
	}
	app = restart("while it is still locked")
	unlock()
	noError(t, app.ChangeSettings(func(s *store.Settings) { s.Theme = "dark" }))
	app.Close()
	if _, err := os.Stat(dir.Database() + "-unsaved.json"); err == nil {
		t.Error("the changes still wait")
	}
	restart("from the database").Close()
}

func TestStatusAndDoctorFindALockedDatabase(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for SQLite's lock to time out")
	}
	dir := homeWithAGrant(t)
	app := startTray(t, dir)
	defer app.Close()
	doctorFindsIt := func() bool {
		return slices.ContainsFunc(bridge.Examine(t.Context(), dir, 0).Findings, func(f doctor.Finding) bool {
			return f.State == doctor.Broken && strings.Contains(f.Says, "database cannot be written")
		})
	}
	unlock := lockDatabase(t, dir)
	if !doctorFindsIt() || app.Status().DatabaseProblem == "" {
		t.Errorf("a locked database goes unnoticed: %+v", app.Status())
	}
	unlock()
	if doctorFindsIt() || app.Status().DatabaseProblem != "" {
		t.Errorf("the problem stays after the lock has gone: %+v", app.Status())
	}
}
