//go:build linux

package e2e

import (
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"
)

func TestDesktopTrayOutlivesItsWindow(t *testing.T) {
	d := newDesktop(t)
	tray := d.startPanel()
	a := d.startTray(newHome())
	tray.awaitItem("No browser is connected")
	d.window(mainTitle).close() // it opened because set-up is unfinished

	if second := d.start(a.home, "", "--port", "0"); d.exit(second) != 0 {
		t.Error("the second start failed")
	}
	d.window(mainTitle).close()
	tray.choose("Open Tabwarden", func() bool { return d.find(mainTitle) != "" })
	d.window(mainTitle).close()

	tray.choose("Turn agent access on", func() bool { return a.home.status().Access })
	tray.awaitItem("Turn agent access off")
	tray.choose("Quit", a.hasEnded)
	a.expectCleanExit()
	if written, _ := os.ReadDir(d.user); len(written) > 0 {
		t.Errorf("written outside the home: %v", written)
	}
}

func TestDesktopWithoutATrayQuitsWithItsWindow(t *testing.T) {
	d := newDesktop(t)
	a := d.startTray(newHome())
	d.window(mainTitle).close()
	a.expectCleanExit()

	d.env = cleanEnv("DISPLAY=" + d.display) // no bus either
	a = d.startTray(newHome())
	d.window(mainTitle).close()
	a.expectCleanExit()
}

func TestDesktopSignalsQuitAndDeny(t *testing.T) {
	d := newDesktop(t)
	d.startPanel()
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT} {
		a := d.startTray(newHome())
		d.window(mainTitle)
		pairing := d.start(a.home, "", "client", "add", "Cursor")
		d.dialog()
		check(d.t, a.cmd.Process.Signal(signal))
		a.expectCleanExit()
		if d.exit(pairing) == 0 {
			t.Errorf("after %v the waiting command succeeded", signal)
		}
	}
}

func TestDesktopWithoutADisplayPointsToServe(t *testing.T) {
	for _, env := range [][]string{{}, {"DISPLAY=no display"}} {
		d := &desktop{t: t, env: cleanEnv(env...)}
		j := d.start(newHome(), "", "--port", "0")
		if d.exit(j) != 1 || !strings.Contains(j.stderr.String(), "tabwarden serve") {
			t.Errorf("with %q there is no pointer to serve", env)
		}
	}
}

func TestDesktopLockedKeyringSaysWhy(t *testing.T) {
	const secrets = "org.freedesktop.secrets"
	d := newDesktop(t)
	keyring := d.command("gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	keyring.Env, keyring.Stdin = append(slices.Clone(d.env), "XDG_RUNTIME_DIR="+t.TempDir()), strings.NewReader("password")
	t.Cleanup(launch(t, keyring).quit)
	service, login := d.bus.Object(secrets, "/org/freedesktop/secrets"), dbus.ObjectPath("/org/freedesktop/secrets/collection/login")
	d.until("the keyring", func() bool {
		locked, err := d.bus.Object(secrets, login).GetProperty("org.freedesktop.Secret.Collection.Locked")
		return err == nil && locked.Value() == false
	})
	a := d.startTray(newHome())
	d.window(mainTitle)
	pair := func(name string) *trayJob {
		j := d.start(a.home, "", "client", "add", name)
		d.dialog().allowOnce()
		if d.exit(j) != 0 || !strings.HasPrefix(j.stdout.String(), "tw_") {
			t.Fatalf("pairing %s gave no token", name)
		}
		return j
	}
	stdio := func() string {
		j := d.start(a.home, `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},`+
			`"clientInfo":{"name":"test","version":"1"}}}`+"\n", "stdio", "--client", "Early")
		d.exit(j)
		return j.stdout.String() + j.stderr.String()
	}
	const why = "the keyring is locked"
	if said := pair("Early").stderr.String() + stdio(); strings.Contains(said, why) || !strings.Contains(said, "serverInfo") {
		t.Fatalf("with an open keyring: %s", said)
	}

	check(d.t, service.Call("org.freedesktop.Secret.Service.Lock", 0, []dbus.ObjectPath{login}).Err)
	if said := pair("Late").stderr.String(); !strings.Contains(said, why) {
		t.Errorf("pairing said %q", said)
	}
	if said := stdio(); !strings.Contains(said, why) || strings.Contains(said, "serverInfo") {
		t.Errorf("stdio said %q", said)
	}
}

// The app leaves the graphics driver unloaded until it has a window, and must still find out at its start that there is none.
func TestDesktopWithoutOpenGLPointsToServe(t *testing.T) {
	d := newDesktop(t)
	d.env = append(d.env, "LIBGL_DRIVERS_PATH="+t.TempDir())
	j := d.start(newHome(), "", "--port", "0")
	equal(t, "the exit code", d.exit(j), 1)
	contains(t, j.stderr.String(), "tabwarden: this display has no OpenGL", "tabwarden serve")
}
