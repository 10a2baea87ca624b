package main

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/tabwarden/tabwarden/bridge/home"
)

// leaveConsole closes a console that Windows opened for this process alone, as on a double click. The program is a
// console program, so that a shell waits for its commands and gets their output and exit code.
// What it returns shows an error that there is then no console for.
func leaveConsole() (show func(error)) {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	var ids [2]uint32
	sharers, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&ids[0])), uintptr(len(ids)))
	kind, _ := windows.GetFileType(windows.Stderr)
	if sharers > 1 || kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE {
		return func(error) {} // someone reads stderr
	}
	_, _, _ = kernel.NewProc("FreeConsole").Call()
	return func(err error) {
		if err != nil && !errors.Is(err, home.ErrRunning) {
			text, _ := windows.UTF16PtrFromString(err.Error())
			_, _ = windows.MessageBox(0, text, windows.StringToUTF16Ptr("Tabwarden cannot start"), windows.MB_ICONERROR)
		}
	}
}
