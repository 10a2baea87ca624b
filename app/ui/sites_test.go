package ui

import (
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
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

func TestLimitingASite(t *testing.T) {
	u := start(t, "Sites", newHome(t, nil), 0)
	u.click("Limit a site", "Look only…")
	u.fill("shop.example.com/cart")
	u.click("Limit it")
	u.click("Look only", "Ask before every change")
	u.await("You are asked about each change")
	want := consent.SiteSetting{Origin: "https://shop.example.com", Mode: consent.ModeAskBeforeChanges}
	u.screen.Until("the mode", func() bool { return slices.Equal(u.app.SiteModes(), []consent.SiteSetting{want}) })
}

func TestRevokingReadSaysWhatEndsWithIt(t *testing.T) {
	u := start(t, "Sites", newHome(t, func(db *store.Store) {
		must(t, db.AddClient(store.Client{ID: "c", Name: "Cursor", PairedAs: "Cursor"}, []byte{1}))
		for _, scope := range []consent.Scope{consent.PageRead, consent.PageAct} {
			need := consent.Need{Scope: scope, Origin: "https://mail.example.com"}
			must(t, db.SaveGrant(consent.Grant{Client: consent.Client{ID: "c"}, Need: need, Until: time.Now().Add(day)}))
		}
	}), 0)
	grants, err := u.app.Grants()
	must(t, err)
	u.await("page.read")
	for _, b := range slices.Backward(uitest.All[*widget.Button](u.top())) {
		if b.Text == "Revoke" { // the last is that of page.read
			uitest.Click(b)
			break
		}
	}
	u.await("• " + grants[0].Scope.Words())
	u.click("Revoke it")
	u.await("Nothing is allowed in advance")
}
