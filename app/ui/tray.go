package ui

import (
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/systray"

	"github.com/tabwarden/tabwarden/app/ui/internal/desktop"
	"github.com/tabwarden/tabwarden/app/ui/internal/i18n"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/consent"
)

// A tray keeps what it last drew, since redrawing a menu closes it on some desktops.
type tray struct {
	shell *shell
	host  desktop.Tray
	menu  *fyne.Menu
	icon  string
	tip   string
}

func newTray(s *shell) *tray {
	status := s.app.Status()
	t := &tray{shell: s, menu: fyne.NewMenu("Tabwarden", trayItems(s, status)...)}
	systray.SetOnTapped(func() { go s.toggle() })
	t.icon, _ = glance(status)
	t.host = desktop.NewTray(s.fyne, s.do, widgets.Asset(t.icon), t.menu)
	return t
}

func (t *tray) draw(status bridge.Status) {
	defer func() {
		// The library panics on a bus that has just gone, as at logout, when the app should still close in order.
		if problem := recover(); problem != nil {
			slog.Warn("cannot draw the tray icon", "error", problem)
		}
	}()
	icon, tip := glance(status)
	if t.shell.flows.recording.Active && status.Waiting == 0 {
		tip = lang.L("Recording a flow")
	}
	if icon != t.icon {
		t.icon = icon
		t.host.SetSystemTrayIcon(widgets.Asset(icon))
	}
	if tip != t.tip {
		t.tip = tip
		systray.SetTooltip(fmt.Sprintf("Tabwarden: %s", tip))
	}
	items := trayItems(t.shell, status)
	if !slices.EqualFunc(items, t.menu.Items, func(a, b *fyne.MenuItem) bool { return a.Label == b.Label && a.Disabled == b.Disabled }) {
		t.menu.Items = items
		t.host.SetSystemTrayMenu(t.menu)
	}
}

// glance sums the state up in an icon and a few words.
func glance(status bridge.Status) (icon, words string) {
	switch {
	case status.Waiting > 0:
		return "tray-waiting", lang.L("A request waits for your answer")
	case !status.Access:
		return "tray-off", lang.L("Agent access is off")
	case status.Working > 0:
		return "tray-working", lang.L("An agent is working")
	}
	return "tray-on", lang.L("Agent access is on")
}

func stoppable(status bridge.Status) bool { return status.Waiting+status.Working+status.Tasks > 0 }

func trayItems(s *shell, status bridge.Status) []*fyne.MenuItem {
	toggle := fyne.NewMenuItem(lang.L("Turn agent access on"), func() { go s.toggle() })
	if status.Access {
		toggle.Label = lang.L("Turn agent access off")
	}
	stop := fyne.NewMenuItem(lang.L("Stop all tasks"), func() { go s.app.Stop() })
	stop.Disabled = !stoppable(status)
	items := []*fyne.MenuItem{toggle, stop, recordItem(s), fyne.NewMenuItemSeparator()}
	browsers := i18n.Texts(status.Browsers, status.Wording.Browsers)
	clients := i18n.Texts(status.Clients, status.Wording.Clients)
	items = append(items, trayList(browsers, func(name string) string { return lang.L("Browser: {{.Name}}", with{"Name": name}) },
		lang.L("No browser is connected"))...)
	items = append(items, trayList(clients, func(name string) string { return lang.L("Client: {{.Name}}", with{"Name": name}) },
		lang.L("No client is connected"))...)
	items = append(items, fyne.NewMenuItemSeparator())
	if len(status.Problems) > 0 {
		items = append(items, fyne.NewMenuItem(lang.L("Something needs mending…"), s.open))
	}
	items = append(items, fyne.NewMenuItem(lang.L("Open the assistant"), s.openAssistant))
	return append(items, fyne.NewMenuItem(lang.L("Open Tabwarden"), s.open), &fyne.MenuItem{Label: lang.L("Quit"), IsQuit: true, Action: s.quit})
}

func trayList(names []string, line func(name string) string, none string) (items []*fyne.MenuItem) {
	const most = 6
	add := func(label string) { items = append(items, &fyne.MenuItem{Label: label, Disabled: true}) }
	for _, name := range names[:min(len(names), most)] {
		add(line(withoutMnemonics(consent.Plain(name, 60))))
	}
	if len(names) == 0 {
		add(none)
	} else if len(names) > most {
		add(lang.L("and {{.Count}} more", with{"Count": len(names) - most}))
	}
	return items
}

// withoutMnemonics doubles the character that a native menu would swallow.
func withoutMnemonics(text string) string {
	switch runtime.GOOS {
	case "darwin":
		return text
	case "windows":
		return strings.ReplaceAll(text, "&", "&&")
	}
	return strings.ReplaceAll(text, "_", "__")
}
