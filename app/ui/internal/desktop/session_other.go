//go:build windows || darwin

package desktop

import "context"

func hasDisplay() bool { return true }

// A Session is the user's desktop.
type Session struct{}

// Join returns the desktop.
func Join(context.Context) *Session { return &Session{} }

// WatchTray reports that there is a tray, as there always is here.
func (*Session) WatchTray(changed func(present bool)) { changed(true) }

// WatchDark never calls changed: Fyne reads the system's choice at start.
func (*Session) WatchDark(func(dark bool)) {}
