package ui

import (
	"runtime"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"

	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/consent"
)

// A menu lists at most this many of each, and counts the rest.
const (
	trayNamesMax = 6
	trayFlowsMax = 20
)

// trayItems returns the menu: groups of items, with a separator between them.
func trayItems(s *shell) (items []*fyne.MenuItem) {
	for _, group := range [][]*fyne.MenuItem{accessItems(s), taskItems(s), flowItems(s), connectionItems(s.now.status), windowItems(s)} {
		items = append(items, group...)
		items = append(items, fyne.NewMenuItemSeparator())
	}
	return append(items, &fyne.MenuItem{Label: lang.L("Quit"), IsQuit: true, Action: s.quit})
}

// backgroundItem makes an item whose action runs off the UI thread.
func backgroundItem(label string, action func()) *fyne.MenuItem {
	return fyne.NewMenuItem(label, func() { go action() })
}

func noteItem(label string) *fyne.MenuItem { return &fyne.MenuItem{Label: label, Disabled: true} }

func submenu(label string, items []*fyne.MenuItem) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", items...)}
}

func accessItems(s *shell) (items []*fyne.MenuItem) {
	status := s.now.status
	if !status.AccessUntil.IsZero() {
		items = append(items, noteItem(s.now.limitWords()))
	}
	label := lang.L("Turn agent access on")
	if status.Access {
		label = lang.L("Turn agent access off")
	}
	return append(items,
		backgroundItem(label, func() { logUnsaved(s.app.SetAccess(!status.Access)) }),
		backgroundItem(lang.L("Allow access for an hour"), func() { logUnsaved(s.app.AllowAccessUntil(time.Now().Add(time.Hour))) }))
}

func taskItems(s *shell) []*fyne.MenuItem {
	items := someItems(s.now.tasks, trayNamesMax, func(task bridge.Task) *fyne.MenuItem { return taskItem(s, task) })
	if !s.now.allPaused() {
		pause := backgroundItem(lang.L("Pause all agents"), func() { s.app.Tasks().SetAllPaused(true) })
		pause.Disabled = !s.now.status.Access
		items = append(items, pause)
	}
	if s.now.anyPaused() {
		items = append(items, backgroundItem(lang.L("Resume all agents"), func() { s.app.Tasks().SetAllPaused(false) }))
	}
	stop := backgroundItem(lang.L("Stop all tasks"), func() { s.app.Stop() })
	stop.Disabled = !s.now.stoppable()
	return append(items, stop)
}

// taskItem leaves out what changes with each action, since a change closes the menu on some desktops.
func taskItem(s *shell, task bridge.Task) *fyne.MenuItem {
	parts := []string{i18n.Text(task.Client.Wording())}
	if len(task.Sites) > 0 {
		parts = append(parts, shortSite(task.Sites[0]))
	}
	if task.Paused || task.HandedOver {
		parts = append(parts, taskBadge(task).words)
	}
	showTab := backgroundItem(lang.L("Show tab"), func() {
		if err := s.app.Tasks().ShowTab(s.ctx, task); err != nil {
			s.do(func() { s.complain(err) })
		}
	})
	showTab.Disabled = !task.HasTab
	items := []*fyne.MenuItem{
		showTab,
		backgroundItem(pauseWords(task.Paused), func() { s.app.Tasks().SetPaused(task, !task.Paused) }),
		backgroundItem(lang.L("Stop"), func() { s.app.Tasks().Stop(task) }),
	}
	rights := rightsWords(task.Rights)
	if len(rights) > 0 {
		items = append(items, fyne.NewMenuItemSeparator())
	}
	for _, r := range rights {
		items = append(items, noteItem(menuText(strings.TrimSuffix(r.words+": "+r.sites, ": "), 160)))
	}
	return submenu(menuText(strings.Join(parts, " · "), 160), items)
}

func flowItems(s *shell) (items []*fyne.MenuItem) {
	published := someItems(s.flows.published, trayFlowsMax, func(f publishedFlow) *fyne.MenuItem {
		return fyne.NewMenuItem(menuText(f.name, 60)+"…", func() { s.runFlow(f.id) })
	})
	if len(published) > 0 {
		items = append(items, submenu(lang.L("Run a flow"), published))
	}
	if r := s.now.recording; r.Asking || r.Active {
		return append(items, fyne.NewMenuItem(lang.L("Stop recording"), func() { s.app.Flows().StopRecording() }))
	}
	return append(items, fyne.NewMenuItem(lang.L("Record a flow"), func() { s.app.Flows().RecordInPerson(library.Place{}) }))
}

func connectionItems(status bridge.Status) []*fyne.MenuItem {
	browsers := someItems(i18n.Texts(status.Browsers, status.Wording.Browsers), trayNamesMax, func(name string) *fyne.MenuItem {
		return noteItem(lang.L("Browser: {{.Name}}", with{"Name": menuText(name, 60)}))
	})
	if len(browsers) == 0 {
		browsers = append(browsers, noteItem(lang.L("No browser is connected")))
	}
	clients := someItems(i18n.Texts(status.Clients, status.Wording.Clients), trayNamesMax, func(name string) *fyne.MenuItem {
		return noteItem(lang.L("Client: {{.Name}}", with{"Name": menuText(name, 60)}))
	})
	if len(clients) == 0 {
		clients = append(clients, noteItem(lang.L("No client is active")))
	}
	return append(browsers, clients...)
}

func windowItems(s *shell) (items []*fyne.MenuItem) {
	if len(s.now.status.Problems) > 0 {
		items = append(items, fyne.NewMenuItem(lang.L("Something needs mending…"), s.open))
	}
	return append(items, fyne.NewMenuItem(lang.L("Open the assistant"), s.openAssistant), fyne.NewMenuItem(lang.L("Open Tabwarden"), s.open))
}

// someItems makes an item for each of the first few things, and one that counts the rest.
func someItems[T any](things []T, most int, item func(T) *fyne.MenuItem) (items []*fyne.MenuItem) {
	for _, thing := range things[:min(len(things), most)] {
		items = append(items, item(thing))
	}
	if len(things) > most {
		items = append(items, noteItem(andMore(len(things)-most)))
	}
	return items
}

// menuText makes outside text fit for a label. It doubles the character that a native menu would take for a mnemonic.
func menuText(text string, limit int) string {
	text = consent.Plain(text, limit)
	switch runtime.GOOS {
	case "darwin":
		return text
	case "windows":
		return strings.ReplaceAll(text, "&", "&&")
	}
	return strings.ReplaceAll(text, "_", "__")
}
