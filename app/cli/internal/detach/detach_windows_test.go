package detach

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// TestMain lets this binary play the two other programs: the server that a client starts, and the app.
func TestMain(m *testing.M) {
	switch {
	case len(os.Args) == 5 && os.Args[1] == "server":
		playServer(os.Args[2], os.Args[3], os.Args[4])
	case len(os.Args) == 3 && os.Args[1] == "app":
		playApp(os.Args[2])
	default:
		m.Run()
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// playServer starts the app once a line on standard input says that it is in the job, and stays until it is killed.
func playServer(shell, log, address string) {
	must(bufio.NewReader(os.Stdin).ReadString('\n'))
	stderr := must(os.Create(log))
	must(startBeside(uint32(must(strconv.Atoi(shell))), func() *exec.Cmd {
		cmd := exec.Command(must(os.Executable()), "app", address)
		cmd.Stderr = stderr
		return cmd
	}))
	fmt.Println("started")
	must(io.Copy(io.Discard, os.Stdin))
}

// playApp tells the test about itself, and then echoes what the test sends.
func playApp(address string) {
	fmt.Fprint(os.Stderr, "a complaint")
	conn := must(net.Dial("tcp", address))
	fmt.Fprintln(conn, os.Getpid(), os.Getppid(), strings.Contains(strings.ToUpper(os.Getenv("PATHEXT")), ".EXE"))
	_, _ = io.Copy(conn, conn)
}

// A client runs a server in a job that kills all its processes when it is closed.
type client struct {
	job    windows.Handle
	server *exec.Cmd
	log    string
	app    net.Conn
	// The rest is what the app has told.
	appID, appParent int
	findsPrograms    bool
}

func startClient(t *testing.T, shellID int, jobFlags uint32) *client {
	log := must(os.CreateTemp("", "detach")) // Wine 8 cannot delete a t.TempDir
	_ = log.Close()
	t.Cleanup(func() { _ = os.Remove(log.Name()) })
	c := &client{job: must(windows.CreateJobObject(nil, nil)), log: log.Name()}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | jobFlags
	must(windows.SetInformationJobObject(c.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))))
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer listener.Close()

	c.server = exec.Command(must(os.Executable()), "server", strconv.Itoa(shellID), c.log, listener.Addr().String())
	c.server.Env = append(os.Environ(), "PATHEXT=.CPL")
	var complaints strings.Builder
	c.server.Stderr = &complaints
	input := must(c.server.StdinPipe())
	output := must(c.server.StdoutPipe())
	if err := c.server.Start(); err != nil {
		t.Fatal(err)
	}
	server := must(windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(c.server.Process.Pid)))
	defer windows.CloseHandle(server)
	if err := windows.AssignProcessToJobObject(c.job, server); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(input)
	if _, err := bufio.NewReader(output).ReadString('\n'); err != nil {
		t.Fatalf("the server ended with %v: %s", c.server.Wait(), &complaints)
	}

	c.app = must(listener.Accept())
	must(fmt.Fscanln(c.app, &c.appID, &c.appParent, &c.findsPrograms))
	app := must(os.FindProcess(c.appID))
	t.Cleanup(func() {
		_ = app.Kill()
		_, _ = app.Wait() // until then it holds the log
		_ = c.app.Close()
	})
	return c
}

// quit closes the job, and waits until that has killed the server.
func (c *client) quit() {
	_ = windows.CloseHandle(c.job)
	_ = c.server.Wait()
}

// appOutlivesIt quits, and reports whether the app still answers.
func (c *client) appOutlivesIt() bool {
	c.quit()
	_ = c.app.SetDeadline(time.Now().Add(time.Minute))
	fmt.Fprint(c.app, "?")
	_, err := c.app.Read(make([]byte, 1))
	return err == nil
}

// findOrBecomeShell returns the id of the shell. Where there is none, as under Wine, that is this process until the test ends.
func findOrBecomeShell(t *testing.T) uint32 {
	if shellProcessID() == 0 {
		runtime.LockOSThread() // a window belongs to its thread
		user := windows.NewLazySystemDLL("user32.dll")
		class := windows.StringToUTF16Ptr("STATIC")
		window, _, _ := user.NewProc("CreateWindowExW").Call(0, uintptr(unsafe.Pointer(class)), 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)
		if ok, _, err := user.NewProc("SetShellWindow").Call(window); ok == 0 {
			t.Fatal("cannot become the shell:", err)
		}
		t.Cleanup(func() { _, _, _ = user.NewProc("DestroyWindow").Call(window) })
	}
	return shellProcessID()
}

func TestTheAppIsAChildOfTheShellAndOutlivesTheClient(t *testing.T) {
	shell := int(findOrBecomeShell(t))
	c := startClient(t, shell, 0)
	if c.appParent != shell {
		t.Errorf("the app's parent is %d, so killing the tree of server %d may reach it", c.appParent, c.server.Process.Pid)
	}
	if !c.findsPrograms {
		t.Error("the app has the client's PATHEXT")
	}
	if !c.appOutlivesIt() {
		t.Error("the app ended with the client")
	}
	if log := string(must(os.ReadFile(c.log))); log != "a complaint" {
		t.Errorf("the app's standard error reads %q", log)
	}
}

func TestWithoutAShellTheAppLeavesAJobThatAllowsIt(t *testing.T) {
	if !startClient(t, 0, windows.JOB_OBJECT_LIMIT_BREAKAWAY_OK).appOutlivesIt() {
		t.Error("the app ended with the client")
	}
}

func TestWithNoWayOutTheAppStartsAndEndsWithTheClient(t *testing.T) {
	c := startClient(t, 0, 0)
	app := must(windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(c.appID)))
	defer windows.CloseHandle(app)
	c.quit()
	// This also shows that the job of the other tests would have killed their app.
	const minute = 60_000
	if must(windows.WaitForSingleObject(app, minute)) != windows.WAIT_OBJECT_0 {
		t.Error("the job did not end the app")
	}
}

