package ui

import (
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/flow/library"
	"github.com/tabwarden/tabwarden/bridge/store"
	"github.com/tabwarden/tabwarden/consent"
)

const shop = "https://shop.example.com"

func shopTask(paused bool) bridge.Task {
	return bridge.Task{TaskState: consent.TaskState{
		ID: 1, Client: consent.Client{ID: "c", Name: "Cursor"}, Paused: paused, Left: 10 * time.Minute,
		Rights:   []consent.Need{{Scope: consent.PageRead, Origin: shop}, {Scope: consent.PageAct, Origin: shop}},
		Progress: consent.Progress{Sites: []string{shop}, Last: consent.Verbatim("Click button “Order”")},
	}}
}

// spell writes a menu on one line, with a submenu in brackets.
func spell(items []*fyne.MenuItem) string {
	var labels []string
	for _, item := range items {
		label := item.Label
		if item.ChildMenu != nil {
			label += " [" + spell(item.ChildMenu.Items) + "]"
		}
		labels = append(labels, label)
	}
	return strings.Join(labels, "|")
}

// chooseInTray picks an item of the menu or of a submenu, once it is there.
func (u user) chooseInTray(label string) {
	u.tb.Helper()
	u.screen.Until("the item “"+label+"”", func() bool {
		for _, top := range trayItems(u.shell) {
			for _, item := range append(submenuOf(top), top) {
				if item.Label == label && !item.Disabled {
					item.Action()
					return true
				}
			}
		}
		return false
	})
}

func TestTheIconFollowsTheState(t *testing.T) {
	on := bridge.Status{Access: true}
	working := bridge.Status{Access: true, Working: 1}
	for _, c := range []struct {
		icon string
		now  overview
	}{
		{"tray-off", overview{status: bridge.Status{Paused: true}}},
		{"tray-on", overview{status: on, tasks: []bridge.Task{shopTask(false)}}},
		{"tray-working", overview{status: working, tasks: []bridge.Task{shopTask(true), shopTask(false)}}},
		{"tray-paused", overview{status: on, tasks: []bridge.Task{shopTask(true)}}},
		{"tray-paused", overview{status: bridge.Status{Access: true, Paused: true}}},
		{"tray-recording", overview{status: working, recording: library.Recording{Active: true}}},
		{"tray-waiting", overview{status: bridge.Status{Access: true, Waiting: 1, Paused: true}}},
	} {
		if icon, _ := c.now.glance(); icon != c.icon || len(widgets.Asset(icon).Content()) == 0 {
			t.Errorf("%+v has the icon %s, want %s", c.now, icon, c.icon)
		}
		if len(c.now.tasks) > 0 && strings.Contains(c.now.explanation(), "Nothing runs") {
			t.Errorf("%+v is explained as %q", c.now, c.now.explanation())
		}
	}
}

func TestTheMenuShowsTasksAndFlows(t *testing.T) {
	s := &shell{now: overview{
		status: bridge.Status{Access: true, Browsers: []string{"Chrome"}, Clients: []string{"a\u202eb"}},
		tasks:  []bridge.Task{shopTask(true)},
	}}
	s.flows.published = []publishedFlow{{"one", "Pay\nrent"}}
	want := "Turn agent access off|Allow access for an hour||" +
		"Cursor · shop.example.com · Paused [Show tab|Resume|Stop||Click and type on this site, as you: shop.example.com]|" +
		"Resume all agents|Stop all tasks||Run a flow [Pay rent…]|Record a flow||Browser: Chrome|Client: ab||" +
		"Open the assistant|Open Tabwarden||Quit"
	if got := spell(trayItems(s)); got != want {
		t.Errorf("the menu is\n%s, want\n%s", got, want)
	}
}

func TestTheMenuLimitsAccessPausesAndRunsAFlow(t *testing.T) {
	u := start(t, "Home", newHome(t, func(db *store.Store) {
		f := storedFlow(t, "one", invoiceFlow)
		f.Published = true
		must(t, db.SaveFlows(f))
	}), 0)
	earliest := time.Now().Add(time.Hour)
	u.chooseInTray("Allow access for an hour")
	u.await("Agent access is on until")
	if until := u.app.Status().AccessUntil; until.Before(earliest) || until.After(time.Now().Add(time.Hour)) {
		t.Errorf("access lasts until %v", until)
	}
	u.chooseInTray("Pause all agents")
	u.await("Agents are paused")
	u.click("Resume all agents")
	u.screen.Until("the pause to end", func() bool { return !u.app.Status().Paused })

	u.close()
	u.chooseInTray("Send an invoice…")
	u.await("Run “Send an invoice”")
}

func TestADoubleClickCountsOnceAndAClickNeverAnswersADialog(t *testing.T) {
	u := start(t, "Home", newHome(t, nil), 0)
	first := time.Now()
	u.trayClicked(first)
	u.await("Agent access is on")
	u.trayClicked(first.Add(doubleClickGap / 2))

	go func() { _, _ = bridge.Send(u.home, bridge.Command{Do: bridge.CommandAddClient, Name: "Zed"}) }()
	u.screen.Until("the dialog", u.prompter.Raise)
	u.trayClicked(first.Add(time.Minute))
	u.await("A request waits")
	u.app.Stop()
	u.await("Agent access is on")

	u.screen.Until("the dialog to go", func() bool { return !u.prompter.Raise() && u.now.status.Waiting == 0 })
	u.trayClicked(first.Add(2 * time.Minute))
	u.await("Agent access is off")
}
