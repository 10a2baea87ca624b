// Package detach starts a program that outlives the AI client which started this one.
package detach

import (
	"os"
	"os/exec"
)

// Start starts a program with its standard error in a file. The caller may wait for it.
func Start(stderr *os.File, program string, args ...string) (*exec.Cmd, error) {
	return start(func() *exec.Cmd {
		cmd := exec.Command(program, args...)
		cmd.Stderr = stderr
		return cmd
	})
}
