//go:build unix

package harness

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// ScreenWidth and ScreenHeight are the size of a desktop's screen.
const (
	ScreenWidth  = 1280
	ScreenHeight = 720
)

// busConfig has no service folders, so nothing that this machine has installed is started behind a test's back.
const busConfig = `<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`

// A Desktop is an X server with a window manager, a bus and a user's folder, all of one test's own.
type Desktop struct {
	T       testing.TB
	Env     []string
	User    string
	Display string
	Bus     *dbus.Conn
}

// NewDesktop starts a desktop that ends with the test.
func NewDesktop(t testing.TB) *Desktop {
	t.Helper()
	d := &Desktop{T: t, User: t.TempDir()}
	config := filepath.Join(t.TempDir(), "bus.conf")
	check.NoError(d.T, os.WriteFile(config, []byte(busConfig), 0o600))
	d.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + d.User, "LANG=en_US.UTF-8", "FYNE_DISABLE_DPI_DETECTION=1"}
	d.Display = ":" + d.daemon("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
		fmt.Sprintf("%dx%dx24", ScreenWidth, ScreenHeight))
	address := d.daemon("dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	d.Env = append(d.Env, "DISPLAY="+d.Display, "DBUS_SESSION_BUS_ADDRESS="+address, "DBUS_SYSTEM_BUS_ADDRESS="+address)
	d.daemon("openbox", "--sm-disable", "--startup", "echo ready")
	// A server's first key changes its keyboard map, and the window manager misses keys while it follows that.
	d.Xdotool("key", "shift")
	var err error
	d.Bus, err = dbus.Connect(address)
	check.NoError(t, err)
	t.Cleanup(func() { _ = d.Bus.Close() })
	return d
}

// Until waits for a condition. What names the thing waited for, such as "the tray icon".
func (d *Desktop) Until(what string, holds func() bool) {
	d.T.Helper()
	check.Eventually(d.T, "the wait is over for "+what, holds)
}

// Command prepares a program to run on the desktop.
func (d *Desktop) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = d.Env
	return cmd
}

// daemon starts a program for the length of the test, and returns the first line that it prints.
func (d *Desktop) daemon(name string, args ...string) string {
	d.T.Helper()
	cmd := d.Command(name, args...)
	cmd.Env = append(slices.Clone(cmd.Env), "HOME="+d.T.TempDir())
	out, err := cmd.StdoutPipe()
	check.NoError(d.T, err)
	d.T.Cleanup(Launch(d.T, cmd).Quit)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		d.T.Fatalf("%s did not start: %v", name, err)
	}
	return strings.TrimSpace(line)
}

// Output runs a program that must succeed, and returns what it printed.
func (d *Desktop) Output(name string, args ...string) []byte {
	d.T.Helper()
	out, err := d.Command(name, args...).Output()
	if err != nil {
		d.T.Fatalf("%s %q: %v", name, args, err)
	}
	return out
}

// Xdotool sends real mouse or keyboard input, or asks about windows.
func (d *Desktop) Xdotool(args ...string) string {
	d.T.Helper()
	return strings.TrimSpace(string(d.Output("xdotool", args...)))
}

// Find returns the id of the visible window with a title, or "".
func (d *Desktop) Find(title string) string {
	out, err := d.Command("xdotool", "search", "--onlyvisible", "--name", "^"+title+"$").Output()
	if _, none := errors.AsType[*exec.ExitError](err); !none {
		check.NoError(d.T, err)
	}
	id, _, _ := strings.Cut(string(out), "\n")
	return id
}

// An Window is a window on a desktop.
type Window struct {
	*Desktop
	ID   string
	Size image.Point
}

// Window waits for a visible window whose title matches a pattern.
func (d *Desktop) Window(title string) Window {
	d.T.Helper()
	w := Window{Desktop: d}
	d.Until("the window "+title, func() bool {
		w.ID = d.Find(title)
		return w.ID != ""
	})
	_, size, _ := strings.Cut(d.Xdotool("getwindowgeometry", w.ID), "Geometry: ")
	_, err := fmt.Sscanf(size, "%dx%d", &w.Size.X, &w.Size.Y)
	check.NoError(d.T, err)
	return w
}

// Click clicks at a point of the window.
func (w Window) Click(at image.Point) {
	w.T.Helper()
	w.Xdotool("mousemove", "--window", w.ID, strconv.Itoa(at.X), strconv.Itoa(at.Y), "click", "1")
}

// Picture returns the part of the window that is on the screen.
func (w Window) Picture() image.Image {
	w.T.Helper()
	picture, err := png.Decode(bytes.NewReader(w.Output("import", "-silent", "-window", w.ID, "-quality", "10", "png24:-")))
	check.NoError(w.T, err)
	return picture
}

// AwaitFocus waits until the window has the keyboard.
func (w Window) AwaitFocus() {
	w.T.Helper()
	w.Until("the focus", func() bool {
		active, _ := w.Command("xdotool", "getactivewindow").Output() // fails while none is
		return strings.TrimSpace(string(active)) == w.ID
	})
}

// Close closes the window as its title bar's button does.
func (w Window) Close() {
	w.T.Helper()
	w.Xdotool("windowactivate", w.ID)
	w.AwaitFocus()
	w.Xdotool("key", "alt+F4")
	w.AwaitGone()
}

// AwaitGone waits until the window has closed.
func (w Window) AwaitGone() {
	w.T.Helper()
	w.Until("the window to close", func() bool { return w.Command("xdotool", "getwindowname", w.ID).Run() != nil })
}

// BrowserWindow returns the options for a browser with a window in the corner of this desktop.
func (d *Desktop) BrowserWindow() ChromiumOptions {
	return ChromiumOptions{Display: d.Display, Flags: []string{"--window-position=0,0", "--window-size=1000,700", "--test-type"}}
}

// HeadfulWorld is a world whose browser has a real window, on a desktop of its own.
func HeadfulWorld(t *testing.T) (*World, Window) {
	t.Helper()
	d := NewDesktop(t)
	w := OwnWorld(t, d.BrowserWindow())
	return w, d.Window(".*Chromium")
}

// OnScreen returns where an element of a page in front lies in its window.
func (w *World) OnScreen(address, selector string) (at image.Point) {
	w.T.Helper()
	check.Must(fmt.Sscanf(w.Browser.Evaluate(w.T, address, `{ const box = document.querySelector("`+selector+`").getBoundingClientRect();
		[(outerWidth - innerWidth) / 2 + box.x + box.width / 2, outerHeight - innerHeight + box.y + box.height / 2].map(Math.round) }`), "[%d,%d]", &at.X, &at.Y))
	return at
}
