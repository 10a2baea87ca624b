package e2e

// What a process holds, read from outside it.

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"syscall"
	"testing"
)

// A reading has its memory in MiB. Resident leaves out the pages of the program's own file.
type reading struct{ heap, resident, descriptors int }

func (r reading) String() string {
	return fmt.Sprintf("live heap %d MiB, resident %d MiB, %d descriptors", r.heap, r.resident, r.descriptors)
}

// serveGauged is serve with Go's runtime reporting each collection.
func serveGauged(t testing.TB, h home) *app {
	t.Helper()
	cmd := h.command("serve", "--prompt", "json", "--port", "0")
	cmd.Env = append(cmd.Env, "GODEBUG=gctrace=1")
	return serveWith(t, h, cmd)
}

var (
	liveHeap      = regexp.MustCompile(`->(\d+) MB,`)
	goroutineHead = regexp.MustCompile(`(?m)^goroutine [1-9]\d* `)
)

// gauge reads an app from serveGauged. The heap is the least that the last three collections left, since each also counts calls under way.
func (p *process) gauge(t testing.TB) reading {
	t.Helper()
	collections := liveHeap.FindAllStringSubmatch(p.stderr.String(), -1)
	if len(collections) == 0 {
		t.Fatal("the runtime has reported no collection")
	}
	r := reading{heap: 1 << 30, resident: p.memory("RssAnon"), descriptors: len(must(os.ReadDir(fmt.Sprintf("/proc/%d/fd", p.cmd.Process.Pid))))}
	for _, c := range collections[max(0, len(collections)-3):] {
		r.heap = min(r.heap, must(strconv.Atoi(c[1])))
	}
	return r
}

// memory returns a field of the process's status, in MiB.
func (p *process) memory(field string) int {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid)))
	return must(strconv.Atoi(string(regexp.MustCompile(field + `:\s*(\d+) kB`).FindSubmatch(status)[1]))) >> 10
}

// endWithDump ends a Go program, and returns how many goroutines it had.
func (p *process) endWithDump(t testing.TB) int {
	t.Helper()
	check(t, p.cmd.Process.Signal(syscall.SIGQUIT))
	<-p.exited
	n := len(goroutineHead.FindAllString(p.stderr.String(), -1))
	if n == 0 {
		t.Fatal("the program left no dump")
	}
	return n
}

func atMost(t testing.TB, what string, got, most int) {
	t.Helper()
	if got > most {
		t.Errorf("%s: got %d, want %d at most", what, got, most)
	}
}
