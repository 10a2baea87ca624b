//go:build !windows && !darwin

package away

import (
	"context"
	"log/slog"
	"os"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

const (
	logind        = "org.freedesktop.login1"
	logindManager = logind + ".Manager"
	logindSession = logind + ".Session"
	properties    = "org.freedesktop.DBus.Properties"
)

func listen(ctx context.Context, left func()) {
	var buses sync.WaitGroup
	buses.Go(func() { follow(ctx, dbus.SystemBusPrivate, logindRules, left) })
	buses.Go(func() { follow(ctx, dbus.SessionBusPrivateNoAutoStartup, screensaverRules, left) })
	buses.Wait()
}

type rule = []dbus.MatchOption

func follow(ctx context.Context, dial func(...dbus.ConnOption) (*dbus.Conn, error), rules func(*dbus.Conn) []rule, left func()) {
	bus, err := dial(dbus.WithContext(ctx))
	if err != nil {
		return
	}
	defer bus.Close()
	if bus.Auth(nil) != nil || bus.Hello() != nil {
		return
	}
	signals := make(chan *dbus.Signal, 16)
	bus.Signal(signals)
	for _, r := range rules(bus) {
		if err := bus.AddMatchSignal(r...); err != nil && ctx.Err() == nil {
			slog.Warn("a screen lock may not end tasks", "error", err)
		}
	}
	for signal := range signals {
		if saysLeft(signal) {
			left()
		}
	}
}

func screensaverRules(*dbus.Conn) (rules []rule) {
	for _, desktop := range []string{"freedesktop", "gnome", "cinnamon", "mate", "xfce"} {
		rules = append(rules, rule{dbus.WithMatchInterface("org." + desktop + ".ScreenSaver"), dbus.WithMatchMember("ActiveChanged")})
	}
	return rules
}

func logindRules(bus *dbus.Conn) []rule {
	from := dbus.WithMatchSender(logind)
	// If our session is not known, any session's lock counts: ending a task too many is the safe mistake.
	session := dbus.WithMatchPathNamespace("/org/freedesktop/login1/session")
	if path := ownSession(bus); path != "" {
		session = dbus.WithMatchObjectPath(path)
	}
	return []rule{
		{from, dbus.WithMatchInterface(logindManager), dbus.WithMatchMember("PrepareForSleep")},
		{from, session, dbus.WithMatchInterface(logindSession), dbus.WithMatchMember("Lock")},
		{from, session, dbus.WithMatchInterface(properties), dbus.WithMatchArg(0, logindSession)},
	}
}

func ownSession(bus *dbus.Conn) (path dbus.ObjectPath) {
	manager := bus.Object(logind, "/org/freedesktop/login1")
	if manager.Call(logindManager+".GetSessionByPID", dbus.FlagNoAutoStart, uint32(os.Getpid())).Store(&path) != nil {
		// An app that systemd started is in no session. "auto" is its user's graphical one.
		_ = manager.Call(logindManager+".GetSession", dbus.FlagNoAutoStart, "auto").Store(&path)
	}
	return path
}

func saysLeft(s *dbus.Signal) bool {
	switch {
	case s.Name == logindSession+".Lock":
		return true
	case s.Name == logindManager+".PrepareForSleep", strings.HasSuffix(s.Name, ".ScreenSaver.ActiveChanged"):
		return len(s.Body) > 0 && s.Body[0] == true
	case s.Name == properties+".PropertiesChanged" && len(s.Body) > 1:
		changed, _ := s.Body[1].(map[string]dbus.Variant)
		return changed["LockedHint"].Value() == true
	}
	return false
}
