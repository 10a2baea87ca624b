package desktop_test

import (
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

func TestDesktopTrayOutlivesItsWindow(t *testing.T) {
	t.Parallel()
	d := harness.NewDesktop(t)
	tray := d.StartPanel()
	a := d.StartTray(harness.NewHome())
	tray.AwaitItem("No browser is connected")
	d.Window(harness.MainTitle).Close() // it opened because set-up is unfinished

	if second := d.Start(a.Home, "", "--port", "0"); d.Exit(second) != 0 {
		t.Error("the second start failed")
	}
	d.Window(harness.MainTitle).Close()
	tray.Choose("Open Tabwarden", func() bool { return d.Find(harness.MainTitle) != "" })
	d.Window(harness.MainTitle).Close()

	tray.Choose("Turn agent access on", func() bool { return a.Home.Status().Access })
	tray.AwaitItem("Turn agent access off")
	tray.Choose("Quit", a.HasEnded)
	a.ExpectCleanExit()
	if written, _ := os.ReadDir(d.User); len(written) > 0 {
		t.Errorf("written outside the home: %v", written)
	}
}

func TestDesktopWithoutATrayQuitsWithItsWindow(t *testing.T) {
	t.Parallel()
	d := harness.NewDesktop(t)
	a := d.StartTray(harness.NewHome())
	d.Window(harness.MainTitle).Close()
	a.ExpectCleanExit()

	d.Env = harness.CleanEnv("DISPLAY=" + d.Display) // no bus either
	a = d.StartTray(harness.NewHome())
	d.Window(harness.MainTitle).Close()
	a.ExpectCleanExit()
}

func TestDesktopSignalsQuitAndDeny(t *testing.T) {
	t.Parallel()
	d := harness.NewDesktop(t)
	d.StartPanel()
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT} {
		a := d.StartTray(harness.NewHome())
		d.Window(harness.MainTitle)
		pairing := d.Start(a.Home, "", "client", "add", "Cursor")
		d.Dialog()
		check.NoError(d.T, a.Cmd.Process.Signal(signal))
		a.ExpectCleanExit()
		if d.Exit(pairing) == 0 {
			t.Errorf("after %v the waiting command succeeded", signal)
		}
	}
}

func TestDesktopWithoutADisplayPointsToServe(t *testing.T) {
	t.Parallel()
	for _, env := range [][]string{{}, {"DISPLAY=no display"}} {
		d := &harness.Desktop{T: t, Env: harness.CleanEnv(env...)}
		j := d.Start(harness.NewHome(), "", "--port", "0")
		if d.Exit(j) != 1 || !strings.Contains(j.Stderr.String(), "tabwarden serve") {
			t.Errorf("with %q there is no pointer to serve", env)
		}
	}
}

func TestDesktopLockedKeyringSaysWhy(t *testing.T) {
	t.Parallel()
	const secrets = "org.freedesktop.secrets"
	d := harness.NewDesktop(t)
	keyring := d.Command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	keyring.Env = append(slices.Clone(d.Env), "XDG_RUNTIME_DIR="+t.TempDir())
	keyring.Stdin = strings.NewReader("password")
	t.Cleanup(harness.Launch(t, keyring).Quit)
	service := d.Bus.Object(secrets, "/org/freedesktop/secrets")
	login := dbus.ObjectPath("/org/freedesktop/secrets/collection/login")
	d.Until("the keyring", func() bool {
		locked, err := d.Bus.Object(secrets, login).GetProperty("org.freedesktop.Secret.Collection.Locked")
		return err == nil && locked.Value() == false
	})
	a := d.StartTray(harness.NewHome())
	d.Window(harness.MainTitle)
	pair := func(name string) *harness.TrayJob {
		j := d.Start(a.Home, "", "client", "add", name)
		d.Dialog().AllowOnce()
		if d.Exit(j) != 0 || !strings.HasPrefix(j.Stdout.String(), "tw_") {
			t.Fatalf("pairing %s gave no token", name)
		}
		return j
	}
	stdio := func() string {
		j := d.Start(a.Home,
			`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},`+
				`"clientInfo":{"name":"test","version":"1"}}}`+"\n", "stdio", "--client", "Early")
		d.Exit(j)
		return j.Stdout.String() + j.Stderr.String()
	}
	const why = "the keyring is locked"
	if said := pair("Early").Stderr.String() + stdio(); strings.Contains(said, why) ||
		!strings.Contains(said, "serverInfo") {
		t.Fatalf("with an open keyring: %s", said)
	}

	check.NoError(d.T, service.Call("org.freedesktop.Secret.Service.Lock", 0, []dbus.ObjectPath{login}).Err)
	if said := pair("Late").Stderr.String(); !strings.Contains(said, why) {
		t.Errorf("pairing said %q", said)
	}
	if said := stdio(); !strings.Contains(said, why) || strings.Contains(said, "serverInfo") {
		t.Errorf("stdio said %q", said)
	}
}

// The app leaves the graphics driver unloaded until it has a window, and must still find out at its start that there
// is none.
func TestDesktopWithoutOpenGLPointsToServe(t *testing.T) {
	t.Parallel()
	d := harness.NewDesktop(t)
	d.Env = append(d.Env, "LIBGL_DRIVERS_PATH="+t.TempDir())
	j := d.Start(harness.NewHome(), "", "--port", "0")
	check.Equal(t, "the exit code", d.Exit(j), 1)
	check.Contains(t, j.Stderr.String(), "tabwarden: this display has no OpenGL", "tabwarden serve")
}
