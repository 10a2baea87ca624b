//go:build !ci && !windows && !darwin && wayland

package desktop

import "github.com/go-gl/glfw/v3.3/glfw"

// showBeside has nothing to add. Under Wayland the compositor decides where a window goes and whether it gets the focus.
func showBeside(*glfw.Window) {}

func takeFocus(native *glfw.Window) { native.Focus() }
