package ui

import (
	"errors"

	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/widget"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/bridge/store"
)

// revokeClient asks first, and offers to take out the entries that Tabwarden wrote for the client.
func revokeClient(v *visit, c store.Client) {
	var entries []setup.Connected
	v.act(func() error {
		entries, _ = setup.EntriesOf(v.app.Home(), c.Name, c.PairedAs) // nothing may stand in the way of revoking
		return nil
	}, func() { askToRevoke(v, c, entries) })
}

func askToRevoke(v *visit, c store.Client, entries []setup.Connected) {
	body := widgets.Column(10,
		widgets.Body(lang.L("Its token stops working and all that you have allowed it ends. This cannot be undone, but you can connect it again.")))
	var ticks []*widget.Check
	for _, entry := range entries {
		tick := &widget.Check{Text: lang.L("Also remove Tabwarden’s entry from {{.App}}", with{"App": entry.App.Name}), Checked: true}
		ticks = append(ticks, tick)
		body.Add(widgets.Column(0, tick, widgets.Mono(entry.App.Config).In(widgets.Quiet)))
	}
	revoke := &widget.Button{Text: lang.L("Revoke this client"), Importance: widget.DangerImportance, OnTapped: func() {
		v.dismiss()
		var ticked []setup.Connected
		for i, entry := range entries {
			if ticks[i].Checked {
				ticked = append(ticked, entry)
			}
		}
		v.act(func() error {
			err := v.app.RemoveClient(c)
			for _, entry := range ticked {
				err = errors.Join(err, entry.Disconnect(v.app.Home()))
			}
			return err
		}, nil)
	}}
	v.modal(lang.L("Revoke {{.Client}}?", with{"Client": c.Name}), 480, body, button(lang.L("Cancel"), v.dismiss), revoke)
}
