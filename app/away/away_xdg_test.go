//go:build !windows && !darwin

package away

import (
	"bufio"
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
)

// privateBus starts a bus, names it in a variable, and connects to it.
func privateBus(t *testing.T, variable string) *dbus.Conn {
	t.Helper()
	daemon := exec.CommandContext(t.Context(), "dbus-daemon", "--session", "--nofork", "--print-address")
	out, err := daemon.StdoutPipe()
	if err == nil {
		err = daemon.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = daemon.Wait() })
	address, _ := bufio.NewReader(out).ReadString('\n')
	t.Setenv(variable, strings.TrimSpace(address))
	bus, err := dbus.Connect(strings.TrimSpace(address), dbus.WithContext(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	return bus
}

const ours, theirs = dbus.ObjectPath("/org/freedesktop/login1/session/_31"), dbus.ObjectPath("/org/freedesktop/login1/session/_32")

type fakeLogind struct{}

func (fakeLogind) GetSessionByPID(uint32) (dbus.ObjectPath, *dbus.Error) { return ours, nil }

func TestWatch(t *testing.T) {
	hint := func(locked bool) []any {
		return []any{logindSession, map[string]dbus.Variant{"LockedHint": dbus.MakeVariant(locked)}, []string{}}
	}
	for name, c := range map[string]struct {
		system bool
		path   dbus.ObjectPath
		signal string
		body   []any
		leaves bool
	}{
		"sleep":                  {true, "/org/freedesktop/login1", logindManager + ".PrepareForSleep", []any{true}, true},
		"waking":                 {true, "/org/freedesktop/login1", logindManager + ".PrepareForSleep", []any{false}, false},
		"lock":                   {true, ours, logindSession + ".Lock", nil, true},
		"another session's lock": {true, theirs, logindSession + ".Lock", nil, false},
		"locked hint":            {true, ours, properties + ".PropertiesChanged", hint(true), true},
		"unlocked hint":          {true, ours, properties + ".PropertiesChanged", hint(false), false},
		"screensaver":            {false, "/ScreenSaver", "org.freedesktop.ScreenSaver.ActiveChanged", []any{true}, true},
		"GNOME's screensaver":    {false, "/org/gnome/ScreenSaver", "org.gnome.ScreenSaver.ActiveChanged", []any{true}, true},
		"screensaver off":        {false, "/ScreenSaver", "org.freedesktop.ScreenSaver.ActiveChanged", []any{false}, false},
	} {
		t.Run(name, func(t *testing.T) {
			system, bus := privateBus(t, "DBUS_SYSTEM_BUS_ADDRESS"), privateBus(t, "DBUS_SESSION_BUS_ADDRESS")
			if err := system.Export(fakeLogind{}, "/org/freedesktop/login1", logindManager); err != nil {
				t.Fatal(err)
			}
			if _, err := system.RequestName(logind, 0); err != nil {
				t.Fatal(err)
			}
			if c.system {
				bus = system
			}
			ctx, cancel := context.WithCancel(t.Context())
			patience := 500 * time.Millisecond
			if c.leaves {
				patience = 30 * time.Second
			}
			defer time.AfterFunc(patience, cancel).Stop()
			go func() { // again and again, since nothing says when Watch has subscribed
				for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
					_ = bus.Emit(c.path, c.signal, c.body...)
				}
			}()
			left := false
			Watch(ctx, func() { left = true; cancel() })
			if left != c.leaves {
				t.Errorf("left = %v, want %v", left, c.leaves)
			}
		})
	}
}

func TestWatchWaitsWithoutBuses(t *testing.T) {
	nowhere := "unix:path=" + filepath.Join(t.TempDir(), "none")
	t.Setenv("DBUS_SYSTEM_BUS_ADDRESS", nowhere)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", nowhere)
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	Watch(ctx, func() { t.Error("the user is said to have left") })
	if ctx.Err() == nil {
		t.Error("Watch returned before its context ended")
	}
}
