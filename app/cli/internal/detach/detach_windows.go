package detach

import (
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

// start tries three ways, the best first.
//
// A client ends its servers by closing their job, or by killing all that descends from them. A client from an MSIX
// package also keeps them in the package's container, which is a job too: there, writes to the registry and to AppData
// go to private copies, and a process that stays behind keeps the client from starting after an update.
// A child of the desktop's shell is free of all that, like a program from the Start menu.
func start(newCommand func() *exec.Cmd) (*exec.Cmd, error) {
	return startBeside(shellProcessID(), newCommand)
}

func startBeside(shellID uint32, newCommand func() *exec.Cmd) (*exec.Cmd, error) {
	cmd := withFlags(newCommand(), 0)
	shellErr := startAsChildOf(shellID, cmd)
	if shellErr == nil {
		return cmd, nil
	}
	slog.Warn("the desktop cannot adopt the app, so it may end with this client; to avoid that, start it yourself",
		"error", shellErr)

	cmd = withFlags(newCommand(), windows.CREATE_BREAKAWAY_FROM_JOB)
	if cmd.Start() == nil {
		return cmd, nil
	}
	// The job lets no process leave.
	cmd = withFlags(newCommand(), 0)
	return cmd, cmd.Start()
}

// withFlags takes a command off the client's console, and out of the client's folder, which it would keep from being deleted.
func withFlags(cmd *exec.Cmd, flags uint32) *exec.Cmd {
	cmd.Dir = filepath.Dir(cmd.Path)
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: flags | windows.DETACHED_PROCESS | windows.CREATE_NEW_PROCESS_GROUP}
	return cmd
}

// shellProcessID returns the id of the process that shows the desktop, which is usually Explorer. It is 0 if there is none.
func shellProcessID() (id uint32) {
	_, _ = windows.GetWindowThreadProcessId(windows.GetShellWindow(), &id)
	return id
}

// startAsChildOf starts a command with another process as its parent. It takes that one's job and token.
func startAsChildOf(parentID uint32, cmd *exec.Cmd) error {
	if parentID == 0 {
		return errors.New("this session has no desktop")
	}
	const rights = windows.PROCESS_CREATE_PROCESS | windows.PROCESS_DUP_HANDLE | windows.PROCESS_QUERY_LIMITED_INFORMATION
	parent, err := windows.OpenProcess(rights, false, parentID)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(parent)
	var token windows.Token
	if err := windows.OpenProcessToken(parent, windows.TOKEN_QUERY|windows.TOKEN_DUPLICATE, &token); err != nil {
		return err
	}
	defer token.Close()
	if err := checkSameUser(token); err != nil {
		return err
	}
	// Some clients cut down variables such as PATHEXT and WINDIR. The user's own values come last, and so they count.
	usual, err := token.Environ(false)
	if err != nil {
		return err
	}
	cmd.Env = append(os.Environ(), usual...)
	cmd.SysProcAttr.ParentProcess = syscall.Handle(parent)
	return cmd.Start()
}

// checkSameUser fails for a client that was run as another user. It could not reach an app of the desktop's user.
func checkSameUser(token windows.Token) error {
	theirs, theirErr := token.GetTokenUser()
	ours, ourErr := windows.GetCurrentProcessToken().GetTokenUser()
	if err := errors.Join(theirErr, ourErr); err != nil {
		return err
	}
	if !ours.User.Sid.Equals(theirs.User.Sid) {
		return errors.New("the desktop belongs to another user")
	}
	return nil
}
