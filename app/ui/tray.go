package ui

import (
	"log/slog"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/lang"
	"fyne.io/systray"

	"github.com/tabwarden/tabwarden/app/ui/internal/desktop"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
)

// doubleClickGap is the longest gap between two clicks that count as one. It is the default of Windows and macOS.
const doubleClickGap = 500 * time.Millisecond

// A tray keeps what it last drew, since redrawing a menu closes it on some desktops.
type tray struct {
	shell *shell
	host  desktop.Tray
	menu  *fyne.Menu
	// subjects are the ids of the tasks and flows that the menu's items act on.
	subjects []any
	icon     string
	tip      string
}

func newTray(s *shell) *tray {
	t := &tray{shell: s, menu: fyne.NewMenu("Tabwarden", trayItems(s)...)}
	systray.SetOnTapped(func() {
		at := time.Now() // here, since the UI thread may be late
		s.do(func() { s.trayClicked(at) })
	})
	t.icon, _ = s.now.glance()
	t.host = desktop.NewTray(s.fyne, s.do, widgets.Asset(t.icon), t.menu)
	return t
}

// trayAdvice says how the icon is used. Most apps open their window on a left click, so this one has to tell.
func trayAdvice() string {
	return lang.L("A click on the tray icon switches agent access on or off. To open the window, right-click the icon.")
}

// trayClicked raises the dialog that waits, and with none it flips agent access.
func (s *shell) trayClicked(at time.Time) {
	repeated := at.Sub(s.lastClick) < doubleClickGap
	s.lastClick = at
	// The icon shows that a request waits a moment before its dialog is up, and a moment after it has gone.
	if repeated || s.prompter.Raise() || s.now.status.Waiting > 0 {
		return
	}
	go func() { logUnsaved(s.app.SetAccess(!s.app.Status().Access)) }()
}

// logUnsaved takes the error of moving the access switch from the tray, which has nowhere to show one.
func logUnsaved(err error) {
	if err != nil {
		slog.Error("the switch has moved, but the next start will not remember it", "error", err)
	}
}

func (t *tray) draw() {
	defer func() {
		// The library panics on a bus that has just gone, as at logout, when the app should still close in order.
		if problem := recover(); problem != nil {
			slog.Warn("cannot draw the tray icon", "error", problem)
		}
	}()
	icon, tip := t.shell.now.glance()
	if icon != t.icon {
		t.icon = icon
		t.host.SetSystemTrayIcon(widgets.Asset(icon))
	}
	if tip != t.tip {
		t.tip = tip
		systray.SetTooltip("Tabwarden: " + tip)
	}
	items := trayItems(t.shell)
	subjects := traySubjects(t.shell)
	if !sameItems(items, t.menu.Items) || !slices.Equal(subjects, t.subjects) {
		t.menu.Items = items
		t.subjects = subjects
		t.host.SetSystemTrayMenu(t.menu)
	}
}

func traySubjects(s *shell) (ids []any) {
	for _, task := range s.now.tasks {
		ids = append(ids, task.ID)
	}
	for _, f := range s.flows.published {
		ids = append(ids, f.id)
	}
	return ids
}

func sameItems(these, those []*fyne.MenuItem) bool {
	return slices.EqualFunc(these, those, func(a, b *fyne.MenuItem) bool {
		return a.Label == b.Label && a.Disabled == b.Disabled && sameItems(submenuOf(a), submenuOf(b))
	})
}

func submenuOf(item *fyne.MenuItem) []*fyne.MenuItem {
	if item.ChildMenu == nil {
		return nil
	}
	return item.ChildMenu.Items
}
