package direct

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/chromedp/chromedp"
	"golang.org/x/sys/windows"
)

// swapPipe has the browser read in and write out, and returns copies of the ends that chromedp meant for it.
func swapPipe(cmd *exec.Cmd, in, out *os.File) (*chromedp.PipeConn, error) {
	const flag = "--remote-debugging-io-pipes="
	var copies [2]windows.Handle
	for i, handle := range cmd.SysProcAttr.AdditionalInheritedHandles[:2] {
		self := windows.CurrentProcess()
		if err := windows.DuplicateHandle(self, windows.Handle(handle), self, &copies[i], 0, false, windows.DUPLICATE_SAME_ACCESS); err != nil {
			return nil, err
		}
	}
	cmd.SysProcAttr.AdditionalInheritedHandles = []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	cmd.Args[slices.IndexFunc(cmd.Args, func(arg string) bool { return strings.HasPrefix(arg, flag) })] = fmt.Sprintf("%s%d,%d", flag, in.Fd(), out.Fd())
	return chromedp.NewPipeConn(os.NewFile(uintptr(copies[0]), "commands"), os.NewFile(uintptr(copies[1]), "replies")), nil
}
