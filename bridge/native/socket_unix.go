//go:build unix

package native

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"runtime"

	"github.com/tabwarden/tabwarden/bridge/home"
)

const socketName = "app.sock"

// maxSocketPath is the shorter of the limits of Linux and macOS.
const maxSocketPath = 103

// listen opens a socket in a folder that only its owner can enter.
func listen(dir home.Dir) (net.Listener, error) {
	if err := errors.Join(os.MkdirAll(dir.Run(), 0o700), os.Chmod(dir.Run(), 0o700)); err != nil {
		return nil, err
	}
	return withAddress(dir, func(address string) (net.Listener, error) {
		if err := os.Remove(address); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: address})
		if err != nil {
			return nil, err
		}
		listener.SetUnlinkOnClose(false) // by then the address may name something else
		return listener, os.Chmod(address, 0o600)
	})
}

func dial(dir home.Dir) (net.Conn, error) {
	return withAddress(dir, func(address string) (net.Conn, error) { return net.Dial("unix", address) })
}

// withAddress lends a name for the socket that is short enough for the kernel, however deep the home lies.
func withAddress[T any](dir home.Dir, use func(string) (T, error)) (none T, err error) {
	path := filepath.Join(dir.Run(), socketName)
	if len(path) <= maxSocketPath {
		return use(path)
	}
	if runtime.GOOS != "linux" {
		return none, fmt.Errorf("the path %s is too long for a socket; choose a shorter --home", path)
	}
	folder, err := os.Open(dir.Run())
	if err != nil {
		return none, err
	}
	defer folder.Close()
	return use(fmt.Sprintf("/proc/self/fd/%d/%s", folder.Fd(), socketName))
}
