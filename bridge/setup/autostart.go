package setup

import (
	"crypto/sha256"
	"fmt"

	"github.com/tabwarden/tabwarden/bridge/home"
)

// loginName names a home's login item. Each home has its own.
func loginName(dir home.Dir) string {
	digest := sha256.Sum256([]byte(dir))
	return fmt.Sprintf("io.github.tabwarden.home-%x", digest[:4])
}

// StartAtLogin has the tray app start when the user logs in.
func (l Launch) StartAtLogin() error {
	program, err := l.program()
	if err != nil {
		return err
	}
	return addLoginItem(loginName(l.Home), l.arguments(program))
}

// StartsAtLogin reports whether the system has a login item for the home.
func StartsAtLogin(dir home.Dir) bool { return hasLoginItem(loginName(dir)) }

// RemoveLoginItem undoes [Launch.StartAtLogin], if there is something to undo.
func RemoveLoginItem(dir home.Dir) error { return removeLoginItem(loginName(dir)) }
