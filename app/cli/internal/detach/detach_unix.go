//go:build unix

package detach

import (
	"os/exec"
	"syscall"
)

// start gives the program a session of its own, which a signal to the client's process group does not reach.
func start(newCommand func() *exec.Cmd) (*exec.Cmd, error) {
	cmd := newCommand()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd, cmd.Start()
}
