package ui

import (
	"os"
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
	u.click("Connect a client…", "With a token…")
	u.fill("Unverified friend")
	u.click("Connect")
	u.await("A name cannot start with")
	u.fill("**Claude**")
	u.click("Connect")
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
	u.await("No client is connected yet")
}

func TestRevokingOffersToRemoveTheEntry(t *testing.T) {
	t.Setenv("PATH", "")
	u := start(t, "Clients", newHome(t, nil), 0)
	const offer = "Also remove Tabwarden’s entry from Cursor"
	for clicks, kept := range map[string]bool{"Revoke this client": false, offer + "|Revoke this client": true} {
		config := u.owns(".cursor/mcp.json", `{"mcpServers": {"other": {"command": "x"}}}`)
		u.click("Connect a client…", "Connect…", "Connect")
		u.await("Cursor is set up")
		u.click("Revoke")
		u.click(strings.Split(clicks, "|")...)
		u.await("No client is connected yet")
		u.screen.Until("the entry to be as chosen", func() bool {
			text, err := os.ReadFile(config)
			return err == nil && strings.Contains(string(text), "stdio") == kept && strings.Contains(string(text), "other")
		})
		if u.sees("Cursor is set up") {
			t.Error("the message outlives its cause")
		}
	}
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

func TestAClientWithNoFileGetsASnippet(t *testing.T) {
	t.Setenv("PATH", "")
	u := start(t, "Clients", newHome(t, nil), 0)
	u.click("Connect a client…", "Cherry Studio", "Show the snippet")
	u.await("Paste this into")
	u.click("Copy")
	if snippet := u.screen.Clipboard().Content(); !strings.Contains(snippet, `"mcpServers"`) || !strings.Contains(snippet, `"Cherry Studio"`) {
		t.Errorf("the snippet is %s", snippet)
	}
}
