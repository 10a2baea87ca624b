package risk_test

import (
	"strings"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/browser/internal/driver"
	"github.com/tabwarden/tabwarden/bridge/browser/internal/risk"
)

type around = driver.Surroundings

func TestEffectOfAPress(t *testing.T) {
	for _, c := range []struct {
		name   string
		around around
		want   string
	}{
		{"Delete", around{}, "delete"},
		{"Konto löschen", around{}, "delete"},
		{"Supprimer", around{}, "delete"},
		{"購入する", around{}, "pay"},
		{"Book flight for $846", around{}, "pay $846"},
		{"Confirm", around{Text: "Subtotal 9,00 €\nTotal 12,50 €"}, "pay 12,50 €"},
		{"Yes", around{InDialog: true, Text: "Delete these 60 orders?"}, "delete"},
		{"OK", around{InDialog: true, Text: "Are you sure?"}, "change"},
		{"Go", around{Chosen: []string{"Delete selected orders"}}, "delete"},
		{"Transfer ownership", around{}, "authorise"},
		{"Pay and remove ads", around{}, "pay"},
		{"Reply", around{}, ""},
		{"Reply", around{HasFields: true}, "send"},
		{"Merge pull request", around{}, "publish"},
		{"Cancel", around{InDialog: true, Text: "Delete these 60 orders?"}, ""},
		{"Submit", around{HasFields: true}, ""},
		{"Remove filter", around{}, ""},
		{"Accept", around{InDialog: true, Text: "We use cookies. Is that all right?"}, ""},
		{"Delete your account", around{IsLink: true}, ""},
		{"Send", around{OpensSomething: true}, ""},
	} {
		judged := risk.OfPress(&driver.Element{Role: "button", Name: c.name, Surroundings: c.around})
		if got := strings.TrimSpace(string(judged.Effect) + " " + judged.Amount); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestADragPressesOnlyWhereItBegan(t *testing.T) {
	card := &driver.Element{Role: "generic", Name: "Send invoices"}
	for goal, want := range map[string]string{"Submit": "", "Send": "", "Trash": "delete"} {
		if got := risk.OfDrag(card, &driver.Element{Role: "button", Name: goal}).Effect; string(got) != want {
			t.Errorf("onto %s: got %q, want %q", goal, got, want)
		}
	}
}
