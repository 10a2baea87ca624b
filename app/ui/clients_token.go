package ui

import (
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// connectWithToken is for a client that the user sets up by hand, with the endpoint and a token.
func connectWithToken(w *window) {
	var name string
	var token pairing.Token
	w.form(lang.L("Connect a client with a token"), lang.L("It gets a token of its own. Dialogs and the log will show the name that you choose here."), lang.L("Connect"),
		[]field{{label: lang.L("Name"), example: "Claude Code"}, {label: lang.L("Web address, only if the client is a web page"), example: "https://chat.example.com"}},
		func(values []string) (err error) {
			name = values[0]
			token, err = w.shell.app.Pair(name, values[1])
			return err
		}, func() { showToken(w, name, token) })
}

func renameClient(w *window, c store.Client) {
	w.form(lang.L("Rename this client"), lang.L("Its token and what you have allowed it stay as they are."), lang.L("Save"), []field{{label: lang.L("Name"), value: c.Name}},
		func(values []string) error { return w.shell.app.RenameClient(c.ID, values[0]) }, nil)
}

func rotateToken(w *window, c store.Client) {
	w.confirm(lang.L("Give {{.Client}} a new token?", with{"Client": c.Name}), lang.L("The old token stops working at once, and the client's task ends."), lang.L("Replace the token"), func() {
		var token pairing.Token
		w.act(func() (err error) {
			token, err = w.shell.app.RotateToken(c.ID)
			return err
		}, func() {
			w.clearToast()
			showToken(w, c.Name, token)
		})
		w.toast(lang.L("Making a new token…"), "", nil) // a locked keyring takes seconds to say so
	})
}

func showToken(w *window, name string, token pairing.Token) {
	labelled := func(label, value string) fyne.CanvasObject {
		return widgets.Column(4, widgets.Strong(label, 12), w.copyable(value))
	}
	body := widgets.Column(12, widgets.Body(lang.L("Copy it now: it is not shown again. The client sends it in the header “Authorization: Bearer TOKEN”.")),
		labelled(lang.L("Token"), token.Value), labelled(lang.L("Endpoint"), w.shell.app.Status().Endpoint))
	if token.Warning != "" {
		body.Add(widgets.Banner(widgets.CautionWash, widgets.Body(token.Warning)))
	} else {
		body.Add(widgets.Note(lang.L("It is in your keyring too, so a client that starts “tabwarden stdio --client {{.Client}}” needs no copy.", with{"Client": strconv.Quote(name)})))
	}
	w.modal(lang.L("The token of {{.Client}}", with{"Client": name}), 540, body, primaryButton(lang.L("Done"), w.dismiss))
}
