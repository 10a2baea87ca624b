//go:build !windows && !darwin

package sysproxy

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

// askSystem takes GNOME's settings on every desktop but KDE, since most others share them.
// An app that a client has started may not be told its desktop, and then goes by whether KDE's file exists.
func askSystem(ctx context.Context, _ *url.URL) settings {
	desktop := os.Getenv("XDG_CURRENT_DESKTOP")
	file, err := os.ReadFile(filepath.Join(xdg.ConfigHome, "kioslaverc"))
	if strings.Contains(desktop, "KDE") || desktop == "" && err == nil {
		return fromKDE(string(file))
	}
	output, _ := exec.CommandContext(ctx, "gsettings", "list-recursively", gnomeSchema).Output()
	return fromGNOME(string(output))
}
