package native

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"

	"github.com/tabwarden/tabwarden/bridge/home"
)

func pipeName(dir home.Dir) string {
	return fmt.Sprintf(`\\.\pipe\tabwarden-%x`, sha256.Sum256([]byte(strings.ToLower(string(dir)))))
}

// listen opens a named pipe that only its owner can reach.
func listen(dir home.Dir) (net.Listener, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	sid := user.User.Sid.String()
	return winio.ListenPipe(pipeName(dir), &winio.PipeConfig{SecurityDescriptor: "O:" + sid + "D:P(A;;GA;;;" + sid + ")"})
}

func dial(dir home.Dir) (net.Conn, error) {
	pipe, err := winio.DialPipe(pipeName(dir), nil)
	if err != nil {
		return nil, err
	}
	if err := checkOwner(pipe); err != nil {
		return nil, errors.Join(err, pipe.Close())
	}
	return pipe, nil
}

// checkOwner refuses a pipe that another user made. All users share one namespace of pipes,
// and whoever answers the relay commands the browser.
func checkOwner(pipe net.Conn) error {
	file, ok := pipe.(interface{ Fd() uintptr })
	if !ok {
		return errors.New("the pipe has no handle")
	}
	info, err := windows.GetSecurityInfo(windows.Handle(file.Fd()), windows.SE_KERNEL_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil {
		return err
	}
	owner, _, err := info.Owner()
	if err != nil {
		return err
	}
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	if !owner.Equals(user.User.Sid) {
		return errors.New("the pipe belongs to another user")
	}
	return nil
}
