package bench_test

import (
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// A program is left alone for settling before it is read, and watched for idling.
const settling, idling = 5 * time.Second, 20 * time.Second

// BenchmarkTrayMemory measures the idle tray app beside a bare Fyne one and serve, and then how soon its dialogs are
// drawn.
func BenchmarkTrayMemory(b *testing.B) {
	d := harness.NewDesktop(b)
	tray := d.StartPanel()
	a, agent := startAsAtLogin(b, tray)
	bare, bareTray := startBareTray(b)
	h := harness.NewHome()
	token := h.Run(b, "client", "add", "Agent")
	served := harness.Serve(b, h)
	b.Cleanup(served.Quit)
	b.Cleanup(harness.StartChromium(b, h, harness.ChromiumOptions{}).Kill)
	h.AwaitBrowsers(b, 1)
	harness.Connect(b, h.Status().Endpoint, token)

	time.Sleep(settling)
	programs := map[string]*harness.Process{"tray": a.Process, "bare": bare, "serve": served.Process}
	before := map[string]effort{}
	for name, p := range programs {
		before[name] = effortOf(p)
	}
	time.Sleep(idling)
	for name, p := range programs {
		after := effortOf(p)
		b.ReportMetric((after.wakeUps-before[name].wakeUps)/idling.Seconds(), name+"-wake-ups/s")
		b.ReportMetric((after.cpuNs-before[name].cpuNs)/float64(idling)*100, name+"-%CPU")
		b.ReportMetric(float64(p.Memory("VmRSS")), name+"-MiB")
	}
	check.Equal(b, "the window", d.Find(harness.MainTitle), "")

	drawn := timeDialogs(d, agent, 10)
	b.ReportMetric(drawn[0], "first-dialog-ms")
	b.ReportMetric(slices.Sorted(slices.Values(drawn[1:]))[4], "later-dialog-ms")

	for title, p := range map[string]*harness.Panel{harness.MainTitle: tray, "Bare": bareTray} {
		p.Choose("Open "+title, func() bool { return p.Find(title) != "" })
		p.Window(title).Close()
	}
	time.Sleep(settling)
	b.ReportMetric(float64(a.Memory("VmRSS")), "tray-MiB-after-windows")
	b.ReportMetric(float64(bare.Memory("VmRSS")), "bare-MiB-after-windows")
}

// startAsAtLogin returns the tray app with access on, a browser and a client, and no window.
func startAsAtLogin(b *testing.B, tray *harness.Panel) (harness.TrayApp, *harness.Agent) {
	h := harness.NewHome()
	b.Cleanup(harness.StartChromium(b, h, harness.ChromiumOptions{}).Kill)
	// The app opens its window at each start until there is something in its log.
	first := tray.StartTray(h)
	tray.Window(harness.MainTitle).Close()
	tray.Choose("Turn agent access on", func() bool { return h.Status().Access })
	pairing := tray.Start(h, "", "client", "add", "Agent")
	tray.Dialog().AllowOnce()
	tray.Exit(pairing)
	first.Quit()

	tray.Item = nil
	a := tray.StartTray(h)
	h.AwaitBrowsers(b, 1)
	return a, harness.Connect(b, h.Status().Endpoint, strings.TrimSpace(pairing.Stdout.String()))
}

// timeDialogs returns the milliseconds from each of some calls until its dialog is drawn.
func timeDialogs(d *harness.Desktop, agent *harness.Agent, count int) (drawn []float64) {
	// In the dialog's left margin; the bare screen is black.
	isLight := watchPixel(d, harness.ScreenWidth/2-312, harness.ScreenHeight/2)
	for range count {
		check.Equal(d.T, "a dialog before the call", isLight(), false)
		began := time.Now()
		call := agent.Start("get_windows_and_tabs", args{})
		for !isLight() && time.Since(began) < check.Patience {
			time.Sleep(2 * time.Millisecond)
		}
		drawn = append(drawn, time.Since(began).Seconds()*1000)
		d.Dialog().AllowOnce()
		check.Equal(d.T, "the call failed", call().Failed, false)
	}
	return drawn
}

// startBareTray runs the bare Fyne program on a desktop of its own.
func startBareTray(b *testing.B) (*harness.Process, *harness.Panel) {
	program := filepath.Join(b.TempDir(), "bare")
	build := exec.Command("go", "build", "-o", program, harness.InCheckout("app/ui/testdata/bare"))
	build.Env = append(os.Environ(), "CGO_ENABLED=1")
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatalf("cannot build: %v\n%s", err, out)
	}
	d := harness.NewDesktop(b)
	tray := d.StartPanel()
	p := harness.Launch(b, d.Command(program))
	b.Cleanup(p.Quit)
	tray.AwaitItem("Quit")
	return p, tray
}

// An effort sums a process's threads: their time on a core, and how often they went to sleep.
type effort struct{ cpuNs, wakeUps float64 }

var sleepsLine = regexp.MustCompile(`\nvoluntary_ctxt_switches:\s*(\d+)`)

func effortOf(p *harness.Process) (e effort) {
	for _, thread := range check.Must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*", p.Cmd.Process.Pid))) {
		e.cpuNs += check.Must(strconv.ParseFloat(strings.Fields(string(check.Must(os.ReadFile(thread +
			"/schedstat"))))[0], 64))
		e.wakeUps += check.Must(strconv.ParseFloat(string(sleepsLine.FindSubmatch(check.Must(os.ReadFile(thread +
			"/status")))[1]), 64))
	}
	return e
}

// watchPixel asks the desktop's X server itself, since starting a program to look would take as long as what is timed.
func watchPixel(d *harness.Desktop, x, y uint16) (isLight func() bool) {
	conn := check.Must(net.Dial("unix", "/tmp/.X11-unix/X"+d.Display[1:]))
	order := binary.LittleEndian
	d.T.Cleanup(func() { _ = conn.Close() })
	read := func(n int) []byte {
		data := make([]byte, n)
		check.Must(io.ReadFull(conn, data))
		return data
	}
	check.Must(conn.Write([]byte{'l', 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0}))
	setup := read(4 * int(order.Uint16(read(8)[6:])))
	vendor := (int(order.Uint16(setup[16:])) + 3) &^ 3
	formats := 8 * int(setup[21])
	const getImage, zPixmap = 73, 2
	request := append([]byte{getImage, zPixmap, 5, 0}, setup[32+vendor+formats:][:4]...) // of the first screen's root
	request = check.Must(binary.Append(request, order, []uint16{x, y, 1, 1, 0xffff, 0xffff}))
	return func() bool {
		check.Must(conn.Write(request))
		return read(36)[32] > 0xe0
	}
}
