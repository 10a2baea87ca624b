package harness

import "syscall"

// processAttributes gives a program a process group of its own. The program dies with the suite, so that a panic,
// a timeout or Ctrl-C leaves no browser behind.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
