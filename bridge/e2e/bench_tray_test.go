//go:build linux

package e2e

import (
	wire "encoding/binary"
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
)

// A program is left alone for settling before it is read, and watched for idling.
const settling, idling = 5 * time.Second, 20 * time.Second

// BenchmarkTrayMemory measures the idle tray app beside a bare Fyne one and serve, and then how soon its dialogs are drawn.
func BenchmarkTrayMemory(b *testing.B) {
	d := newDesktop(b)
	tray := d.startPanel()
	a, agent := startAsAtLogin(b, tray)
	bare, bareTray := startBareTray(b)
	h := newHome()
	token := h.run(b, "client", "add", "Agent")
	served := serve(b, h)
	b.Cleanup(served.quit)
	b.Cleanup(startChromium(b, h, chromiumOptions{}).kill)
	h.awaitBrowsers(b, 1)
	connect(b, h.status().Endpoint, token)

	time.Sleep(settling)
	programs, before := map[string]*process{"tray": a.process, "bare": bare, "serve": served.process}, map[string]effort{}
	for name, p := range programs {
		before[name] = p.effort()
	}
	time.Sleep(idling)
	for name, p := range programs {
		after := p.effort()
		b.ReportMetric((after.wakeUps-before[name].wakeUps)/idling.Seconds(), name+"-wake-ups/s")
		b.ReportMetric((after.cpuNs-before[name].cpuNs)/float64(idling)*100, name+"-%CPU")
		b.ReportMetric(float64(p.memory("VmRSS")), name+"-MiB")
	}
	equal(b, "the window", d.find(mainTitle), "")

	drawn := timeDialogs(d, agent, 10)
	b.ReportMetric(drawn[0], "first-dialog-ms")
	b.ReportMetric(slices.Sorted(slices.Values(drawn[1:]))[4], "later-dialog-ms")

	for title, p := range map[string]*panel{mainTitle: tray, "Bare": bareTray} {
		p.choose("Open "+title, func() bool { return p.find(title) != "" })
		p.window(title).close()
	}
	time.Sleep(settling)
	b.ReportMetric(float64(a.memory("VmRSS")), "tray-MiB-after-windows")
	b.ReportMetric(float64(bare.memory("VmRSS")), "bare-MiB-after-windows")
}

// startAsAtLogin returns the tray app with access on, a browser and a client, and no window.
func startAsAtLogin(b *testing.B, tray *panel) (trayApp, *agent) {
	h := newHome()
	b.Cleanup(startChromium(b, h, chromiumOptions{}).kill)
	// The app opens its window at each start until there is something in its log.
	first := tray.startTray(h)
	tray.window(mainTitle).close()
	tray.choose("Turn agent access on", func() bool { return h.status().Access })
	pairing := tray.start(h, "", "client", "add", "Agent")
	tray.dialog().allowOnce()
	tray.exit(pairing)
	first.quit()

	tray.item = nil
	a := tray.startTray(h)
	h.awaitBrowsers(b, 1)
	return a, connect(b, h.status().Endpoint, strings.TrimSpace(pairing.stdout.String()))
}

// timeDialogs returns the milliseconds from each of some calls until its dialog is drawn.
func timeDialogs(d *desktop, agent *agent, count int) (drawn []float64) {
	isLight := d.watchPixel(screenWidth/2-312, screenHeight/2) // in the dialog's left margin; the bare screen is black
	for range count {
		equal(d.t, "a dialog before the call", isLight(), false)
		began, call := time.Now(), agent.start("get_windows_and_tabs", args{})
		for !isLight() && time.Since(began) < patience {
			time.Sleep(2 * time.Millisecond)
		}
		drawn = append(drawn, time.Since(began).Seconds()*1000)
		d.dialog().allowOnce()
		equal(d.t, "the call failed", call().failed, false)
	}
	return drawn
}

// startBareTray runs the bare Fyne program on a desktop of its own.
func startBareTray(b *testing.B) (*process, *panel) {
	program := filepath.Join(b.TempDir(), "bare")
	build := exec.Command("go", "build", "-o", program, "../../app/ui/testdata/bare")
	build.Env = append(os.Environ(), "CGO_ENABLED=1")
	if out, err := build.CombinedOutput(); err != nil {
		b.Fatalf("cannot build: %v\n%s", err, out)
	}
	d := newDesktop(b)
	tray := d.startPanel()
	p := launch(b, d.command(program))
	b.Cleanup(p.quit)
	tray.awaitItem("Quit")
	return p, tray
}

// An effort sums a process's threads: their time on a core, and how often they went to sleep.
type effort struct{ cpuNs, wakeUps float64 }

var sleepsLine = regexp.MustCompile(`\nvoluntary_ctxt_switches:\s*(\d+)`)

func (p *process) effort() (e effort) {
	for _, thread := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*", p.cmd.Process.Pid))) {
		e.cpuNs += must(strconv.ParseFloat(strings.Fields(string(must(os.ReadFile(thread + "/schedstat"))))[0], 64))
		e.wakeUps += must(strconv.ParseFloat(string(sleepsLine.FindSubmatch(must(os.ReadFile(thread + "/status")))[1]), 64))
	}
	return e
}

// watchPixel asks the desktop's X server itself, since starting a program to look would take as long as what is timed.
func (d *desktop) watchPixel(x, y uint16) (isLight func() bool) {
	conn, order := must(net.Dial("unix", "/tmp/.X11-unix/X"+d.display[1:])), wire.LittleEndian
	d.t.Cleanup(func() { _ = conn.Close() })
	read := func(n int) []byte {
		data := make([]byte, n)
		must(io.ReadFull(conn, data))
		return data
	}
	must(conn.Write([]byte{'l', 0, 11, 0, 0, 0, 0, 0, 0, 0, 0, 0}))
	setup := read(4 * int(order.Uint16(read(8)[6:])))
	vendor, formats := (int(order.Uint16(setup[16:]))+3)&^3, 8*int(setup[21])
	const getImage, zPixmap = 73, 2
	request := append([]byte{getImage, zPixmap, 5, 0}, setup[32+vendor+formats:][:4]...) // of the first screen's root
	request = must(wire.Append(request, order, []uint16{x, y, 1, 1, 0xffff, 0xffff}))
	return func() bool {
		must(conn.Write(request))
		return read(36)[32] > 0xe0
	}
}
