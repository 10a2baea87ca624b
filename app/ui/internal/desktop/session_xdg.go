//go:build !windows && !darwin

package desktop

import (
	"context"
	"os"
	"time"

	"github.com/godbus/dbus/v5"
)

const (
	trayHost = "org.kde.StatusNotifierWatcher"
	portal   = "org.freedesktop.portal.Settings"
	patience = 2 * time.Second
)

func hasDisplay() bool { return os.Getenv("DISPLAY")+os.Getenv("WAYLAND_DISPLAY") != "" }

// A Session is the user's desktop.
type Session struct {
	ctx context.Context
	bus *dbus.Conn
}

// Join connects to the session bus until ctx ends. It returns nil if there is none, and never starts one.
func Join(ctx context.Context) *Session {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx), dbus.WithSignalHandler(dbus.NewSequentialSignalHandler()))
	if err != nil {
		return nil
	}
	giveUp := time.AfterFunc(patience, func() { _ = bus.Close() })
	defer giveUp.Stop()
	if bus.Auth(nil) != nil || bus.Hello() != nil {
		_ = bus.Close()
		return nil
	}
	return &Session{ctx, bus}
}

func (s *Session) subscribe(iface, member, firstArgument string) <-chan *dbus.Signal {
	signals := make(chan *dbus.Signal, 8)
	s.bus.Signal(signals)
	// If this fails the bus is gone, and the channel closes.
	_ = s.bus.AddMatchSignal(dbus.WithMatchInterface(iface), dbus.WithMatchMember(member), dbus.WithMatchArg(0, firstArgument))
	return signals
}

// HasTray reports whether the desktop shows tray icons.
func (s *Session) HasTray() (present bool) {
	err := s.bus.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, trayHost).Store(&present)
	return err == nil && present
}

// WatchTray passes on [Session.HasTray]: now, and whenever it changes. It blocks until the session ends.
func (s *Session) WatchTray(changed func(present bool)) {
	signals := s.subscribe("org.freedesktop.DBus", "NameOwnerChanged", trayHost)
	changed(s.HasTray())
	for signal := range signals {
		if signal.Name == "org.freedesktop.DBus.NameOwnerChanged" {
			changed(s.HasTray())
		}
	}
	changed(false)
}

// WatchDark says whether the desktop prefers dark windows: now if it tells, and whenever that changes.
// It blocks until the session ends. Fyne's own watcher would write outside the home.
func (s *Session) WatchDark(changed func(dark bool)) {
	const group, key, prefersDark = "org.freedesktop.appearance", "color-scheme", 1
	signals := s.subscribe(portal, "SettingChanged", group)
	report := func(value any) {
		for variant, ok := value.(dbus.Variant); ok; variant, ok = value.(dbus.Variant) {
			value = variant.Value()
		}
		if scheme, ok := value.(uint32); ok {
			changed(scheme == prefersDark)
		}
	}
	ctx, cancel := context.WithTimeout(s.ctx, patience)
	defer cancel()
	call := s.bus.Object("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop").CallWithContext(ctx, portal+".Read", 0, group, key)
	if call.Err == nil && len(call.Body) == 1 {
		report(call.Body[0])
	}
	for signal := range signals {
		if signal.Name == portal+".SettingChanged" && len(signal.Body) == 3 && signal.Body[1] == key {
			report(signal.Body[2])
		}
	}
}
