package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
)

type homeData struct {
	status   bridge.Status
	guided   bool
	progress progress // only while guided
}

func homePage(v *visit) fyne.CanvasObject {
	g := newGuide(v)
	load := func() homeData {
		d := homeData{status: v.app.Status(), guided: !v.app.Settings().GuideClosed}
		d.status.Waiting, d.status.Working, d.status.Tasks = 0, 0, 0 // only the parts above show these, and they change fast
		if d.guided {
			d.progress = g.load(d.status)
		}
		return d
	}
	return liveSections(v, widgets.Column(14, accessCard(v), nowSection(v)), load, func(d homeData) (sections []fyne.CanvasObject) {
		for _, problem := range d.status.Problems {
			sections = append(sections, problemBanner(problem, nil))
		}
		if !d.status.Listening {
			sections = append(sections, widgets.Card(widgets.Item(named(lang.L("Clients cannot reach Tabwarden over HTTP")), lang.L("Free the port, then try it again."),
				primaryButton(lang.L("Try the port again"), func() { v.act(v.app.Listen, nil) }))))
		}
		var showGuide fyne.CanvasObject
		if d.guided {
			sections = append(sections, g.draw(d.status, d.progress))
		} else {
			showGuide = quietButton(lang.L("Show the first steps"), func() { g.setClosed(false) })
			browsers := i18n.Texts(d.status.Browsers, d.status.Wording.Browsers)
			clients := i18n.Texts(d.status.Clients, d.status.Wording.Clients)
			sections = append(sections, widgets.TopRow(16,
				widgets.Grow(connected(lang.L("Browsers"), browsers, theme.ComputerIcon(), lang.L("No browser is connected."),
					button(lang.L("Choose browsers…"), func() { chooseBrowsers(v) }))),
				widgets.Grow(connected(lang.L("Active clients"), clients, theme.AccountIcon(), lang.L("No client is active."),
					button(lang.L("Connect a client…"), func() { chooseClient(v) })))))
		}
		return append(sections,
			widgets.Card(widgets.Item(named(lang.L("Does something not connect?")), lang.L("The check-up tries each link and says how to mend it."),
				showGuide, button(lang.L("Run a check-up"), func() { checkUp(v) }))),
			widgets.Section(lang.L("Endpoint"), widgets.Column(8, widgets.Note(lang.L("For an MCP client on this computer that you set up by hand.")), v.copyable(d.status.Endpoint))))
	})
}

// accessCard is built once and then updated, so that its switch keeps the focus.
func accessCard(v *visit) fyne.CanvasObject {
	type state struct {
		icon, words, about string
		on                 bool
	}
	icon, title, about := widgets.Logo("tray-off"), widgets.Strong("", 20).Lines(1), widgets.Body("").In(widgets.Quiet).Lines(1)
	toggle := widgets.NewSwitch(func(on bool) { v.act(func() error { return v.app.SetAccess(on) }, nil) })
	noTray := widgets.Note(lang.L("This desktop shows no tray icons, so closing this window quits Tabwarden."))
	card := widgets.Card(widgets.Pad(4, 8, widgets.Row(14, widgets.Sized(44, 44, icon), widgets.Grow(widgets.Column(0, title, about)), widgets.Sized(62, 38, toggle))))
	live(v, func() (s state) {
		o := overviewOf(v.app)
		s.icon, s.words = o.glance()
		s.about = o.explanation()
		s.on = o.status.Access
		return s
	}, func(s state) {
		icon.Resource = widgets.Asset(s.icon)
		title.Set(s.words)
		about.Set(s.about)
		toggle.Set(s.on)
		card.Refresh()
	})
	noTray.Hidden = v.shell.hasTray
	v.reloads = append(v.reloads, func() {
		if noTray.Hidden != v.shell.hasTray {
			noTray.Hidden = v.shell.hasTray
			v.stage.Refresh()
		}
	})
	return widgets.Column(6, card, noTray)
}

func connected(title string, names []string, icon fyne.Resource, none string, add fyne.CanvasObject) fyne.CanvasObject {
	var rows []fyne.CanvasObject
	for _, name := range names {
		rows = append(rows, widgets.Row(10, widgets.Icon(icon, widgets.Good, 18), widgets.Grow(widgets.Body(name).Lines(2))))
	}
	if rows == nil {
		rows = append(rows, emptyNote(none))
	}
	return widgets.Section(title, append(rows, widgets.Row(0, add))...)
}
