package ui

import (
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

func TestAGrantsLife(t *testing.T) {
	u := start(t, "Sites", newHome(t, func(db *store.Store) {
		must(t, db.AddClient(store.Client{ID: "c", Name: "Cursor", PairedAs: "Cursor"}, []byte{1}))
		must(t, db.SaveGrant(consent.Grant{Client: consent.Client{ID: "c"}, Profile: consent.Profile{ID: "p", Label: "Chrome"},
			Need: consent.Need{Scope: consent.PageRead, Origin: "https://mail.example.com"}, Until: time.Now().Add(3 * day), Standing: true}))
	}), 0)
	u.await("3 days left")
	u.click("Extend", "For a week from now")
	u.await("7 days left")
	u.click("Revoke")
	u.await("Nothing is allowed in advance")
	u.click("Undo")
	u.await("7 days left")
	u.click("Block", "Block this site")
	u.await("Unblock")
	if grants, _ := u.app.Grants(); len(grants) > 0 || len(u.app.Blocks()) != 1 {
		t.Errorf("the grants are %v and the blocks %v", grants, u.app.Blocks())
	}
}

func TestBlockingByAddress(t *testing.T) {
	u := start(t, "Sites", newHome(t, nil), 0)
	u.click("Block a site")
	u.fill("file:///notes")
	u.click("Block it")
	u.await("Only http, https")
	u.fill("bank.example.com/login")
	u.click("Block it", "Unblock")
	u.await("No site is blocked")
	u.click("Undo")
	u.await("Unblock")
	if blocks := u.app.Blocks(); len(blocks) != 1 || blocks[0].Origin != "https://bank.example.com" {
		t.Errorf("the blocks are %v", blocks)
	}
}
