//go:build !ci

package desktop

import (
	"cmp"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// cornerMargin is the room between a window in the corner and the edges of the work area.
const cornerMargin = 16

// ShowAbove shows a window for the first time, above others, and leaves the keyboard where it is.
// That holds on X11, Windows and macOS. Fyne has no call for it, but it creates the native window in Show
// and leaves these hints alone.
func ShowAbove(w fyne.Window) {
	glfw.WindowHint(glfw.Floating, glfw.True)
	defer glfw.WindowHint(glfw.Floating, glfw.False)
	glfw.WindowHint(glfw.FocusOnShow, glfw.False)
	defer glfw.WindowHint(glfw.FocusOnShow, glfw.True)
	beforeShowing(w, showBeside)
	w.Show()
}

// PlaceInCorner has a window appear at the bottom right of the main screen, raised by lift. Call it before the window is shown.
func PlaceInCorner(w fyne.Window, lift float32) {
	beforeShowing(w, func(native *glfw.Window) {
		monitor := glfw.GetPrimaryMonitor()
		if monitor == nil {
			return
		}
		left, top, width, height := monitor.GetWorkarea()
		size := w.Canvas().Size()
		pixels := func(length float32) int { return int(length * w.Canvas().Scale()) }
		x := width - pixels(size.Width+cornerMargin)
		y := height - pixels(size.Height+cornerMargin+lift)
		native.SetPos(left+max(x, 0), top+max(y, pixels(2*cornerMargin)))
	})
}

// Focus gives a window the keyboard, when the user has asked for that.
func Focus(w fyne.Window) {
	native := nativeOf(w)
	if native == nil {
		w.RequestFocus()
		return
	}
	if native.GetAttrib(glfw.Iconified) == glfw.True {
		native.Restore()
	}
	takeFocus(native)
}

// HasFocus reports whether a window has the keyboard.
func HasFocus(w fyne.Window) bool {
	native := nativeOf(w)
	return native != nil && native.GetAttrib(glfw.Focused) == glfw.True
}

// nativeOf returns the native window of one that has been created. It is nil under Fyne's test driver.
func nativeOf(w fyne.Window) (native *glfw.Window) {
	if gl, ok := w.(interface{ RunWithContext(func()) }); ok {
		gl.RunWithContext(func() { native = glfw.GetCurrentContext() })
	}
	return native
}

// beforeShowing calls prepare once the native window exists, and before it is on screen.
// Fyne does both in Show and has no callback in between, but that is when it reads the window's icon.
func beforeShowing(w fyne.Window, prepare func(*glfw.Window)) {
	w.SetIcon(&watchedIcon{
		Resource: cmp.Or(w.Icon(), theme.QuestionIcon()),
		onRead: sync.OnceFunc(func() {
			if native := nativeOf(w); native != nil {
				prepare(native)
			}
		}),
	})
}

type watchedIcon struct {
	fyne.Resource
	onRead func()
}

func (i *watchedIcon) Content() []byte {
	i.onRead()
	return i.Resource.Content()
}
