//go:build unix && !darwin

package setup

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

func loginFile(name string) string {
	return filepath.Join(xdg.ConfigHome, "autostart", name+".desktop")
}

// execQuoting escapes an argument twice, as a desktop entry asks: for its quotes, and for the file.
var execQuoting = strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", `$`, `\\$`, `%`, `%%`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

func addLoginItem(name string, command []string) error {
	var quoted []string
	for _, argument := range command {
		quoted = append(quoted, `"`+execQuoting.Replace(argument)+`"`)
	}
	entry := "[Desktop Entry]\nType=Application\nName=Tabwarden\nIcon=tabwarden\nExec=" + strings.Join(quoted, " ") + "\n"
	return writeFile(loginFile(name), []byte(entry), 0o644)
}

// A desktop's own settings switch an item off by marking its file.
func hasLoginItem(name string) bool {
	entry, err := os.ReadFile(loginFile(name))
	return err == nil && !strings.Contains(string(entry), "\nHidden=true") && !strings.Contains(string(entry), "\nX-GNOME-Autostart-enabled=false")
}

func removeLoginItem(name string) error { return os.RemoveAll(loginFile(name)) }
