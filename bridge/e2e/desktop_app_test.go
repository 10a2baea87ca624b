//go:build linux

package e2e

import (
	"image"
	"os"
	"path/filepath"
	"strings"
)

const mainTitle, dialogTitle = "Tabwarden", "Tabwarden asks"

// A trayApp is the built binary, running on a desktop.
type trayApp struct {
	*desktop
	home home
	*trayJob
}

// A trayJob is a run of the binary.
type trayJob struct {
	*process
	stdout lockedBuffer
}

func (d *desktop) start(h home, input string, args ...string) *trayJob {
	d.t.Helper()
	j, cmd := &trayJob{}, d.command(binary, append(args, "--home", string(h))...)
	cmd.Dir, cmd.Stdin, cmd.Stdout = d.user, strings.NewReader(input), &j.stdout
	j.process = launch(d.t, cmd)
	d.t.Cleanup(func() {
		j.quit()
		lacks(d.t, j.stderr.String(), "DATA RACE", "panic", "Error in Fyne call thread")
		if d.t.Failed() {
			d.t.Logf("tabwarden %q said:\n%s", args, &j.stderr)
		}
	})
	return j
}

func (j *trayJob) hasEnded() bool {
	select {
	case <-j.exited:
		return true
	default:
		return false
	}
}

// exit waits for a job and returns its exit code.
func (d *desktop) exit(j *trayJob) int {
	d.t.Helper()
	d.until("the program to end", j.hasEnded)
	return j.cmd.ProcessState.ExitCode()
}

func (d *desktop) startTray(h home) trayApp {
	d.t.Helper()
	a := trayApp{d, h, d.start(h, "", "--port", "0")}
	d.until("the app", func() bool { return a.hasEnded() || h.status().Running })
	if a.hasEnded() {
		d.t.Fatal("the app did not start")
	}
	return a
}

// expectCleanExit checks that the app ends, and ends through Close: only that folds the database's log in.
func (a trayApp) expectCleanExit() {
	a.t.Helper()
	if code := a.exit(a.trayJob); code != 0 {
		a.t.Errorf("the exit code is %d", code)
	}
	if _, err := os.Stat(filepath.Join(string(a.home), "tabwarden.db-wal")); err == nil {
		a.t.Error("the database was not closed")
	}
}

// A consentWindow is the real dialog.
type consentWindow struct{ xWindow }

func (d *desktop) dialog() consentWindow {
	d.t.Helper()
	return consentWindow{d.window(dialogTitle)}
}

// The two points are inside their buttons and clear of the lettering.
func (w consentWindow) denyAt() image.Point  { return image.Pt(28, w.size.Y-66) }
func (w consentWindow) allowAt() image.Point { return image.Pt(w.size.X-28, w.size.Y-66) }

// awaitArming waits until Allow once, which starts grey, has the accent colour.
func (w consentWindow) awaitArming() image.Image {
	w.t.Helper()
	var picture image.Image
	w.until("the dialog to arm", func() bool {
		picture = w.picture()
		red, _, blue, _ := picture.At(w.allowAt().X, w.allowAt().Y).RGBA()
		return blue > red+0x4000
	})
	return picture
}

func (w consentWindow) deny() {
	w.t.Helper()
	w.awaitArming()
	w.click(w.denyAt())
	w.awaitGone()
}

func (w consentWindow) allowOnce() {
	w.t.Helper()
	w.awaitArming()
	w.click(w.allowAt())
	w.awaitGone()
}

func (w consentWindow) press(keys ...string) {
	w.t.Helper()
	w.awaitFocus()
	w.xdotool(append([]string{"key"}, keys...)...)
}
