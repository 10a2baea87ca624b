//go:build !ci && !windows && !darwin && !wayland

package desktop

/*
#cgo LDFLAGS: -lX11
#include <X11/Xatom.h>
#include <X11/Xlib.h>

static void setUserTimeToZero(Display *display, Window window) {
	long zero = 0;
	Atom userTime = XInternAtom(display, "_NET_WM_USER_TIME", False);
	XChangeProperty(display, window, userTime, XA_CARDINAL, 32, PropModeReplace, (unsigned char *)&zero, 1);
}

static void activateForUser(Display *display, Window window) {
	const long fromPager = 2;
	XEvent event = {0};
	event.xclient.type = ClientMessage;
	event.xclient.window = window;
	event.xclient.message_type = XInternAtom(display, "_NET_ACTIVE_WINDOW", False);
	event.xclient.format = 32;
	event.xclient.data.l[0] = fromPager;
	event.xclient.data.l[1] = CurrentTime;
	XSendEvent(display, DefaultRootWindow(display), False, SubstructureNotifyMask | SubstructureRedirectMask, &event);
	XFlush(display);
}
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

func display() *C.Display { return (*C.Display)(unsafe.Pointer(glfw.GetX11Display())) }

// showBeside tells the window manager not to focus a new window, which it would do by itself.
// The Extended Window Manager Hints give that meaning to a _NET_WM_USER_TIME of zero.
func showBeside(native *glfw.Window) {
	C.setUserTimeToZero(display(), C.Window(native.GetX11Window()))
}

// takeFocus asks as a task bar does. A window manager may take an application's own request for focus stealing.
func takeFocus(native *glfw.Window) {
	C.activateForUser(display(), C.Window(native.GetX11Window()))
}
