package library

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser"
	"github.com/tabwarden/tabwarden/bridge/flow"
	"github.com/tabwarden/tabwarden/bridge/flow/convert"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func TestARecordingThatCannotBeStoredIsKeptWithItsPassword(t *testing.T) {
	l := open(t, Config{})
	expect(t, "closing the database", l.config.Store.Close(), "<nil>")
	_, err := l.addOrKeep(convert.Imported{Flow: sample("Sign in"), Secrets: map[string]string{"pw": "typed"}})
	expect(t, "failed, kept", []any{err != nil, len(l.Unsaved())}, "[true 1]")
	expect(t, "failed again, kept", []any{l.SaveUnsaved() != nil, len(l.Unsaved())}, "[true 1]")

	l.config.Store = must(store.Open(filepath.Join(t.TempDir(), "db")))
	t.Cleanup(func() { _ = l.config.Store.Close() })
	expect(t, "stored, kept", []any{l.SaveUnsaved(), len(l.Unsaved())}, "[<nil> 0]")
	expect(t, "its password is in the keyring", l.HasSecret(must(l.Get("sign-in")).ID, "pw"), "true")
}

func TestAFlowThatCannotBeStoredLeavesNoPasswordInTheKeyring(t *testing.T) {
	l := open(t, Config{})
	path := filepath.Join(t.TempDir(), "db")
	l.config.Store = must(store.Open(path))
	t.Cleanup(func() { _ = l.config.Store.Close() })
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	must(db.Exec(`create trigger full before insert on flows begin select raise(fail, 'the disk is full'); end`))

	added, err := l.Add(false, convert.Imported{Flow: sample("Sign in"), Secrets: map[string]string{"pw": "typed"}})
	expect(t, "failed, in the keyring", []any{err != nil, l.HasSecret(added[0].ID, "pw")}, "[true false]")
}

func TestStepsRecordedIntoAPublishedFlowStayADraft(t *testing.T) {
	l := open(t, Config{})
	f := must(l.Add(true, convert.Imported{Flow: sample("Sign in")}))[0]
	expect(t, "adding", l.extend(Place{FlowID: f.ID}, []browser.Moment{{Step: flow.Step{Kind: flow.Reload}}}), "<nil>")
	expect(t, "the user's steps, and the agents'", []int{len(must(l.Get(f.ID)).Steps), len(must(l.GetPublished(f.ID)).Steps)}, "[2 1]")
}
