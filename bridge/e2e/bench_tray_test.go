//go:build linux

package e2e

import "testing"

// BenchmarkTrayMemory reads the tray app's resident memory with no window: before it has shown one, and after.
func BenchmarkTrayMemory(b *testing.B) {
	d, h := newDesktop(b), newHome()
	tray := d.startPanel()
	h.run(b, "client", "add", "Agent")
	browser := startChromium(b, h, chromiumOptions{}) // with set-up done, the app starts without its window
	defer browser.kill()
	a := d.startTray(h)
	h.awaitBrowsers(b, 1)
	app := contestant{processes: func() []int { return []int{a.cmd.Process.Pid} }}
	tray.awaitItem("Open Tabwarden")
	equal(b, "the window", d.find(mainTitle), "")
	b.ReportMetric(app.mebibytes(), "MiB-at-start")
	tray.choose("Open Tabwarden", func() bool { return d.find(mainTitle) != "" })
	window := d.window(mainTitle)
	window.picture()
	window.close()
	window.awaitGone()
	b.ReportMetric(app.mebibytes(), "MiB-after-a-window")
}
