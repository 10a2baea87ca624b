//go:build unix

package harness

import (
	"bytes"
	"os/exec"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/tabwarden/tabwarden/bridge/e2e/internal/check"
)

// A Process is a program that a test started, in a process group of its own.
type Process struct {
	Cmd    *exec.Cmd
	Exited chan struct{}
	Stderr LockedBuffer

	killOnce sync.Once // afterwards the id of the group may be another program's
}

// Launch starts a program. The caller quits it.
func Launch(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{Cmd: cmd, Exited: make(chan struct{})}
	cmd.Stderr = &p.Stderr
	cmd.SysProcAttr = processAttributes()
	cmd.WaitDelay = time.Second
	check.NoError(t, cmd.Start())
	// A test that fails before it has arranged to stop the program must not leave it running.
	t.Cleanup(func() {
		if t.Failed() && !p.HasEnded() {
			p.Quit()
		}
	})
	go func() {
		defer close(p.Exited)
		_ = cmd.Wait()
	}()
	return p
}

// HasEnded reports whether the program has exited.
func (p *Process) HasEnded() bool {
	select {
	case <-p.Exited:
		return true
	default:
		return false
	}
}

// Quit asks the program to end, as a user would, and waits for that.
func (p *Process) Quit() {
	_ = p.Cmd.Process.Signal(syscall.SIGTERM)
	select {
	case <-p.Exited:
	case <-time.After(10 * time.Second):
	}
	p.Kill()
}

// Kill ends the program and all that it started, as a crash would.
func (p *Process) Kill() {
	p.killOnce.Do(func() { _ = syscall.Kill(-p.Cmd.Process.Pid, syscall.SIGKILL) })
	<-p.Exited
}

// LockedBuffer collects a program's output while a test reads it.
type LockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *LockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *LockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}
