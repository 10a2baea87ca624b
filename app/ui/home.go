package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/look"
	"github.com/tabwarden/tabwarden/bridge"
)

type homeData struct {
	status    bridge.Status
	installed bool
	paired    bool
}

func homePage(v *visit) fyne.CanvasObject {
	load := func() homeData {
		clients, _ := v.app.Clients() // a broken database is among the problems
		status := v.app.Status()
		status.Waiting, status.Working, status.Tasks = 0, 0, 0 // only the switch's card shows these, and they change fast
		return homeData{status, v.app.Installed(), len(clients) > 0}
	}
	return liveSections(v, accessCard(v), load, func(d homeData) (sections []fyne.CanvasObject) {
		for _, problem := range d.status.Problems {
			sections = append(sections, problemBanner(problem, nil))
		}
		if !d.status.Listening {
			sections = append(sections, look.Card(item(named("Clients cannot reach Tabwarden over HTTP"), "Free the port, then try it again.",
				primaryButton("Try the port again", func() { v.act(v.app.Listen, nil) }))))
		}
		return append(sections,
			nextStep(v, d),
			look.TopRow(16,
				look.Grow(connected("Browsers", d.status.Browsers, theme.ComputerIcon(), "No browser is connected.")),
				look.Grow(connected("Connected clients", d.status.Clients, theme.AccountIcon(), "No client is connected."))),
			section("Endpoint", look.Column(8, look.Note("Give this address to an MCP client on this computer."), v.copyable(d.status.Endpoint))))
	})
}

// accessCard is built once and then updated, so that its switch keeps the focus.
func accessCard(v *visit) fyne.CanvasObject {
	type state struct {
		icon, words   string
		on, stoppable bool
	}
	icon, title, about := look.Logo("tray-off"), look.Strong("", 20).Lines(1), look.Body("").In(look.Quiet).Lines(1)
	toggle := look.NewSwitch(func(on bool) { v.act(func() error { return v.app.SetAccess(on) }, nil) })
	stop := button("Stop all tasks", func() { go v.app.Stop() })
	noTray := look.Note("This desktop shows no tray icons, so closing this window quits Tabwarden.")
	stop.Hide()
	card := look.Card(look.Pad(4, 8, look.Row(14, look.Sized(44, 44, icon), look.Grow(look.Column(0, title, about)), stop, look.Sized(62, 38, toggle))))
	live(v, func() (s state) {
		status := v.app.Status()
		s.icon, s.words = glance(status)
		s.on, s.stoppable = status.Access, stoppable(status)
		return s
	}, func(s state) {
		icon.Resource, stop.Hidden = look.Asset(s.icon), !s.stoppable
		title.Set(s.words)
		if toggle.Set(s.on); s.on {
			about.Set("Nothing runs in your browser until you allow it.")
		} else {
			about.Set("Clients are refused, and you are not asked.")
		}
		card.Refresh()
	})
	noTray.Hidden = v.shell.hasTray
	v.reloads = append(v.reloads, func() {
		if noTray.Hidden != v.shell.hasTray {
			noTray.Hidden = v.shell.hasTray
			v.stage.Refresh()
		}
	})
	return look.Column(6, card, noTray)
}

func connected(title string, names []string, icon fyne.Resource, none string) fyne.CanvasObject {
	if len(names) == 0 {
		return section(title, emptyNote(none))
	}
	var rows []fyne.CanvasObject
	for _, name := range names {
		rows = append(rows, look.Row(10, look.Icon(icon, look.Good, 18), look.Grow(look.Body(name).Lines(2))))
	}
	return section(title, rows...)
}
