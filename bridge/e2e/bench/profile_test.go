package bench_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/harness"
)

// processKinds are the columns of a profile, in their order.
var processKinds = []string{"server", "relay", "extension", "browser", "network", "page", "drawing"}

// kindOfProcess tells a process of the benchmark by its command line.
func kindOfProcess(pid string) string {
	line, _ := os.ReadFile("/proc/" + pid + "/cmdline")
	command := string(line)
	switch {
	case strings.Contains(command, "--extension-process"):
		return "extension"
	case strings.Contains(command, "--type=renderer"):
		return "page"
	case strings.Contains(command, "--type=gpu-process"):
		return "drawing"
	case strings.Contains(command, "NetworkService"):
		return "network"
	case strings.Contains(command, "chrome-extension://"):
		return "relay"
	case strings.Contains(command, "--type=") || strings.Contains(command, "--remote-debugging-port"):
		return "browser"
	}
	return "server"
}

// A thread is named by its folder in /proc.
type thread struct{ path, kind string }

// threadsUnder lists the threads of a process and of all that it has started.
func threadsUnder(pid string) (threads []thread) {
	kind := kindOfProcess(pid)
	folders, _ := filepath.Glob("/proc/" + pid + "/task/*")
	for _, folder := range folders {
		threads = append(threads, thread{folder, kind})
		children, _ := os.ReadFile(folder + "/children")
		for child := range strings.FieldsSeq(string(children)) {
			threads = append(threads, threadsUnder(child)...)
		}
	}
	return threads
}

// timeOnProcessor is zero for a thread that has ended.
func (t thread) timeOnProcessor() (spent time.Duration) {
	figures, _ := os.ReadFile(t.path + "/schedstat")
	_, _ = fmt.Sscan(string(figures), &spent)
	return spent
}

// ownThreads lists the threads of a contestant and of its browser.
func ownThreads(c contestant) []thread {
	var threads []thread
	for _, pid := range append(c.processes(), c.browser) {
		threads = append(threads, threadsUnder(fmt.Sprint(pid))...)
	}
	return threads
}

// profileRow returns the mean processor time of a row's samples in each kind of process.
func profileRow(s *harness.Site, row benchRow, c contestant) map[string]time.Duration {
	spent := map[string]time.Duration{}
	for sample := range row.samples() + 1 {
		outline := prepare(s, row, c)
		before := map[thread]time.Duration{}
		for _, t := range ownThreads(c) {
			before[t] = t.timeOnProcessor()
		}
		row.do(c, outline, sample)
		if sample == 0 {
			continue
		}
		for _, t := range ownThreads(c) {
			spent[t.kind] += max(t.timeOnProcessor()-before[t], 0) / time.Duration(row.samples())
		}
	}
	return spent
}

// BenchmarkProfile shows where the rows of BenchmarkPeers spend their processor time: ours, those of the floor of our
// route, and those of the peer that is most often the fastest.
func BenchmarkProfile(b *testing.B) {
	s := harness.NewSite(b, "127.0.0.1")
	_, ours := startOurs(b, s, "Tabwarden", false)
	contestants := []contestant{ours, rawExtension(b), agentBrowser(b)}
	fmt.Println("| ms on a processor | |", strings.Join(processKinds, " | "), "| in all |")
	for _, row := range benchRowsOf(b, s, s.Page(benchForm)) {
		if !row.isWanted() {
			continue
		}
		for _, c := range contestants {
			spent := profileRow(s, row, c)
			var all time.Duration
			fmt.Printf("| %s | %s |", row.name, c.name)
			for _, kind := range processKinds {
				all += spent[kind]
				fmt.Printf(" %.1f |", spent[kind].Seconds()*1000)
			}
			fmt.Printf(" %.0f |\n", all.Seconds()*1000)
		}
	}
}
