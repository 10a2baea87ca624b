package ui

import (
	"net"
	"os"
	"slices"
	"testing"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
	"github.com/tabwarden/tabwarden/bridge"
	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/bridge/setup"
	"github.com/tabwarden/tabwarden/bridge/store"
)

func TestHomeSwitchesAccessAndCopiesTheEndpoint(t *testing.T) {
	u := start(t, "Home", newHome(t, nil), 0)
	u.await("Agent access is off")
	u.await("Three steps to your first approved action")
	uitest.Click(uitest.All[*widgets.Switch](u.top())[0])
	u.await("Agent access is on")
	u.click("Copy")
	if status := u.app.Status(); !status.Access || u.screen.Clipboard().Content() != status.Endpoint {
		t.Errorf("the clipboard holds %q, and the status is %+v", u.screen.Clipboard().Content(), status)
	}
}

func TestHomeRetriesATakenPort(t *testing.T) {
	squatter, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	u := start(t, "Home", newHome(t, nil), squatter.Addr().(*net.TCPAddr).Port)
	u.await("mcp-chrome")
	u.click("Run a check-up")
	u.await("Another program holds the port")
	u.click("Close")
	must(t, squatter.Close())
	u.click("Try the port again")
	u.screen.Until("the port to open", func() bool { return u.app.Status().Listening && !u.sees("mcp-chrome") })
}

func TestPagesSayThatTheDatabaseIsDamaged(t *testing.T) {
	dir := home.Dir(t.TempDir())
	must(t, os.WriteFile(dir.Database(), []byte("this is no database, though it is long enough for one"), 0o600))
	u := start(t, "Home", dir, 0)
	for _, page := range []string{"Home", "Activity", "Clients", "Sites"} {
		u.click(page)
		u.await("tabwarden.db")
	}
}

func TestTheWindowStandsInForAMissingTray(t *testing.T) {
	u := start(t, "Home", newHome(t, nil), 0)
	u.close()
	if u.screen.HasQuit || u.window != nil {
		t.Fatal("closing the window should leave only the tray")
	}
	u.trayChanged(false)
	u.screen.Until("the window", func() bool { return u.window != nil })
	u.await("closing this window quits")
	if u.close(); !u.screen.HasQuit {
		t.Error("the app runs on with nothing to see")
	}
}

func TestTrayFollowsTheState(t *testing.T) {
	for want, status := range map[string]bridge.Status{
		"tray-off":     {},
		"tray-on":      {Access: true, Tasks: 1},
		"tray-working": {Access: true, Working: 1},
		"tray-waiting": {Access: true, Working: 1, Waiting: 1},
	} {
		if icon, _ := glance(status); icon != want || len(widgets.Asset(icon).Content()) == 0 {
			t.Errorf("%+v has the icon %s", status, icon)
		}
	}
	var labels []string
	for _, item := range trayItems(&shell{}, bridge.Status{Access: true, Browsers: []string{"Chrome"}, Clients: []string{"a\u202eb"}}) {
		if !item.IsSeparator {
			labels = append(labels, item.Label)
		}
	}
	if !slices.Equal(labels, []string{"Turn agent access off", "Stop all tasks", "Record a flow", "Browser: Chrome", "Client: ab", "Open the assistant", "Open Tabwarden", "Quit"}) {
		t.Errorf("the menu is %q", labels)
	}
}

func TestSettings(t *testing.T) {
	u := start(t, "Settings", newHome(t, nil), 0)
	for _, control := range uitest.All[*widgets.Switch](u.top()) {
		uitest.Click(control)
	}
	u.click("90 days", "7 days", "Cancel", "90 days", "30 days", "Delete older entries", "Follow the system", "Dark")
	want := store.Settings{AskEveryTime: true, PairedOnly: true, KeepPictures: true, BackgroundTabs: true, JSONPrompter: true,
		RetentionDays: 30, Theme: "dark", TrayUsed: true}
	u.screen.Until("the settings and the theme", func() bool {
		return u.app.Settings() == want && setup.StartsAtLogin(u.home) && u.screen.Settings().Theme() == widgets.Theme{Dark: true}
	})
}
