//go:build unix

package harness

import (
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// The titles of the app's windows.
const (
	MainTitle     = "Tabwarden"
	DialogTitle   = "Tabwarden asks"
	HandOverTitle = "Tabwarden: your turn"
)

// A TrayApp is the built binary, running on a desktop.
type TrayApp struct {
	*Desktop
	Home Home
	*TrayJob
}

// A TrayJob is a run of the binary.
type TrayJob struct {
	*Process
	Stdout LockedBuffer
}

// Start runs the program with some standard input, and quits it when the test ends.
func (d *Desktop) Start(h Home, input string, args ...string) *TrayJob {
	d.T.Helper()
	j := &TrayJob{}
	cmd := d.Command(Binary, append(args, "--home", string(h))...)
	cmd.Dir = d.User
	cmd.Stdin = strings.NewReader(input)
	cmd.Stdout = &j.Stdout
	j.Process = Launch(d.T, cmd)
	d.T.Cleanup(func() {
		j.Quit()
		check.Lacks(d.T, j.Stderr.String(), "DATA RACE", "panic", "Error in Fyne call thread")
		if d.T.Failed() {
			d.T.Logf("tabwarden %q said:\n%s", args, &j.Stderr)
		}
	})
	return j
}

// Exit waits for a job and returns its exit code.
func (d *Desktop) Exit(j *TrayJob) int {
	d.T.Helper()
	d.Until("the program to end", j.HasEnded)
	return j.Cmd.ProcessState.ExitCode()
}

// StartTray starts the tray app on a free port, and waits until it runs.
func (d *Desktop) StartTray(h Home) TrayApp {
	d.T.Helper()
	a := TrayApp{d, h, d.Start(h, "", "--port", "0")}
	d.Until("the app", func() bool { return a.HasEnded() || h.Status().Running })
	if a.HasEnded() {
		d.T.Fatal("the app did not start")
	}
	return a
}

// ExpectCleanExit checks that the app ends, and ends through Close: only that folds the database's log in.
func (a TrayApp) ExpectCleanExit() {
	a.T.Helper()
	if code := a.Exit(a.TrayJob); code != 0 {
		a.T.Errorf("the exit code is %d", code)
	}
	if _, err := os.Stat(filepath.Join(string(a.Home), "tabwarden.db-wal")); err == nil {
		a.T.Error("the database was not closed")
	}
}

// A ConsentWindow is the real dialog.
type ConsentWindow struct {
	Window
	// inset is how far from the bottom right corner the button that allows lies.
	inset image.Point
}

// Dialog waits for the consent dialog.
func (d *Desktop) Dialog() ConsentWindow {
	d.T.Helper()
	return ConsentWindow{d.Window(DialogTitle), image.Pt(28, 66)}
}

// HandOver waits for the window of a hand-over. Its button Done stands for Allow once.
func (d *Desktop) HandOver() ConsentWindow {
	d.T.Helper()
	return ConsentWindow{d.Window(HandOverTitle), image.Pt(22, 58)}
}

// denyAt returns a point inside the button Deny, clear of its lettering.
func (w ConsentWindow) denyAt() image.Point { return image.Pt(28, w.Size.Y-66) }

// AllowAt returns a point inside the button Allow once.
func (w ConsentWindow) AllowAt() image.Point { return w.Size.Sub(w.inset) }

// AwaitArming waits until Allow once, which starts grey, has the accent colour.
func (w ConsentWindow) AwaitArming() image.Image {
	w.T.Helper()
	var picture image.Image
	w.Until("the dialog to arm", func() bool {
		picture = w.Picture()
		red, _, blue, _ := picture.At(w.AllowAt().X, w.AllowAt().Y).RGBA()
		return blue > red+0x4000
	})
	return picture
}

// Deny presses Deny, and waits until the dialog has closed.
func (w ConsentWindow) Deny() {
	w.T.Helper()
	w.AwaitArming()
	w.Click(w.denyAt())
	w.AwaitGone()
}

// AllowOnce presses Allow once, and waits until the dialog has closed.
func (w ConsentWindow) AllowOnce() {
	w.T.Helper()
	w.AwaitArming()
	w.Click(w.AllowAt())
	w.AwaitGone()
}

// SwitchTo gives the dialog the keyboard, as a task bar does. It never takes that by itself.
func (w ConsentWindow) SwitchTo() {
	w.T.Helper()
	w.Xdotool("windowactivate", w.ID)
	w.AwaitFocus()
}

// Press switches to the dialog, and presses keys in it.
func (w ConsentWindow) Press(keys ...string) {
	w.T.Helper()
	w.SwitchTo()
	w.Xdotool(append([]string{"key"}, keys...)...)
}
