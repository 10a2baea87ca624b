package desktop

import (
	"unsafe"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
	"golang.org/x/sys/windows"
)

// flashInfo is FLASHWINFO.
type flashInfo struct {
	size                 uint32
	window               uintptr
	flags, count, period uint32
}

// Flash has a window's title and its button in the task bar flash, until the user turns to it.
func Flash(w fyne.Window) {
	native, ok := w.(driver.NativeWindow)
	if !ok {
		return
	}
	native.RunNative(func(context any) {
		const titleAndButton, untilInForeground = 0x3, 0xC // FLASHW_ALL and FLASHW_TIMERNOFG
		info := flashInfo{window: context.(driver.WindowsWindowContext).HWND, flags: titleAndButton | untilInForeground}
		info.size = uint32(unsafe.Sizeof(info))
		_, _, _ = windows.NewLazySystemDLL("user32.dll").NewProc("FlashWindowEx").Call(uintptr(unsafe.Pointer(&info)))
	})
}

// YieldForeground lets the running app bring its window to the front.
// Windows gives that right to the process that the user has just started, and not to one in the background.
func YieldForeground() {
	const anyProcess = 0xFFFFFFFF // ASFW_ANY
	_, _, _ = windows.NewLazySystemDLL("user32.dll").NewProc("AllowSetForegroundWindow").Call(anyProcess)
}
