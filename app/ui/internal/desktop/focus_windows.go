//go:build !ci

package desktop

import "github.com/go-gl/glfw/v3.3/glfw"

// showBeside has nothing to add. Without the hint FocusOnShow, GLFW shows a window by SW_SHOWNA, which does not activate it.
func showBeside(*glfw.Window) {}

func takeFocus(native *glfw.Window) { native.Focus() }
