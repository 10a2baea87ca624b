//go:build unix

package harness

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"syscall"
	"testing"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// A Reading has its memory in MiB. Resident leaves out the pages of the program's own file.
type Reading struct{ Heap, Resident, Descriptors int }

func (r Reading) String() string {
	return fmt.Sprintf("live heap %d MiB, resident %d MiB, %d descriptors", r.Heap, r.Resident, r.Descriptors)
}

// ServeGauged is Serve with Go's runtime reporting each collection.
func ServeGauged(t testing.TB, h Home) *App {
	t.Helper()
	cmd := h.Command("serve", "--prompt", "json", "--port", "0")
	cmd.Env = append(cmd.Env, "GODEBUG=gctrace=1")
	return ServeWith(t, h, cmd)
}

var (
	liveHeap      = regexp.MustCompile(`->(\d+) MB,`)
	goroutineHead = regexp.MustCompile(`(?m)^goroutine [1-9]\d* `)
)

// Gauge reads an app from ServeGauged. The heap is the least that the last three collections left, since each also
// counts calls under way.
func (p *Process) Gauge(t testing.TB) Reading {
	t.Helper()
	collections := liveHeap.FindAllStringSubmatch(p.Stderr.String(), -1)
	if len(collections) == 0 {
		t.Fatal("the runtime has reported no collection")
	}
	r := Reading{Heap: 1 << 30, Resident: p.Memory("RssAnon"), Descriptors: len(check.Must(os.ReadDir(fmt.Sprintf("/proc/%d/fd", p.Cmd.Process.Pid))))}
	for _, c := range collections[max(0, len(collections)-3):] {
		r.Heap = min(r.Heap, check.Must(strconv.Atoi(c[1])))
	}
	return r
}

// Memory returns a field of the process's status, in MiB.
func (p *Process) Memory(field string) int {
	status := check.Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Cmd.Process.Pid)))
	return check.Must(strconv.Atoi(string(regexp.MustCompile(field + `:\s*(\d+) kB`).FindSubmatch(status)[1]))) >> 10
}

// EndWithDump ends a Go program, and returns how many goroutines it had.
func (p *Process) EndWithDump(t testing.TB) int {
	t.Helper()
	check.NoError(t, p.Cmd.Process.Signal(syscall.SIGQUIT))
	<-p.Exited
	n := len(goroutineHead.FindAllString(p.Stderr.String(), -1))
	if n == 0 {
		t.Fatal("the program left no dump")
	}
	return n
}
