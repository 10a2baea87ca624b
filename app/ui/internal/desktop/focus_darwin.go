//go:build !ci

package desktop

// #include "cocoa_darwin.h"
import "C"

import "github.com/go-gl/glfw/v3.3/glfw"

// showBeside has a window appear in whichever Space the user is in.
// Without the hint FocusOnShow, GLFW shows it by orderFront, which does not activate the app.
func showBeside(native *glfw.Window) { C.tabwardenJoinAllSpaces(native.GetCocoaWindow()) }

func takeFocus(native *glfw.Window) { native.Focus() }
