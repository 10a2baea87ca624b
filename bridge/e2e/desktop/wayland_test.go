//go:build soak && linux

package desktop_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// swayConfig has a bar, which is a real tray, and the two rules on focus that docs/packages.md recommends.
// Its last line lets in a test that runs as root, and tells it the way.
const swayConfig = `xwayland force
output * resolution 1280x720
no_focus [title="Tabwarden asks"]
focus_on_window_activation focus
bar {
	position top
}
exec xhost +si:localuser:root && env | grep -E '^(DISPLAY|WAYLAND_DISPLAY|SWAYSOCK|DBUS_SESSION_BUS_ADDRESS)=' >env.new && mv env.new env
`

// busConfig lets in any user, because the compositor may run as another one than the test.
const busConfig = `<busconfig><type>session</type><listen>unix:tmpdir=/tmp</listen><policy context="default">
<allow user="*"/><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`

// startSway starts a Wayland desktop without a screen. It needs the packages sway, xwayland, x11-xserver-utils and xdotool.
func startSway(t *testing.T) *harness.Desktop {
	dir := check.Must(os.MkdirTemp("", "sway"))
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	check.NoError(t, os.WriteFile(filepath.Join(dir, "config"), []byte(swayConfig), 0o644))
	check.NoError(t, os.WriteFile(filepath.Join(dir, "bus.conf"), []byte(busConfig), 0o644))
	d := &harness.Desktop{T: t, User: t.TempDir()}
	d.Env = []string{"PATH=" + os.Getenv("PATH"), "LANG=en_US.UTF-8", "XDG_RUNTIME_DIR=" + dir}

	line := []string{"dbus-run-session", "--config-file", "bus.conf", "--", "sway", "--config", "config"}
	if os.Getuid() == 0 { // Sway runs only as an ordinary user
		const nobody = 65534
		check.NoError(t, os.Chown(dir, nobody, nobody))
		line = append([]string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}, line...)
	}
	sway := d.Command(line[0], line[1:]...)
	sway.Dir = dir
	sway.Env = append(slices.Clone(d.Env), "HOME="+dir, "WLR_BACKENDS=headless", "WLR_RENDERER=pixman", "WLR_LIBINPUT_NO_DEVICES=1")
	process := harness.Launch(t, sway)
	t.Cleanup(process.Quit)
	var variables []byte
	d.Until("the compositor", func() bool {
		if process.HasEnded() {
			t.Fatal(process.Stderr.String())
		}
		variables, _ = os.ReadFile(filepath.Join(dir, "env"))
		return len(variables) > 0
	})
	d.Env = append(d.Env, strings.Fields(string(variables))...)
	_, address, _ := strings.Cut(string(variables), "DBUS_SESSION_BUS_ADDRESS=")
	address = strings.Fields(address)[0]
	d.Env = append(d.Env, "HOME="+d.User, "DBUS_SYSTEM_BUS_ADDRESS="+address)
	d.Bus = check.Must(dbus.Connect(address))
	t.Cleanup(func() { _ = d.Bus.Close() })
	return d
}

// A swayNode is a window, or something that holds windows.
type swayNode struct {
	Name, Type       string
	Focused, Visible bool
	Nodes            []swayNode
	Floating         []swayNode `json:"floating_nodes"`
}

func (n swayNode) find(title string) swayNode {
	for _, child := range slices.Concat(n.Nodes, n.Floating) {
		if found := child.find(title); found.Name == title {
			return found
		}
	}
	if n.Name == title {
		return n
	}
	return swayNode{}
}

// swayWindow returns what the compositor knows of a window. It is zero if there is none.
func swayWindow(d *harness.Desktop, title string) swayNode {
	var root swayNode
	check.NoError(d.T, json.Unmarshal(d.Output("swaymsg", "-t", "get_tree"), &root))
	return root.find(title)
}

// trayItems lists the icons that the bar knows, each as a bus name and a path.
func trayItems(d *harness.Desktop) (items []string, err error) {
	const watcher = "org.kde.StatusNotifierWatcher"
	err = d.Bus.Object(watcher, "/StatusNotifierWatcher").StoreProperty(watcher+".RegisteredStatusNotifierItems", &items)
	return items, err
}

func awaitTrayIcon(d *harness.Desktop) *harness.Panel {
	var items []string
	d.Until("the tray icon", func() bool {
		items, _ = trayItems(d)
		return len(items) > 0
	})
	name, path, _ := strings.Cut(items[0], "/")
	return &harness.Panel{Desktop: d, Item: d.Bus.Object(name, dbus.ObjectPath("/"+path))}
}

func TestWaylandTrayAndDialog(t *testing.T) {
	d := startSway(t)
	d.Until("the bar", func() bool {
		_, err := trayItems(d)
		return err == nil
	})
	a := d.StartTray(harness.NewHome())
	tray := awaitTrayIcon(d)
	d.Until("the window", func() bool { return swayWindow(d, harness.MainTitle).Focused })
	tray.LeftClick()
	d.Until("the switch", func() bool { return a.Home.Status().Access })

	// answer has a command ask, and presses keys in its dialog until that has gone. Early keys do nothing.
	answer := func(keys ...string) *harness.TrayJob {
		job := d.Start(a.Home, "", "client", "add", "Cursor")
		d.Until("the dialog", func() bool { return swayWindow(d, harness.DialogTitle).Visible })
		dialog := swayWindow(d, harness.DialogTitle)
		check.Equal(t, "the dialog's kind", dialog.Type, "floating_con")
		check.Equal(t, "the dialog's focus", dialog.Focused, false)
		d.Until("the tray to raise the dialog", func() bool {
			tray.LeftClick()
			return swayWindow(d, harness.DialogTitle).Focused
		})
		d.Until("the answer", func() bool {
			d.Xdotool(append([]string{"key"}, keys...)...)
			return job.HasEnded()
		})
		d.Until("the dialog to go", func() bool { return swayWindow(d, harness.DialogTitle).Name == "" })
		return job
	}
	if denied := answer("Escape"); d.Exit(denied) == 0 {
		t.Error("the command succeeded after Esc")
	}
	allowed := answer("ctrl+shift+y", "Return")
	check.Contains(t, allowed.Stdout.String(), "tw_")

	tray.Choose("Quit", a.HasEnded)
	a.ExpectCleanExit()
}

func TestWaylandWithoutXwaylandSaysWhatIsMissing(t *testing.T) {
	d := startSway(t)
	d.Env = append(d.Env, "DISPLAY=")
	job := d.Start(harness.NewHome(), "", "--port", "0")
	check.Equal(t, "the exit code", d.Exit(job), 1)
	check.Contains(t, job.Stderr.String(), "Xwayland", "tabwarden serve")
}
