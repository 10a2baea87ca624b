package setup

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/tabwarden/tabwarden/bridge/home"
	"github.com/tabwarden/tabwarden/extension"
)

// relaySource returns the file that the relay is a copy of.
func relaySource() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	return standalone(self), nil
}

// standalone returns a form of a program that still runs once it is copied elsewhere.
// The signature of a macOS app's main program covers the app's Info.plist, and macOS kills a copy that has none beside it.
// So the app holds the program a second time, signed by itself.
func standalone(program string) string {
	target, err := filepath.EvalSymlinks(program) // the user may have linked it into a folder on the PATH
	if err != nil {
		return program
	}
	helper := filepath.Join(filepath.Dir(target), "..", "Helpers", "tabwarden-relay")
	if strings.HasSuffix(filepath.Dir(target), ".app/Contents/MacOS") && exists(helper) {
		return helper
	}
	return program
}

// copyRelay gives browsers a path that stays valid when this binary is moved or was only a temporary build.
func copyRelay(dir home.Dir) error {
	source, err := relaySource()
	if err != nil {
		return err
	}
	program, err := os.Open(source)
	if err != nil {
		return err
	}
	defer program.Close()
	info, err := program.Stat()
	if err != nil {
		return err
	}
	fresh := dir.Relay() + ".new"
	if err := writeFrom(fresh, program, 0o700); err != nil {
		return err
	}
	if err := os.Chtimes(fresh, time.Time{}, info.ModTime()); err != nil {
		return err
	}
	if os.Rename(fresh, dir.Relay()) == nil {
		return nil
	}
	retireRelay(dir)
	return os.Rename(fresh, dir.Relay())
}

// retireRelay is for Windows, which neither replaces nor deletes a running program, but lets it be renamed.
func retireRelay(dir home.Dir) {
	_ = os.Rename(dir.Relay(), dir.Relay()+".old"+strconv.FormatInt(time.Now().UnixNano(), 36))
	folder := filepath.Dir(dir.Relay())
	entries, _ := os.ReadDir(folder)
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), filepath.Base(dir.Relay())+".old") {
			_ = os.Remove(filepath.Join(folder, e.Name())) // one that still runs goes next time
		}
	}
}

func removeRelay(dir home.Dir) error {
	retireRelay(dir)
	folder := filepath.Dir(dir.Relay())
	err := errors.Join(os.RemoveAll(dir.Relay()), os.RemoveAll(filepath.Join(folder, extension.Host+".json")))
	_ = os.Remove(folder) // unless something else is in it
	return err
}

// relayIsCurrent compares what copyRelay carries over, which spares each start reading two large files.
func relayIsCurrent(dir home.Dir) bool {
	source, _ := relaySource()
	ours, err := os.Stat(source)
	if err != nil {
		return false
	}
	relay, err := os.Stat(dir.Relay())
	_, cannotRun := exec.LookPath(dir.Relay())
	return err == nil && cannotRun == nil && relay.Size() == ours.Size() && relay.ModTime().Unix() == ours.ModTime().Unix()
}

// A Launch is how other programs start Tabwarden for one home.
type Launch struct {
	Home home.Dir
	// Flags go to the app, such as a port other than the usual one.
	Flags []string
}

// program returns a path to this program that will still hold after an upgrade.
func (l Launch) program() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	// "go run" deletes its build, and macOS runs an app that was never moved from a folder of passing name.
	if strings.Contains(self, "go-build") || strings.Contains(self, "/AppTranslocation/") {
		if relayIsCurrent(l.Home) {
			return l.Home.Relay(), nil
		}
		return l.Home.Relay(), copyRelay(l.Home)
	}
	// A package manager may link to a folder that is named after the version.
	if link, err := exec.LookPath("tabwarden"); err == nil {
		linked, _ := os.Stat(link)
		if ours, _ := os.Stat(self); os.SameFile(linked, ours) {
			return link, nil
		}
	}
	return self, nil
}

// arguments always name the home, since clients start a server with few of the user's variables.
func (l Launch) arguments(first ...string) []string {
	return append(append(first, "--home", string(l.Home)), l.Flags...)
}
