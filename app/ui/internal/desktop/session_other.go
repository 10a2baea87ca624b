//go:build windows || darwin

package desktop

import "context"

func hasDisplay() bool { return true }

// A Session is the user's desktop.
type Session struct{}

// Join returns the desktop.
func Join(context.Context) *Session { return &Session{} }

// HasTray reports that there is a tray, as there always is here.
func (*Session) HasTray() bool { return true }

// WatchTray never calls changed.
func (*Session) WatchTray(func(present bool)) {}

// WatchDark never calls changed: Fyne reads the system's choice at start.
func (*Session) WatchDark(func(dark bool)) {}
