//go:build unix && !linux

package harness

import "syscall"

// processAttributes gives a program a process group of its own.
func processAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
