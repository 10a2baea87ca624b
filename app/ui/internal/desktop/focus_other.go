//go:build !ci && (windows || darwin || wayland)

package desktop

import "github.com/go-gl/glfw/v3.3/glfw"

// declineFocus has nothing to add. Without the hint FocusOnShow, GLFW shows a window by SW_SHOWNA on Windows
// and by orderFront on macOS, and neither activates it. Under Wayland the compositor decides.
func declineFocus(*glfw.Window) {}

func takeFocus(native *glfw.Window) { native.Focus() }
