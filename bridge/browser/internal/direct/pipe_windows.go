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

// swapPipe makes the browser read commands from in and write replies to out.
// It returns a connection to chromedp, made from copies of the pipe ends that chromedp meant for the browser.
func swapPipe(cmd *exec.Cmd, in, out *os.File) (*chromedp.PipeConn, error) {
	inherited := cmd.SysProcAttr.AdditionalInheritedHandles
	commands, err := duplicate(inherited[0], "commands")
	if err != nil {
		return nil, err
	}
	replies, err := duplicate(inherited[1], "replies")
	if err != nil {
		return nil, err
	}
	cmd.SysProcAttr.AdditionalInheritedHandles = []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}

	// On Windows the browser learns the two handles from a flag.
	const flag = "--remote-debugging-io-pipes="
	i := slices.IndexFunc(cmd.Args, func(arg string) bool { return strings.HasPrefix(arg, flag) })
	cmd.Args[i] = fmt.Sprintf("%s%d,%d", flag, in.Fd(), out.Fd())
	return chromedp.NewPipeConn(commands, replies), nil
}

// duplicate returns a copy of a handle that child processes do not inherit.
func duplicate(handle syscall.Handle, name string) (*os.File, error) {
	self := windows.CurrentProcess()
	var copied windows.Handle
	err := windows.DuplicateHandle(self, windows.Handle(handle), self, &copied, 0, false, windows.DUPLICATE_SAME_ACCESS)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), name), nil
}
