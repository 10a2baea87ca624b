package desktop

import (
	"runtime"
	"testing"
	"unsafe"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver"
	"golang.org/x/sys/windows"
)

// A plainWindow is a real window that Fyne did not make, so that the test needs no OpenGL.
type plainWindow struct {
	fyne.Window
	handle uintptr
}

func (w plainWindow) RunNative(use func(any)) { use(driver.WindowsWindowContext{HWND: w.handle}) }

func TestFlashLightsAWindowWithoutActivatingIt(t *testing.T) {
	runtime.LockOSThread() // a window belongs to its thread, which ends with the test
	user := windows.NewLazySystemDLL("user32.dll")
	const wsOverlappedWindow, wmNCActivate, gwlpWndProc = 0x00CF0000, 0x0086, ^uintptr(3)
	class := windows.StringToUTF16Ptr("STATIC")
	handle, _, err := user.NewProc("CreateWindowExW").Call(0, uintptr(unsafe.Pointer(class)), 0, wsOverlappedWindow, 0, 0, 200, 100, 0, 0, 0, 0)
	if handle == 0 {
		t.Fatal(err)
	}
	_, _, _ = user.NewProc("ShowWindow").Call(handle, windows.SW_SHOWNA)

	// The system flashes a title by telling the window to draw it as active.
	lit := false
	_, _, _ = user.NewProc("SetWindowLongPtrW").Call(handle, gwlpWndProc, windows.NewCallback(func(window, id, wParam, lParam uintptr) uintptr {
		lit = lit || id == wmNCActivate && wParam != 0
		result, _, _ := user.NewProc("DefWindowProcW").Call(window, id, wParam, lParam)
		return result
	}))

	Flash(plainWindow{handle: handle})
	if !lit {
		t.Error("the title did not light up")
	}
	if uintptr(windows.GetForegroundWindow()) == handle {
		t.Error("the window took the foreground")
	}
}
