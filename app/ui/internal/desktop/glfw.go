//go:build !ci

package desktop

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// CheckScreen says why no window can be opened, where Fyne would panic. Call it on the main goroutine, before Fyne starts.
func CheckScreen() error {
	err := openDisplay()
	if err != nil && os.Getenv("WAYLAND_DISPLAY") != "" && os.Getenv("DISPLAY") == "" {
		return errors.New("there is no X11 display, which a Wayland desktop gets from Xwayland")
	}
	if err != nil {
		return err
	}
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		return Probe()
	}
	// A graphics driver never unloads, so another process tries it.
	self, err := os.Executable()
	if err != nil {
		return err
	}
	_, err = exec.Command(self, ProbeArgument).Output()
	if failed, is := errors.AsType[*exec.ExitError](err); is {
		said := strings.Split(strings.TrimSpace(string(failed.Stderr)), "\n")
		return errors.New(cmp.Or(strings.TrimPrefix(said[len(said)-1], "tabwarden: "), "the graphics driver failed with "+failed.String()))
	}
	return err
}

func openDisplay() (err error) {
	defer func() {
		if recover() != nil { // GLFW only logs a display that it cannot reach, and panics on the next call
			err = errNoDisplay
		}
	}()
	if !hasDisplay() || glfw.Init() != nil {
		return errNoDisplay
	}
	glfw.WindowHint(glfw.Visible, glfw.False)
	// Desktops match these to the launcher. Without them each window's title would name its class.
	glfw.WindowHintString(glfw.X11ClassName, "Tabwarden")
	glfw.WindowHintString(glfw.X11InstanceName, "tabwarden")
	return nil
}

// Probe says why the display cannot draw a window. Call it on the main goroutine.
func Probe() error {
	if err := openDisplay(); err != nil {
		return err
	}
	if runtime.GOOS != "darwin" && strings.HasPrefix(runtime.GOARCH, "arm") {
		glfw.WindowHint(glfw.ClientAPI, glfw.OpenGLESAPI) // as Fyne will
		glfw.WindowHint(glfw.ContextVersionMajor, 2)
	}
	probe, err := glfw.CreateWindow(1, 1, "", nil, nil)
	if err != nil {
		return fmt.Errorf("this display has no OpenGL (%w)", err)
	}
	probe.Destroy()
	return nil
}

// Close closes a window. Fyne destroys it only a frame later, and panics if the pointer
// enters it meanwhile, so its events are cut off first.
func Close(w fyne.Window) {
	if native := nativeOf(w); native != nil {
		native.SetCursorPosCallback(nil)
		native.SetMouseButtonCallback(nil)
		native.SetScrollCallback(nil)
		native.SetKeyCallback(nil)
		native.SetCharCallback(nil)
		native.SetPosCallback(nil)
		native.SetSizeCallback(nil)
		native.SetFramebufferSizeCallback(nil)
		native.SetContentScaleCallback(nil)
		native.SetCloseCallback(nil)
	}
	w.Close()
}
