package ui

import (
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func TestAClientsLife(t *testing.T) {
	u := start(t, "Clients", newHome(t, nil), 0)
	copyToken := func() string {
		u.click("Copy", "Done")
		return u.screen.Clipboard().Content()
	}
	u.click("Pair a client")
	u.fill("Unverified friend")
	u.click("Pair")
	u.await("A name cannot start with")
	u.fill("**Claude**")
	u.click("Pair")
	first := copyToken()
	u.await("**Claude**")

	u.click("Rename")
	u.fill("Cursor")
	u.click("Save")
	u.await("Not seen yet")
	u.await("Cursor")
	u.click("New token", "Replace the token")
	if second := copyToken(); !strings.HasPrefix(first, "tw_") || !strings.HasPrefix(second, "tw_") || first == second {
		t.Errorf("the tokens are %q and %q", first, second)
	}

	u.click("Revoke", "Revoke this client")
	u.await("No client is paired yet")
}

func TestAllowingAWebPage(t *testing.T) {
	u := start(t, "Clients", newHome(t, func(db *store.Store) { must(t, db.SeeOrigin("https://chat.example.com", time.Now())) }), 0)
	allowed := func() bool {
		origins, err := u.app.Origins()
		must(t, err)
		return len(origins) == 1 && origins[0].Allowed
	}
	u.click("Allow")
	u.screen.Until("the site being allowed", allowed)
	u.click("Remove")
	if u.await("can no longer call"); allowed() {
		t.Fatal("still allowed")
	}
	u.click("Undo")
	u.screen.Until("the undoing", allowed)
}

func TestMutesAreNamed(t *testing.T) {
	u := start(t, "Clients", newHome(t, nil), 0)
	until := time.Now().Add(time.Hour)
	text := uitest.Text(mutedSection(u.window.visit, clientsData{clients: []store.Client{{ID: "c", Name: "Cursor"}}, muted: map[string]time.Time{"": until, "c": until}}))
	for _, want := range []string{"All unverified clients", "Cursor", "60 minutes", "Unmute"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in %q", want, text)
		}
	}
}
