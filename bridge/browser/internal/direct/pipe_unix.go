//go:build unix

package direct

import (
	"cmp"
	"os"
	"os/exec"

	"github.com/chromedp/chromedp"
	"golang.org/x/sys/unix"
)

// swapPipe makes the browser read commands from in and write replies to out.
// It returns a connection to chromedp, made from copies of the pipe ends that chromedp meant for the browser.
func swapPipe(cmd *exec.Cmd, in, out *os.File) (*chromedp.PipeConn, error) {
	readFD, readErr := unix.FcntlInt(cmd.ExtraFiles[0].Fd(), unix.F_DUPFD_CLOEXEC, 0)
	writeFD, writeErr := unix.FcntlInt(cmd.ExtraFiles[1].Fd(), unix.F_DUPFD_CLOEXEC, 0)
	cmd.ExtraFiles = []*os.File{in, out}
	commands := os.NewFile(uintptr(readFD), "commands")
	replies := os.NewFile(uintptr(writeFD), "replies")
	return chromedp.NewPipeConn(commands, replies), cmp.Or(readErr, writeErr)
}
