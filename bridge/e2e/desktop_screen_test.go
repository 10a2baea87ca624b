//go:build linux

package e2e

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
)

const screenWidth, screenHeight = 1280, 720

// busConfig has no service folders, so nothing that this machine has installed is started behind a test's back.
const busConfig = `<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`

// A desktop is an X server with a window manager, a bus and a user's folder, all of one test's own.
type desktop struct {
	t       testing.TB
	env     []string
	user    string
	display string
	bus     *dbus.Conn
}

func newDesktop(t testing.TB) *desktop {
	t.Helper()
	d := &desktop{t: t, user: t.TempDir()}
	config := filepath.Join(t.TempDir(), "bus.conf")
	check(d.t, os.WriteFile(config, []byte(busConfig), 0o600))
	d.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + d.user, "LANG=en_US.UTF-8", "FYNE_DISABLE_DPI_DETECTION=1"}
	d.display = ":" + d.daemon("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", fmt.Sprintf("%dx%dx24", screenWidth, screenHeight))
	address := d.daemon("dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	d.env = append(d.env, "DISPLAY="+d.display, "DBUS_SESSION_BUS_ADDRESS="+address, "DBUS_SYSTEM_BUS_ADDRESS="+address)
	d.daemon("openbox", "--sm-disable", "--startup", "echo ready")
	// A server's first key changes its keyboard map, and the window manager misses keys while it follows that.
	d.xdotool("key", "shift")
	var err error
	d.bus, err = dbus.Connect(address)
	check(t, err)
	t.Cleanup(func() { _ = d.bus.Close() })
	return d
}

func (d *desktop) until(what string, holds func() bool) {
	d.t.Helper()
	eventually(d.t, "the wait is over for "+what, holds)
}

func (d *desktop) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = d.env
	return cmd
}

// daemon starts a program for the length of the test, and returns the first line that it prints.
func (d *desktop) daemon(name string, args ...string) string {
	d.t.Helper()
	cmd := d.command(name, args...)
	cmd.Env = append(slices.Clone(cmd.Env), "HOME="+d.t.TempDir())
	out, err := cmd.StdoutPipe()
	check(d.t, err)
	d.t.Cleanup(launch(d.t, cmd).quit)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		d.t.Fatalf("%s did not start: %v", name, err)
	}
	return strings.TrimSpace(line)
}

func (d *desktop) output(name string, args ...string) []byte {
	d.t.Helper()
	out, err := d.command(name, args...).Output()
	if err != nil {
		d.t.Fatalf("%s %q: %v", name, args, err)
	}
	return out
}

func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	return strings.TrimSpace(string(d.output("xdotool", args...)))
}

// find returns the id of the visible window with a title, or "".
func (d *desktop) find(title string) string {
	out, err := d.command("xdotool", "search", "--onlyvisible", "--name", "^"+title+"$").Output()
	if _, none := errors.AsType[*exec.ExitError](err); !none {
		check(d.t, err)
	}
	id, _, _ := strings.Cut(string(out), "\n")
	return id
}

// An xWindow is a window on a desktop.
type xWindow struct {
	*desktop
	id   string
	size image.Point
}

func (d *desktop) window(title string) xWindow {
	d.t.Helper()
	w := xWindow{desktop: d}
	d.until("the window "+title, func() bool { w.id = d.find(title); return w.id != "" })
	_, size, _ := strings.Cut(d.xdotool("getwindowgeometry", w.id), "Geometry: ")
	_, err := fmt.Sscanf(size, "%dx%d", &w.size.X, &w.size.Y)
	check(d.t, err)
	return w
}

func (w xWindow) click(at image.Point) {
	w.t.Helper()
	w.xdotool("mousemove", "--window", w.id, strconv.Itoa(at.X), strconv.Itoa(at.Y), "click", "1")
}

// picture returns the part of the window that is on the screen.
func (w xWindow) picture() image.Image {
	w.t.Helper()
	picture, err := png.Decode(bytes.NewReader(w.output("import", "-silent", "-window", w.id, "-quality", "10", "png24:-")))
	check(w.t, err)
	return picture
}

func (w xWindow) awaitFocus() {
	w.t.Helper()
	w.until("the focus", func() bool {
		active, _ := w.command("xdotool", "getactivewindow").Output() // fails while none is
		return strings.TrimSpace(string(active)) == w.id
	})
}

// close closes the window as its title bar's button does.
func (w xWindow) close() {
	w.t.Helper()
	w.xdotool("windowactivate", w.id)
	w.awaitFocus()
	w.xdotool("key", "alt+F4")
	w.awaitGone()
}

func (w xWindow) awaitGone() {
	w.t.Helper()
	w.until("the window to close", func() bool { return w.command("xdotool", "getwindowname", w.id).Run() != nil })
}
