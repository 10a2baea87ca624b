//go:build unix

package direct

import (
	"cmp"
	"os"
	"os/exec"

	"github.com/chromedp/chromedp"
	"golang.org/x/sys/unix"
)

// swapPipe has the browser read in and write out, and returns copies of the ends that chromedp meant for it.
func swapPipe(cmd *exec.Cmd, in, out *os.File) (*chromedp.PipeConn, error) {
	reads, readErr := unix.FcntlInt(cmd.ExtraFiles[0].Fd(), unix.F_DUPFD_CLOEXEC, 0)
	writes, writeErr := unix.FcntlInt(cmd.ExtraFiles[1].Fd(), unix.F_DUPFD_CLOEXEC, 0)
	cmd.ExtraFiles = []*os.File{in, out}
	return chromedp.NewPipeConn(os.NewFile(uintptr(reads), "commands"), os.NewFile(uintptr(writes), "replies")), cmp.Or(readErr, writeErr)
}
