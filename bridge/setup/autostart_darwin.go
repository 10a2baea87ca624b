package setup

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

const launchAgent = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
	<key>Label</key><string>%s</string>
	<key>ProgramArguments</key><array>%s</array>
	<key>AssociatedBundleIdentifiers</key><string>io.github.tabwarden</string>
	<key>LimitLoadToSessionType</key><string>Aqua</string>
	<key>ProcessType</key><string>Interactive</string>
	<key>RunAtLoad</key><true/>
</dict>
</plist>
`

func loginFile(name string) string {
	return filepath.Join(xdg.Home, "Library", "LaunchAgents", name+".plist")
}

func addLoginItem(name string, command []string) error {
	var arguments strings.Builder
	for _, argument := range command {
		fmt.Fprintf(&arguments, "<string>%s</string>", html.EscapeString(argument))
	}
	return writeFile(loginFile(name), fmt.Appendf(nil, launchAgent, name, &arguments), 0o644)
}

func hasLoginItem(name string) bool { return exists(loginFile(name)) }

func removeLoginItem(name string) error { return os.RemoveAll(loginFile(name)) }
