package ui

import (
	"fmt"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
	"github.com/tabwarden/tabwarden/bridge/pairing"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func pairClient(w *window) {
	var name string
	var token pairing.Token
	w.form("Pair a client", "It gets a token of its own. Dialogs and the log will show the name that you choose here.", "Pair",
		[]field{{label: "Name", example: "Claude Code"}, {label: "Web address, only if the client is a web page", example: "https://chat.example.com"}},
		func(values []string) (err error) {
			name = values[0]
			token, err = w.shell.app.Pair(name, values[1])
			return err
		}, func() { showToken(w, name, token) })
}

func renameClient(w *window, c store.Client) {
	w.form("Rename this client", "Its token and what you have allowed it stay as they are.", "Save", []field{{label: "Name", value: c.Name}},
		func(values []string) error { return w.shell.app.RenameClient(c.ID, values[0]) }, nil)
}

func rotateToken(w *window, c store.Client) {
	w.confirm(fmt.Sprintf("Give %s a new token?", c.Name), "The old token stops working at once, and the client's task ends.", "Replace the token", func() {
		var token pairing.Token
		w.toast("Making a new token…", "", nil) // a locked keyring takes seconds to say so
		w.act(func() (err error) {
			token, err = w.shell.app.RotateToken(c.ID)
			return err
		}, func() {
			w.clearToast()
			showToken(w, c.Name, token)
		})
	})
}

func removeClient(w *window, c store.Client) {
	w.confirm(fmt.Sprintf("Revoke %s?", c.Name), "Its token stops working and all that you have allowed it ends. This cannot be undone, but you can pair it again.",
		"Revoke this client", func() { w.act(func() error { return w.shell.app.RemoveClient(c) }, nil) })
}

func showToken(w *window, name string, token pairing.Token) {
	labelled := func(label, value string) fyne.CanvasObject {
		return look.Column(4, look.Strong(label, 12), w.copyable(value))
	}
	body := look.Column(12, look.Body("Copy it now: it is not shown again. The client sends it in the header “Authorization: Bearer TOKEN”."),
		labelled("Token", token.Value), labelled("Endpoint", w.shell.app.Status().Endpoint))
	if token.Warning != "" {
		body.Add(look.Banner(look.CautionWash, look.Body(token.Warning)))
	} else {
		body.Add(look.Note(fmt.Sprintf("It is in your keyring too, so a client that starts “tabwarden stdio --client %q” needs no copy.", name)))
	}
	w.modal(fmt.Sprintf("The token of %s", name), 540, body, primaryButton("Done", w.dismiss))
}
