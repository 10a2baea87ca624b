//go:build !windows && !darwin

package desktop

import (
	"context"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"
)

const notifications = "org.freedesktop.Notifications"

// Notify raises a desktop notification, whose title and body stay plain text. It waits for the desktop.
// Fyne's own call would write outside the home, and let the body be read as markup.
func (s *Session) Notify(title, body string) error {
	ctx, cancel := context.WithTimeout(s.ctx, 5*patience) // the bus may have to start the service
	defer cancel()
	service := s.bus.Object(notifications, "/org/freedesktop/Notifications")
	var capabilities []string
	if err := service.CallWithContext(ctx, notifications+".GetCapabilities", 0).Store(&capabilities); err != nil {
		return err
	}
	if slices.Contains(capabilities, "body-markup") {
		body = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(body)
	}
	const replacesNone, noIcon, usualTimeout = uint32(0), "", int32(-1)
	hints := map[string]dbus.Variant{"desktop-entry": dbus.MakeVariant("tabwarden")} // its icon, where a package installed one
	return service.CallWithContext(ctx, notifications+".Notify", 0,
		"Tabwarden", replacesNone, noIcon, title, body, []string{}, hints, usualTimeout).Err
}
