package consentdialog

import (
	"testing"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
)

func TestEachDialogThatWaitsIsReportedAsOverlooked(t *testing.T) {
	app := uitest.New(t)
	prompter := New(app, func(fyne.Window) {}, t.Context())
	prompter.patience = 0
	overlooked := 0
	prompter.Overlooked = func() { overlooked++ }

	go func() { _, _ = prompter.Ask(t.Context(), click()) }()
	app.Until("the report of the question", func() bool { return overlooked == 1 })
	go func() { _, _, _ = prompter.Secret(t.Context(), library.SecretRequest{Flow: "Pay", Label: "Password"}) }()
	app.Until("the report of the secret", func() bool { return overlooked == 2 })
}
