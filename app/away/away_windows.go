package away

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

const (
	wmDestroy          = 0x0002
	wmClose            = 0x0010
	wmPowerBroadcast   = 0x0218
	wmWTSSessionChange = 0x02B1
	pbtAPMSuspend      = 0x0004
	gwlpWndProc        = ^uintptr(3) // -4
)

// message is MSG.
type message struct {
	window         uintptr
	id             uint32
	wParam, lParam uintptr
	time           uint32
	x, y           int32
	private        uint32
}

func listen(ctx context.Context, left func()) {
	// A window's messages go to the thread that made it. The thread ends with this goroutine.
	runtime.LockOSThread()
	if err := pump(ctx, left); err != nil {
		slog.Warn("a screen lock will not end tasks", "error", err)
	}
}

func pump(ctx context.Context, left func()) error {
	user, wts := windows.NewLazySystemDLL("user32.dll"), windows.NewLazySystemDLL("wtsapi32.dll")
	if err := wts.Load(); err != nil {
		return err
	}
	class, err := windows.UTF16PtrFromString("STATIC")
	if err != nil {
		return err
	}
	// A hidden top-level window, since a message-only one gets no broadcasts.
	window, _, err := user.NewProc("CreateWindowExW").Call(0, uintptr(unsafe.Pointer(class)), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
	if window == 0 {
		return fmt.Errorf("cannot create a window: %w", err)
	}
	setProcedure, fallback := user.NewProc("SetWindowLongPtrW"), user.NewProc("DefWindowProcW")
	if setProcedure.Find() != nil { // 32-bit Windows
		setProcedure = user.NewProc("SetWindowLongW")
	}
	_, _, _ = setProcedure.Call(window, gwlpWndProc, windows.NewCallback(func(window, id, wParam, lParam uintptr) uintptr {
		if saysLeft(id, wParam) {
			left()
		} else if id == wmDestroy {
			_, _, _ = wts.NewProc("WTSUnRegisterSessionNotification").Call(window)
			_, _, _ = user.NewProc("PostQuitMessage").Call(0)
		}
		result, _, _ := fallback.Call(window, id, wParam, lParam)
		return result
	}))
	if ok, _, err := wts.NewProc("WTSRegisterSessionNotification").Call(window, 0); ok == 0 {
		slog.Warn("a screen lock will not end tasks", "error", err)
	}
	// Machines with modern standby tell only those that register.
	if register := user.NewProc("RegisterSuspendResumeNotification"); register.Find() == nil {
		if handle, _, _ := register.Call(window, 0); handle != 0 {
			defer func() { _, _, _ = user.NewProc("UnregisterSuspendResumeNotification").Call(handle) }()
		}
	}
	defer context.AfterFunc(ctx, func() { _, _, _ = user.NewProc("PostMessageW").Call(window, wmClose, 0, 0) })()

	get, dispatch := user.NewProc("GetMessageW"), user.NewProc("DispatchMessageW")
	for {
		var m message
		switch got, _, err := get.Call(uintptr(unsafe.Pointer(&m)), 0, 0, 0); int32(got) {
		case 0:
			return nil
		case -1:
			return err
		}
		_, _, _ = dispatch.Call(uintptr(unsafe.Pointer(&m)))
	}
}

func saysLeft(id, event uintptr) bool {
	if id == wmWTSSessionChange {
		return event == windows.WTS_SESSION_LOCK || event == windows.WTS_CONSOLE_DISCONNECT || event == windows.WTS_REMOTE_DISCONNECT
	}
	return id == wmPowerBroadcast && event == pbtAPMSuspend
}
