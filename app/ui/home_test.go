package ui

import (
	"errors"
	"net"
	"os"
	"testing"

	"github.com/tabwarden/tabwarden/app/ui/internal/uitest"
	"github.com/tabwarden/tabwarden/app/ui/internal/widgets"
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

func TestAMessageCoversNothingAndEndsWithItsCause(t *testing.T) {
	u := start(t, "Home", newHome(t, nil), 0)
	w := u.window
	height := w.stage.Size().Height
	w.complain(errors.New("it broke"))
	if top := w.toasts.Position().Y; w.toasts.Size().Height == 0 || top < w.stage.Size().Height || top >= height {
		t.Errorf("the message begins at %v, and the page of %v ends at %v", top, height, w.stage.Size().Height)
	}
	uitest.Click(uitest.All[*widgets.Switch](u.top())[0])
	if u.sees("It broke") || w.stage.Size().Height != height {
		t.Error("the message outlives the next action")
	}
	w.complain(errors.New("it broke"))
	u.click("Sites")
	if u.sees("It broke") {
		t.Error("the message outlives its page")
	}
}

func TestSettings(t *testing.T) {
	u := start(t, "Settings", newHome(t, nil), 0)
	for _, control := range uitest.All[*widgets.Switch](u.top()) {
		uitest.Click(control)
	}
	u.click("90 days", "7 days", "Cancel", "90 days", "30 days", "Delete older entries", "Follow the system", "Dark")
	want := store.Settings{AskEveryTime: true, PairedOnly: true, KeepPictures: true, BackgroundTabs: true, JSONPrompter: true,
		NotifyTaskEnd: true, RetentionDays: 30, Theme: "dark", TrayUsed: true}
	u.screen.Until("the settings and the theme", func() bool {
		return u.app.Settings() == want && setup.StartsAtLogin(u.home) && u.screen.Settings().Theme() == widgets.Theme{Dark: true}
	})
}
